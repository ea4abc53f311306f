"""A row of thousands of numbers, and the short row that it shrinks to."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from explorer.figures.panels import Panel
from explorer.figures.tables import Numbers
from explorer.shapes import Float


@dataclass(frozen=True)
class LongRow(Panel):
    """Each number of the long row, which is never negative, is a spike of that height."""

    columns: Sequence[str]
    values: Float[np.ndarray, " column"]
    quantity: str
    named: Sequence[int]  # The columns whose spikes are labelled.
    short: Float[np.ndarray, " rank"] | None = None
    method: str = ""  # Written in the funnel between the two rows.

    def table(self) -> Numbers:
        return Numbers(["column", self.quantity], [self.columns, self.values])

    def further_tables(self) -> list[Numbers]:
        if self.short is None:
            return []
        numbers = range(1, len(self.short) + 1)
        return [Numbers(["number", "value"], [numbers, self.short], name="The short row")]
