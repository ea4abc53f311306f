"""An output table as a wall of squares, one for each row, with the scored ones lit."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from explorer.figures.panels import Panel
from explorer.figures.tables import Named, Numbers


@dataclass(frozen=True)
class ScoredRows(Panel):
    names: Sequence[str]  # One for each row of the table.
    scored: Sequence[int]
    answer: int
    named: Sequence[int]  # The rows that are labelled, besides the answer's.
    slots: int  # The wall has room for this many rows, so that a smaller table looks smaller.

    def table(self) -> Numbers:
        return Numbers(
            ["scored row", "word"], [self.scored, Named(self.names, np.array(self.scored))]
        )
