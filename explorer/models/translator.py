"""A sequence-to-sequence network with its two tokenizers: English in, French out."""

from collections import defaultdict
from collections.abc import Sequence

import torch
from jaxtyping import Float
from torch import Tensor

from explorer.attention.trace import Trace
from explorer.errors import InputError
from explorer.models.bahdanau import Bahdanau
from explorer.models.changes import UNCHANGED, Changes
from explorer.models.encoder_decoder import EncoderDecoder
from explorer.models.interface import Model
from explorer.text.bpe import Tokenizer
from explorer.text.words import split_sentences


class Translator(Model):
    family = "translator"

    def __init__(
        self, network: EncoderDecoder | Bahdanau, source: Tokenizer, target: Tokenizer
    ) -> None:
        self.network, self.source, self.target = network, source, target
        self.window = network.config.context // 2  # French runs longer, and must fit as well.
        self.specials = set(source.specials.values())

    def encode(self, text: str) -> list[int]:
        return self.source.encode(text.strip().replace("’", "'"))

    def frame(self, ids: Sequence[int], second: Sequence[int] = ()) -> list[int]:
        return [self.source.start_id, *ids]

    def logits(self, stream: Float[Tensor, "... d_model"]) -> Float[Tensor, "... vocab"]:
        return self.network.logits(stream)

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

    @torch.no_grad()
    def decode(self, sources: Sequence[Sequence[int]]) -> list[list[int]]:
        """Greedy: always take the likeliest token. Each result opens with the start token."""
        start, by_length = self.target.start_id, defaultdict(list)
        for index, ids in enumerate(sources):
            by_length[len(ids)].append(index)
        results: list[list[int]] = [[] for _ in sources]
        for length, indices in by_length.items():
            source = torch.tensor([sources[index] for index in indices])
            writing = self.network.write(source)
            next(writing)
            tokens, going = torch.full((len(indices),), start), set(indices)
            for _ in range(min(2 * length + 8, self.network.config.context)):
                for index, token in zip(indices, tokens.tolist(), strict=True):
                    if token == start and results[index]:
                        going.discard(index)
                    if index in going:
                        results[index].append(token)
                if not going:
                    break
                tokens = self.logits(writing.send(tokens)).argmax(dim=-1)
        return results

    @torch.no_grad()
    def trace_ids(self, ids: Sequence[int], *, changes: Changes = UNCHANGED) -> Trace:
        """Translate, and then run source and translation together once more to record them."""
        (target,) = self.decode([ids])
        result = self.network(torch.tensor([ids]), torch.tensor([target]), changes=changes)
        return result.trace(self.source.labels(ids), self.target.labels(target), target)
