"""The token and the head that the flow picture follows."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from explorer.analysis.attention_flow import AttentionFlow
from explorer.operations import softmax
from explorer.text import agreement


@dataclass(frozen=True)
class FollowedHead:
    """One token in one head: what the picture and its sentences are about."""

    result: AttentionFlow
    tokens: Sequence[str]
    token: int
    head: int
    guesses: Sequence[int]  # The likeliest first.
    guess_words: Sequence[str]
    is_toy: bool
    fills_blank: bool

    @property
    def heads(self) -> range:
        return range(len(self.result.queries))

    @property
    def unit(self) -> str:
        """What the model reads. A real model's token may be a piece of a word, or one letter."""
        return "word" if self.is_toy else "token"

    @property
    def d_head(self) -> int:
        return self.result.queries.shape[-1]

    @property
    def probabilities(self) -> np.ndarray:
        return softmax(self.result.logits[self.token])[list(self.guesses)]

    @property
    def awaits_verb(self) -> bool:
        """Whether the toy has read, up to the followed word, all of a sentence but its verb."""
        opening = self.tokens[: self.token + 1]
        is_whole = len(opening) == len(agreement.SLOTS)
        return self.is_toy and is_whole and agreement.is_opening(opening)

    def weights(self, head: int) -> np.ndarray:
        return self.result.steps.weights[head, self.token]

    def favourite(self, head: int) -> int:
        return int(self.weights(head).argmax())

    def weights_id(self, head: int) -> str:
        return "weights" if head == self.head else f"weights {head}"

    def values_id(self, head: int) -> str:
        return "v" if head == self.head else f"v {head}"
