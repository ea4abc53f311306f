"""The panels of a chat: the one text that the model reads, and its key-value cache."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from explorer.figures import safe
from explorer.figures.panels import Panel
from explorer.figures.tables import Numbers
from explorer.shapes import Float


@dataclass(frozen=True)
class Conversation(Panel):
    """A paragraph for each turn. The token after those that have weights is being written."""

    tokens: Sequence[str]  # As `safe.visible` writes them.
    roles: Sequence[str]  # "system", "user", "assistant" or "template".
    turn_starts: Sequence[int]
    weights: Float[np.ndarray, " read"]  # From the last token that has been read.
    limit: float  # The weight that gets the darkest shade.

    def table(self) -> Numbers:
        return Numbers(
            ["token", "written by", "attention"], [self.tokens, self.roles, self.weights]
        )


@dataclass(frozen=True)
class GrowingCache(Panel):
    """A column for each token, of which the first `filled` have been computed."""

    tokens: Sequence[str]
    keys: Float[np.ndarray, "layer token"]  # Their lengths.
    values: Float[np.ndarray, "layer token"]
    prompt: int  # How many columns the first pass filled.
    filled: int = 0

    def filled_to(self, count: int) -> "GrowingCache":
        title = f"The key-value cache: {safe.count(count, 'column')}, one for each token read"
        return replace(self, filled=count, title=title)

    def table(self) -> Numbers:
        rows = (
            [f"{name} of layer {layer}", row[None, : self.filled]]
            for name, lengths in [("keys", self.keys), ("values", self.values)]
            for layer, row in enumerate(lengths)
        )
        return Numbers(["length", self.tokens[: self.filled]], *rows, name="The key-value cache")
