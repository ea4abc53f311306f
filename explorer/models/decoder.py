"""A transformer under the causal mask, which continues a text a token at a time."""

import io
import json
import math
import zipfile
from collections.abc import Iterable, Sequence
from os import PathLike
from pathlib import Path

import numpy as np
import safetensors.torch
import torch
from jaxtyping import Float, Int
from torch import Tensor
from torch.nn.functional import cross_entropy

from explorer import cards
from explorer.attention import masks
from explorer.errors import InputError
from explorer.models.generation import Generating
from explorer.models.multi_head import KeyValues
from explorer.models.stack_model import StackModel
from explorer.models.transformer import Transformer
from explorer.text.bpe import Tokenizer

TOKENS_AT_ONCE = 1024  # In scoring. Their logits then stay in the processor's cache.
ZIPPED_FOLDER = "your-model"


class Decoder(StackModel, Generating):
    usual_mask = staticmethod(masks.causal)

    def __init__(
        self, network: Transformer, tokenizer: Tokenizer, card: cards.Card | None = None
    ) -> None:
        super().__init__(network, tokenizer)
        self.card = card
        self.end_id = tokenizer.start_id

    @property
    def example(self) -> str:
        """A sentence of the text that it was trained on, if its card has one."""
        return self._quoted("example")

    @property
    def passage(self) -> str:
        """The same, long enough to fill its context."""
        return self._quoted("passage")

    def _quoted(self, name: str) -> str:
        training = self.card.training if self.card else None
        text = training.get(name) if isinstance(training, dict) else None
        return text[:1000].encode(errors="ignore").decode() if isinstance(text, str) else ""

    def read_on(
        self, ids: list[int], carried: list[KeyValues] | None
    ) -> tuple[Tensor, list[KeyValues]]:
        """The keys and values of earlier tokens never change, so they are kept: the KV cache."""
        mask = None if carried else torch.from_numpy(masks.causal(len(ids)))
        result = self.network(torch.tensor([ids]), mask, carried=carried)
        return self.logits(result.output[0, -1]), result.seen

    def spell(self, ids: Iterable[int]) -> str:
        return self.tokenizer.decode(ids)

    def losses(self, rows: Int[Tensor, "batch position"]) -> Float[Tensor, "batch position"]:
        """−ln P of every token, given the start token and those before it in its row."""
        starts = rows.new_full((len(rows), 1), self.tokenizer.start_id)
        inputs = torch.cat([starts, rows[:, :-1]], dim=1)
        mask = torch.from_numpy(masks.causal(rows.shape[1]))
        logits = self.logits(self.network(inputs, mask, fused=True).output)
        return cross_entropy(logits.flatten(0, 1), rows.flatten(), reduction="none").view_as(rows)

    @torch.no_grad()
    def surprises(self, ids: Sequence[int] | np.ndarray) -> Float[np.ndarray, " position"]:
        """The loss of every token of a text of any length.

        It is read in windows that overlap by a quarter, so that each token has some before it.
        """
        tokens = torch.from_numpy(np.array(ids, dtype=np.int64))
        length = min(self.network.config.context, len(tokens))
        last = len(tokens) - length
        firsts = torch.tensor([*range(0, last, length - length // 4), last])
        surprises = np.empty(len(tokens))
        scored = 0
        for batch in firsts.split(max(TOKENS_AT_ONCE // length, 1)):
            losses = self.losses(tokens[batch[:, None] + torch.arange(length)]).numpy()
            for first, row in zip(batch.tolist(), losses, strict=True):
                surprises[scored : first + length] = row[scored - first :]
                scored = first + length
        return surprises

    def bits_per_byte(self, text: str) -> float:
        """How many bits the model needs for each byte of `text` in UTF-8. Lower is better.

        Unlike the loss of a token, it compares models with different tokenizers. A character
        that has no token costs its <unk>, and then 8 bits a byte to say which it was.
        """
        if not (isinstance(text, str) and text):
            raise InputError("Give the text to score as a string that is not empty.")
        unknown = "".join(self.tokenizer.unknown_in(text)).encode(errors="replace")
        bits = self.surprises(self.encode(text)).sum() / math.log(2) + 8 * len(unknown)
        return float(bits / len(text.encode(errors="replace")))

    def files(self) -> dict[str, bytes]:
        """The contents of its model folder, by their names."""
        if self.card is None:
            raise InputError("This model has no card, so it cannot be saved.")
        weights = {name: tensor.half() for name, tensor in self.network.state_dict().items()}
        return {
            cards.FILE_NAME: self.card.to_json().encode(),
            cards.TOKENIZER: json.dumps(self.tokenizer.fields()).encode(),
            cards.WEIGHTS: safetensors.torch.save(weights),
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
