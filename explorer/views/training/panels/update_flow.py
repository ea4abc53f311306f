"""One update of word2vec as one picture, from the given words' rows to the chance of the answer."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from jaxtyping import Float

from explorer.figures.panels import Panel, Rows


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

    def table(self) -> Rows:
        rows: Rows = [["part", "name", "numbers"]]
        for part, table in [("input", self.inputs), ("output", self.outputs)]:
            body = zip(table.names, table.values.tolist(), strict=True)
            rows += [[part, name, *values] for name, values in body]
        scored = [self.outputs.names[row] for row in self.outputs.used]
        for part, values in [("score", self.scores), ("chance", self.chances)]:
            if values is not None:
                rows += [[part, *pair] for pair in zip(scored, values.tolist(), strict=True)]
        for part, vector in [("h", self.hidden), ("gradient", self.gradient)]:
            if vector is not None:
                rows.append([part, "", *vector.tolist()])
        if self.loss is not None:
            rows.append(["loss", "", self.loss])
        return rows
