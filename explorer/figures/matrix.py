"""A matrix with every number written out, however little room there is."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from explorer.figures.notation import scientific
from explorer.figures.panels import Panel
from explorer.figures.tables import Numbers
from explorer.shapes import Float

LETTER_REM = 0.39  # The width of a digit in the smallest type that is used.
LONGEST_NAME = 10  # Letters. A longer one is cut short in the picture.


@dataclass(frozen=True)
class Matrix(Panel):
    """Columns that do not fit go on underneath. Its title is the name of its table."""

    values: Float[np.ndarray, "row column"]
    texts: Sequence[str]  # For the cells, row by row.
    rows: Sequence[str]
    headings: Sequence[str]  # Of the columns.
    colour: str = "text"  # Of the rows' names.
    column_colour: str = "muted"
    are_weights: bool = False
    hidden: Sequence[int] = ()  # Cells.
    lit_row: int | None = None
    lit_column: int | None = None  # With a row too, the one cell is lit.
    tallest: int = 0  # The most rows of any matrix beside it, so that all have one size.
    share: float = 1.0  # Of the frame's height.

    @classmethod
    def of(
        cls,
        title: str,
        values: np.ndarray,
        rows: Sequence[str],
        columns: Sequence[str],
        digits: int,
        **options: Any,
    ) -> "Matrix":
        """It asks for the width in which its numbers can still be read."""
        texts = written(values, digits)
        for at in options.get("hidden", ()) if options.get("are_weights") else ():
            texts[at] = "0"  # Exactly, unlike a weight that only rounds to 0.
        name = min(max(map(len, rows)), LONGEST_NAME) + 2
        cell = max(*map(len, texts), min(max(map(len, columns)), 5), 2) + 1.2
        width = LETTER_REM * (name + len(columns) * cell)
        return cls(values, texts, rows, columns, title=title, width=width, **options)

    def text(self, row: int, column: int) -> str:
        return self.texts[row * len(self.headings) + column]

    def table(self) -> Numbers:
        return Numbers(["", self.headings], [self.rows, self.values])


def counted(count: int, first: int = 1) -> list[str]:
    """From 1, as on paper."""
    return [str(first + at) for at in range(count)]


def written(values: np.ndarray, digits: int) -> list[str]:
    """With no more decimals than the numbers have.

    >>> written(np.array([1, -0.5, -np.inf]), digits=3), written(np.array([2e-7]), digits=3)
    (['1.0', '−0.5', '−∞'], ['2 × 10⁻⁷'])
    """
    finite = values[np.isfinite(values)]
    largest = abs(finite).max(initial=0)
    if largest >= 1e7 or 0 < largest < 10.0**-digits:
        texts = [scientific(f"{number:.{digits}g}") for number in values.ravel().tolist()]
    else:
        exact = (n for n in range(digits) if abs(finite - finite.round(n)).max(initial=0) < 1e-12)
        shown = next(exact, digits)
        texts = [f"{round(number, shown) + 0:.{shown}f}" for number in values.ravel().tolist()]
    return [text.replace("-", "−").replace("inf", "∞") for text in texts]
