"""One rung of the ladder from averaging to attention: how much one token takes from each."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from jaxtyping import Float

from explorer.figures.panels import Panel, Rows


@dataclass(frozen=True)
class Rungs(Panel):
    params = ("token",)

    names: Sequence[str]  # Of all the rungs.
    rung: int
    tokens: Sequence[str]
    token: int
    weights: Float[np.ndarray, "head key"]  # One row, or one for each head.
    scores: Float[np.ndarray, " key"] | None = None  # What the softmax was given.
    score_name: str = ""
    outlines: Float[np.ndarray, " key"] | None = None  # The weights of the rung before.

    def table(self) -> Rows:
        rows = self.weights.tolist()
        names = [f"head {head}" for head in range(len(rows))] if rows[1:] else ["weight"]
        table = [["", *self.tokens], *([name, *row] for name, row in zip(names, rows, strict=True))]
        return table if self.scores is None else [*table, [self.score_name, *self.scores.tolist()]]
