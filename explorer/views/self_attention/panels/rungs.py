"""One rung of the ladder from averaging to attention: how much one token takes from each."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from explorer.figures.panels import Panel
from explorer.figures.tables import Numbers
from explorer.shapes import Float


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

    def table(self) -> Numbers:
        heads = [f"head {head}" for head in range(len(self.weights))]
        weights = [heads if heads[1:] else "weight", self.weights]
        scores = [] if self.scores is None else [[self.score_name, self.scores[None]]]
        return Numbers(["", self.tokens], weights, *scores, name=self.names[self.rung])
