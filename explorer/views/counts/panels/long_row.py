"""A row of thousands of numbers, and the short row that it shrinks to."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from jaxtyping import Float

from explorer.figures.panels import Panel, Rows


@dataclass(frozen=True)
class LongRow(Panel):
    """Each number of the long row, which is never negative, is a spike of that height."""

    columns: Sequence[str]
    values: Float[np.ndarray, " column"]
    quantity: str
    named: Sequence[int]  # The columns whose spikes are labelled.
    short: Float[np.ndarray, " rank"] | None = None
    method: str = ""  # Written in the funnel between the two rows.

    def table(self) -> Rows:
        short = [] if self.short is None else self.short.tolist()
        return [
            ["column", self.quantity],
            *map(list, zip(self.columns, self.values.tolist(), strict=True)),
            *([f"short row, number {place}", value] for place, value in enumerate(short, start=1)),
        ]
