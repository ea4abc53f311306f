"""An output table as a wall of squares, one for each row, with the scored ones lit."""

from collections.abc import Sequence
from dataclasses import dataclass

from explorer.figures.panels import Panel, Rows


@dataclass(frozen=True)
class ScoredRows(Panel):
    names: Sequence[str]  # One for each row of the table.
    scored: Sequence[int]
    answer: int
    named: Sequence[int]  # The rows that are labelled, besides the answer's.
    slots: int  # The wall has room for this many rows, so that a smaller table looks smaller.

    def table(self) -> Rows:
        return [["scored row", "word"], *([row, self.names[row]] for row in self.scored)]
