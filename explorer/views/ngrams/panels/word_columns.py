"""A sentence with a column standing on each of its words."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from explorer.figures.panels import Panel
from explorer.figures.tables import Numbers
from explorer.shapes import Float


@dataclass(frozen=True)
class WordColumns(Panel):
    """An infinite value's column fills its room and ends in an arrow. A NaN's is hatched."""

    words: Sequence[str]
    values: Float[np.ndarray, " word"]
    figures: Sequence[str]  # The values, as they are written over the columns.
    quantity: str
    most: float  # The value of the tallest column that there is room for.

    def table(self) -> Numbers:
        return Numbers(["word", self.quantity], [self.words, self.values])
