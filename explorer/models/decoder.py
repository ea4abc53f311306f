"""A transformer under the causal mask, which continues a text a token at a time."""

import io
import json
import math
import zipfile
from collections.abc import Iterable, Sequence
from os import PathLike
from pathlib import Path

import numpy as np

from explorer import cards
from explorer.attention import masks
from explorer.attention.trace import Trace
from explorer.errors import InputError
from explorer.models.changes import UNCHANGED
from explorer.models.config import TransformerConfig
from explorer.models.generation import Generating
from explorer.models.multi_head import KeyValues
from explorer.models.stack_model import StackModel
from explorer.models.transformer import score_tokens, transformer
from explorer.models.weight_files import pack_weights
from explorer.models.weights import Weights
from explorer.operations import Array, cross_entropy
from explorer.shapes import Float, Int
from explorer.text.bpe import Tokenizer

TOKENS_AT_ONCE = 1024  # In scoring. Their logits then stay in the processor's cache.
ZIPPED_FOLDER = "your-model"


def next_token_losses(
    weights: Weights, config: TransformerConfig, rows: Int[np.ndarray, "batch position"], start: int
) -> Float[Array, "batch position"]:
    """−ln P of every token, given the `start` token and those before it in its row."""
    inputs = np.insert(rows[:, :-1], 0, start, axis=1)
    output = transformer(weights, config, inputs, masks.causal(rows.shape[1]), fused=True).output
    return cross_entropy(score_tokens(weights, output), rows)


def surprises(
    weights: Weights, config: TransformerConfig, ids: Sequence[int] | np.ndarray, start: int
) -> Float[np.ndarray, " position"]:
    """The loss of every token of a text of any length.

    It is read in windows that overlap by a quarter, so that each token has some before it.
    """
    tokens = np.array(ids, dtype=np.int64)
    length = min(config.context, len(tokens))
    last = len(tokens) - length
    firsts = np.array([*range(0, last, length - length // 4), last])
    rows_at_once = max(TOKENS_AT_ONCE // length, 1)
    found = np.empty(len(tokens))
    scored = 0
    for batch in np.split(firsts, range(rows_at_once, len(firsts), rows_at_once)):
        rows = tokens[batch[:, None] + np.arange(length)]
        losses = next_token_losses(weights, config, rows, start)
        for first, row in zip(batch.tolist(), losses, strict=True):
            found[scored : first + length] = row[scored - first :]
            scored = first + length
    return found


class Decoder(StackModel, Generating):
    usual_mask = staticmethod(masks.causal)

    def __init__(
        self,
        config: TransformerConfig,
        weights: Weights,
        tokenizer: Tokenizer,
        card: cards.Card | None = None,
    ) -> None:
        super().__init__(config, weights, tokenizer)
        self.card = card
        self.end_id = tokenizer.start_id

    @property
    def example(self) -> str:
        return self._quoted("example")

    @property
    def passage(self) -> str:
        return self._quoted("passage")

    def _quoted(self, name: str) -> str:
        training = self.card.training if self.card else None
        text = training.get(name) if isinstance(training, dict) else None
        return text[:1000].encode(errors="ignore").decode() if isinstance(text, str) else ""

    def trace_under(self, ids: Sequence[int], mask: masks.Mask) -> Trace:
        return self._trace(ids, mask, UNCHANGED)

    def read_on(
        self, ids: list[int], carried: list[KeyValues] | None
    ) -> tuple[np.ndarray, list[KeyValues]]:
        """The keys and values of earlier tokens never change, so they are kept: the KV cache."""
        mask = None if carried else masks.causal(len(ids))
        result = transformer(self.weights, self.config, np.array(ids), mask, carried=carried)
        return self.logits(result.output[-1]), result.seen

    def keys_and_values(self, carried: list[KeyValues]) -> list[KeyValues]:
        return carried

    def spell(self, ids: Iterable[int]) -> str:
        return self.tokenizer.decode(ids)

    def bits_per_byte(self, text: str) -> float:
        """How many bits the model needs for each byte of `text` in UTF-8. Lower is better.

        Unlike the loss of a token, it compares models with different tokenizers. A character
        that has no token costs its <unk>, and then 8 bits a byte to say which it was.
        """
        if not (isinstance(text, str) and text):
            raise InputError("Give the text to score as a string that is not empty.")
        unknown = "".join(self.tokenizer.unknown_in(text)).encode(errors="replace")
        losses = surprises(self.weights, self.config, self.encode(text), self.tokenizer.start_id)
        bits = losses.sum() / math.log(2) + 8 * len(unknown)
        return float(bits / len(text.encode(errors="replace")))

    def files(self) -> dict[str, bytes]:
        """The contents of its model folder, by their names."""
        if self.card is None:
            raise InputError("This model has no card, so it cannot be saved.")
        return {
            cards.FILE_NAME: self.card.to_json().encode(),
            cards.TOKENIZER: json.dumps(self.tokenizer.fields()).encode(),
            cards.WEIGHTS: pack_weights(self.weights),
        }

    def zipped(self) -> bytes:
        """Its model folder in a zip. The files have no dates, so one model gives one zip."""
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w") as archive:
            for name, content in self.files().items():
                member = zipfile.ZipInfo(f"{ZIPPED_FOLDER}/{name}")
                member.external_attr = 0o644 << 16
                archive.writestr(member, content, zipfile.ZIP_DEFLATED)
        return buffer.getvalue()

    def save(self, folder: str | Path) -> None:
        """Write a model folder for `load_model`, or its zip if the path ends in .zip."""
        if not isinstance(folder, str | PathLike):
            raise InputError("Give the folder to save in as a string or a Path.")
        path = Path(folder)
        is_zip = path.suffix.lower() == ".zip"
        files = {path.name: self.zipped()} if is_zip else self.files()
        parent = path.parent if is_zip else path
        try:
            parent.mkdir(parents=True, exist_ok=True)
            for name, content in files.items():
                (parent / name).write_bytes(content)
        except OSError as error:
            raise InputError(f"{error.filename}: {error.strerror}. Save it elsewhere.") from error
