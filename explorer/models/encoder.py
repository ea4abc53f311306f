"""The same transformer with no mask, which fills blanks from both sides (Devlin et al. 2019)."""

import re
from collections.abc import Sequence

from explorer.attention import masks
from explorer.models.config import TransformerConfig
from explorer.models.interface import BLANK
from explorer.models.stack_model import StackModel
from explorer.models.weights import Weights
from explorer.text.bpe import START_LABEL, Tokenizer

SPECIALS = (START_LABEL, "<mask>", "<sep>")


class Encoder(StackModel):
    family = "encoder"
    usual_mask = staticmethod(masks.bidirectional)

    def __init__(self, config: TransformerConfig, weights: Weights, tokenizer: Tokenizer) -> None:
        super().__init__(config, weights, tokenizer)
        self.blank_id: int = tokenizer.start_id + 1

    def encode(self, text: str) -> list[int]:
        """A blank swallows the space before it, as the token that it stands for would."""
        first, *rest = map(self.tokenizer.encode, re.split(BLANK, text))
        return first + [token for part in rest for token in (self.blank_id, *part)]

    def frame(self, ids: Sequence[int], second: Sequence[int] = ()) -> list[int]:
        start = self.tokenizer.start_id
        return [start, *ids, start + 2, *second] if second else [start, *ids]
