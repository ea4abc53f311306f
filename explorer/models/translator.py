"""A sequence-to-sequence network with its two tokenizers: English in, French out."""

from abc import abstractmethod
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from explorer.attention import masks
from explorer.attention.trace import AttentionMap, Trace
from explorer.errors import InputError
from explorer.models import bahdanau, recording
from explorer.models.changes import UNCHANGED, Changes
from explorer.models.encoder_decoder import (
    EncoderDecoderConfig,
    EncoderDecoderPass,
    encoder_decoder,
    source_vectors,
)
from explorer.models.interface import Logits, Model, Vectors
from explorer.models.multi_head import KeyValues
from explorer.models.stack_model import PlainStack
from explorer.models.stack_tap import StackInput
from explorer.models.transformer import Ids, TransformerPass, transformer
from explorer.models.weights import Weights
from explorer.shapes import Float, Int
from explorer.text.bpe import Tokenizer
from explorer.text.words import split_sentences

# It is given the token that each translation has just got, and returns the decoder's output.
Writer = Callable[[Int[np.ndarray, " batch"]], Float[np.ndarray, "batch d_model"]]


class Translator(Model):
    family = "translator"

    def __init__(self, config: Any, weights: Weights, source: Tokenizer, target: Tokenizer) -> None:  # noqa: ANN401
        self.config = config
        self.weights = weights
        self.source = source
        self.target = target
        self.window = config.context // 2  # French runs longer, and must fit as well.
        self.specials = set(source.specials.values())

    @abstractmethod
    def start_writing(self, sources: Int[np.ndarray, "batch key"]) -> Writer:
        """Read the sources, once for all the tokens that will be written."""

    def encode(self, text: str) -> list[int]:
        return self.source.encode(text.strip().replace("’", "'"))

    def encode_answer(self, word: str) -> list[int]:
        return self.target.encode(word)

    def frame(self, ids: Sequence[int], second: Sequence[int] = ()) -> list[int]:
        return [self.source.start_id, *ids]

    def labels(self, ids: Sequence[int]) -> list[str]:
        return self.target.labels(ids)

    def label(self, token: int, after: Sequence[int] = ()) -> str:
        """A translation ends by predicting the token that it started with."""
        return "<end>" if token == self.target.start_id else super().label(token, after)

    def translate(self, text: str) -> str:
        """One sentence at a time, as the model was trained."""
        sources = [self.encode(sentence) for sentence in split_sentences(text)]
        if not sources:
            raise InputError("There is nothing to translate. Type an English sentence.")
        if (longest := max(map(len, sources))) > self.window:
            raise InputError(
                f"One sentence has {longest:,} tokens and the model reads {self.window}. Split it."
            )
        return " ".join(map(self.target.decode, self.decode([self.frame(ids) for ids in sources])))

    def decode(self, sources: Sequence[Sequence[int]]) -> list[list[int]]:
        """Greedy: always take the likeliest token. Each result opens with the start token."""
        start, by_length = self.target.start_id, defaultdict(list)
        for index, ids in enumerate(sources):
            by_length[len(ids)].append(index)
        results: list[list[int]] = [[] for _ in sources]
        for length, indices in by_length.items():
            write = self.start_writing(np.array([sources[index] for index in indices]))
            tokens, going = np.full(len(indices), start), set(indices)
            for _ in range(min(2 * length + 8, self.config.context)):
                for index, token in zip(indices, tokens.tolist(), strict=True):
                    if token == start and results[index]:
                        going.discard(index)
                    if index in going:
                        results[index].append(token)
                if not going:
                    break
                tokens = self.logits(write(tokens)).argmax(axis=-1)
        return results


class TransformerTranslator(Translator, PlainStack):
    config: EncoderDecoderConfig

    def __init__(
        self, config: EncoderDecoderConfig, weights: Weights, source: Tokenizer, target: Tokenizer
    ) -> None:
        super().__init__(config, weights, source, target)
        self.stack = weights.decoder

    def stack_input(self, ids: Ids) -> StackInput:
        encoded = transformer(self.weights.encoder, self.config, ids)
        starts = np.full_like(ids[..., :1], self.target.start_id)
        return StackInput(starts, source=source_vectors(self.weights, encoded))

    def start_writing(self, sources: Int[np.ndarray, "batch key"]) -> Writer:
        source = self.stack_input(sources).source
        carried: list[KeyValues] = []

        def write(tokens: np.ndarray) -> np.ndarray:
            ids = tokens[:, None]
            result = transformer(self.stack, self.config, ids, carried=carried, source=source)
            carried[:] = result.seen
            return result.output[:, 0]

        return write

    def run_layers(
        self, ids: Sequence[int], *, changes: Changes = UNCHANGED, fused: bool = False
    ) -> TransformerPass:
        _, result = self._run_both(ids, changes)
        return result.decoder

    def trace_ids(self, ids: Sequence[int], *, changes: Changes = UNCHANGED) -> Trace:
        written, result = self._run_both(ids, changes)
        source, target = self.source.labels(ids), self.labels(written)
        crossing = [block.cross for block in result.decoder.blocks if block.cross]
        both_ways = masks.bidirectional(len(source))
        maps = {
            "encoder": recording.self_attention(result.encoder, source, both_ways),
            "decoder": recording.self_attention(result.decoder, target, masks.causal(len(target))),
            "cross": recording.attention_map(crossing, target, source, _open(target, source)),
        }
        return Trace(maps, written, np.stack(result.decoder.stages), target)

    def _run_both(
        self, ids: Sequence[int], changes: Changes
    ) -> tuple[list[int], EncoderDecoderPass]:
        """Translate, and then run source and translation together once more to record them."""
        (written,) = self.decode([ids])
        source, target = np.array(ids), np.array(written)
        return written, encoder_decoder(self.weights, self.config, source, target, changes=changes)


class GruTranslator(Translator):
    config: bahdanau.BahdanauConfig

    def logits(self, stream: Vectors) -> Logits:
        return bahdanau.score_targets(self.weights, stream)

    def start_writing(self, sources: Int[np.ndarray, "batch key"]) -> Writer:
        source = bahdanau.read_source(self.weights, self.config, sources)
        state = source.first_state

        def write(tokens: np.ndarray) -> np.ndarray:
            nonlocal state
            step = bahdanau.write_step(self.weights, source, tokens, state)
            state = step.state
            return step.output

        return write

    def trace_ids(self, ids: Sequence[int], *, changes: Changes = UNCHANGED) -> Trace:
        """This network has no heads, positions or residuals to change."""
        (written,) = self.decode([ids])
        source = bahdanau.read_source(self.weights, self.config, np.array(ids))
        steps = bahdanau.follow_target(self.weights, source, np.array(written))
        keys, queries = self.source.labels(ids), self.labels(written)
        maps = {}
        if source.keys is not None:
            looks = [step.alignment for step in steps if step.alignment]
            one_head = (None, None)  # In one layer.
            maps["cross"] = AttentionMap(
                weights=np.stack([look.weights for look in looks])[one_head],
                query_tokens=queries,
                key_tokens=keys,
                queries=np.stack([look.query for look in looks])[one_head],
                keys=source.keys[one_head],
                values=source.annotations[one_head],
                mask=_open(queries, keys),
                additive_scores=np.stack([look.scores for look in looks])[one_head],
            )
        outputs = np.stack([step.output for step in steps])
        return Trace(maps, written, outputs[None], queries)


def _open(queries: Sequence[str], keys: Sequence[str]) -> masks.Mask:
    """Every word of the source may be seen."""
    return np.zeros((len(queries), len(keys)), dtype=np.float32)
