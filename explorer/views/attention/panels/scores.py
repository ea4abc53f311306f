"""The panels that show where scores come from: one query against every key, and against one."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from explorer.figures.panels import Panel
from explorer.figures.tables import Numbers
from explorer.shapes import Float


@dataclass(frozen=True)
class KeyScores(Panel):
    """A row for each key, in the order of the text: its place along the query, and its weight."""

    query: str
    keys: Sequence[str]
    scores: Float[np.ndarray, " key"]  # NaN where the mask hides a key, as are its weights.
    weights: Float[np.ndarray, " key"]
    own_row: int | None  # The token that asks, if it is among the keys.

    def table(self) -> Numbers:
        return Numbers(["key", "score", "weight"], [self.keys, self.scores, self.weights])


@dataclass(frozen=True)
class SumOfProducts(Panel):
    """Every term of the dot product of a query and a key."""

    query: Float[np.ndarray, " d_head"]
    key: Float[np.ndarray, " d_head"]
    products: Float[np.ndarray, " d_head"]
    score: float

    def table(self) -> Numbers:
        places = range(1, len(self.products) + 1)
        return Numbers(
            ["number", "query", "key", "product"],
            [places, self.query, self.key, self.products],
            ["score", "", "", self.score],
        )
