"""A grid in which a matrix is typed or pasted. It sends text, which Python reads."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from explorer.figures.panels import Panel
from explorer.figures.tables import Numbers
from explorer.shapes import Float
from explorer.views.params import LONGEST_TEXT
from explorer.views.self_attention.analysis.fitting import MOST_NUMBERS, MOST_TOKENS

DENSE = 6  # With more columns, the script draws narrower cells.
LONGEST_CELL = 8  # Letters. A longer number scrolls within its cell.


@dataclass(frozen=True)
class MatrixEditor(Panel):
    """Its figure must name `param` and `names_param` among its `needs`."""

    param: str
    text: str  # As the address has it.
    cells: Sequence[Sequence[str]]  # With none, the text is shown, so that it can be mended.
    values: Float[np.ndarray, "row column"]
    rows: Sequence[str]
    columns: Sequence[str]
    letters: int  # The width of a cell.
    names_param: str = ""  # That names the rows, if they can be renamed.
    colour: str = "text"
    wrong: Sequence[tuple[int, int]] = ()  # Cells to mark, beside those that hold no number.
    resizes: bool = True
    most_rows: int = MOST_NUMBERS
    most_columns: int = MOST_NUMBERS
    longest: int = LONGEST_TEXT

    @classmethod
    def of(
        cls,
        param: str,
        text: str,
        cells: Sequence[Sequence[str]],
        values: np.ndarray,
        rows: Sequence[str],
        columns: Sequence[str],
        least_width: float = 16,
        **options: Any,
    ) -> "MatrixEditor":
        lengths = [len(cell) for row in cells for cell in row if cell]
        is_answer = not options.get("resizes", True)
        letters = min(max([*lengths, 6 if is_answer else 1]), LONGEST_CELL)
        names = 5 if options.get("names_param") or is_answer else 2
        cell = 0.55 * max(letters, 3 if len(columns) > DENSE else 5) + 0.5
        width = max(least_width, names + len(columns) * cell)
        if options.get("names_param"):
            options["most_rows"] = MOST_TOKENS
        return cls(param, text, cells, values, rows, columns, letters, width=width, **options)

    def table(self) -> Numbers:
        return Numbers(["", self.columns], [self.rows, self.values])
