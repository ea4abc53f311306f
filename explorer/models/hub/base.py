"""What all open models share: their own tokenizer's way with a text, and how much they read."""

import re
from collections.abc import Sequence

import torch
from torch import Tensor

from explorer.errors import InputError
from explorer.models.hub.architectures import Network
from explorer.models.hub.tokens import Tokens
from explorer.models.interface import BLANK, Model

LONGEST = 512  # Tokens in one trace, whose size grows with the square of this.


class OpenModel(Model):
    def __init__(self, network: Network, tokens: Tokens) -> None:
        self.network, self.tokens = network, tokens
        self.specials = set(tokens.specials.values())
        self.blank_id = tokens.mask_id
        config = network.config.get_text_config()
        positions = getattr(config, "max_position_embeddings", None) or 0
        # Some configurations say -1, or nothing, where positions have no end.
        self.context = positions - self.first_position if positions > 0 else LONGEST
        # Within a sliding window's width, every layer has the same mask.
        sliding = getattr(config, "sliding_window", None) or LONGEST
        self.window = min(self.context, sliding, LONGEST) - len(self.frame([]))

    @property
    def first_position(self) -> int:
        """RoBERTa and its kin count positions from the one after the padding token's number."""
        embeddings = getattr(self.network.base_model, "embeddings", None)
        padding = getattr(getattr(embeddings, "position_embeddings", None), "padding_idx", None)
        return 0 if padding is None else padding + 1

    def encode(self, text: str) -> list[int]:
        if self.family == "encoder" and re.search(BLANK, text):
            text = self._with_masks(text)
        ids = self.tokens.encode(text)
        self.check_known(ids)
        return ids

    def check_known(self, ids: Sequence[int]) -> None:
        """A tokenizer may have tokens that its network lacks, as bart-large-cnn's has <mask>."""
        rows = self.network.get_input_embeddings().num_embeddings
        if unknown := [token for token in ids if token >= rows]:
            (label,) = self.tokens.labels(unknown[:1])
            raise InputError(f"This model has no vector for its token {label!r}. Leave that out.")

    def _with_masks(self, text: str) -> str:
        """A blank swallows the space before it, as the token that it stands for would."""
        if self.blank_id is None:
            raise InputError("This model has no token for a blank. Type a word in place of ___.")
        (mask,) = self.tokens.labels([self.blank_id])
        return mask.join(re.split(BLANK, text))

    def frame(self, ids: Sequence[int], second: Sequence[int] = ()) -> list[int]:
        return self.tokens.frame(ids, second)

    def labels(self, ids: Sequence[int]) -> list[str]:
        return self.tokens.labels(ids)

    def inputs(self, ids: Sequence[int]) -> dict[str, Tensor]:
        """The network's arguments for a batch of one."""
        inputs = {"input_ids": torch.tensor([ids])}
        has_types = getattr(self.network.config, "type_vocab_size", 0) > self.tokens.second_type
        if has_types and self.tokens.second_type and self.tokens.paired.between:
            ends = (inputs["input_ids"] == self.tokens.paired.between[0]).long()
            is_second = ends.cumsum(dim=1) - ends > 0
            inputs["token_type_ids"] = is_second * self.tokens.second_type
        return inputs
