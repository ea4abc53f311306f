"""One token's numbers as dots on a line, before a step of a norm and after it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from explorer.figures.panels import Panel
from explorer.figures.tables import Numbers
from explorer.shapes import Float


@dataclass(frozen=True)
class NumberLines(Panel):
    names: Sequence[str]
    values: Float[np.ndarray, "line number"]
    means: Float[np.ndarray, " line"]
    spreads: Float[np.ndarray, " line"]
    notes: Sequence[str]  # Beside the names.
    shown: Sequence[int] = ()  # Lines, from the top. A thread follows each number through them.

    def table(self) -> Numbers:
        columns = [self.names, self.means, self.spreads**2, self.spreads]
        return Numbers(["", "mean", "variance", "spread"], columns, name="Mean and spread")
