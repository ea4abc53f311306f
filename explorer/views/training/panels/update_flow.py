"""One update of word2vec as one picture, from the given words' rows to the chance of the answer."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from explorer.figures.panels import Panel
from explorer.figures.tables import Numbers
from explorer.shapes import Float


@dataclass(frozen=True)
class VectorTable:
    names: Sequence[str]
    values: Float[np.ndarray, "row dim"]
    used: Sequence[int]  # A row is listed once for each use.


@dataclass(frozen=True)
class UpdateFlow(Panel):
    """The parts are drawn in the order of these fields, and one that is None is still to come."""

    inputs: VectorTable
    outputs: VectorTable
    labels: Float[np.ndarray, " used"]  # For each used output row, the chance that it should have.
    looked_up: bool = False
    hidden: Float[np.ndarray, " dim"] | None = None
    scores: Float[np.ndarray, " used"] | None = None
    chances: Float[np.ndarray, " used"] | None = None
    loss: float | None = None
    gradient: Float[np.ndarray, " dim"] | None = None
    earlier_loss: float | None = None  # Once the rows have moved.

    def table(self) -> Numbers:
        blocks: list[list[object]] = [
            ["input", self.inputs.names, self.inputs.values],
            ["output", self.outputs.names, self.outputs.values],
        ]
        scored = [self.outputs.names[row] for row in self.outputs.used]
        for part, values in [("score", self.scores), ("chance", self.chances)]:
            if values is not None:
                blocks.append([part, scored, values])
        for part, vector in [("h", self.hidden), ("gradient", self.gradient)]:
            if vector is not None:
                blocks.append([part, "", vector[None]])
        if self.loss is not None:
            blocks.append(["loss", "", self.loss])
        places = [str(place + 1) for place in range(self.inputs.values.shape[1])]
        return Numbers(["part", "name", places], *blocks)
