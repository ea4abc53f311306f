"""One typed matrix: its text in the address, its numbers, and the editor that shows it."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from explorer.errors import InputError
from explorer.figures import safe
from explorer.figures.matrix import counted
from explorer.text.typed_cells import number_in
from explorer.text.typed_matrices import Cells, TypedMatrix, read_matrix
from explorer.views.page import Page
from explorer.views.params import TextParam
from explorer.views.self_attention.analysis.fitting import MOST_NUMBERS
from explorer.views.self_attention.panels.matrix_editor import MatrixEditor

LARGEST = 1e6
PLUS = re.compile(r"(?<=[\])}])\s*\+\s*(?=\[|\\begin|[\w.]+\(\[)")


@dataclass(frozen=True)
class Entry:
    param: str
    title: str
    text: str  # As the address has it.
    typed: TypedMatrix  # It has no cells if the text could not be cut into any.
    problem: str = ""

    @cached_property
    def values(self) -> np.ndarray:
        """NaN stands where a cell has no number that can be used."""
        numbers = [[number_in(cell) for cell in row] for row in self.typed.cells]
        values = np.array(numbers or [[]], dtype=float)
        return np.where(abs(values) <= LARGEST, values, np.nan)

    def editor(
        self, rows: Sequence[str] = (), columns: Sequence[str] = (), **options: Any
    ) -> MatrixEditor:
        values = self.values
        return MatrixEditor.of(
            self.param,
            self.text,
            self.typed.cells,
            values,
            rows if len(rows) == len(values) else counted(len(values)),
            columns if len(columns) == values.shape[1] else counted(values.shape[1]),
            title=self.title,
            **options,
        )


def read_entry(
    page: Page,
    param: str,
    title: str,
    default: str,
    *,
    blank: Cells | None = None,
    spelling: Callable[[str], str] = str,
) -> Entry:
    """What is wrong with a text is noted and not raised, so that its editor can still be drawn.

    With `blank`, cells may be left empty, and those are the cells until one is filled.
    `spelling` rewrites the text before it is read.
    """
    text = page.read(TextParam(param, title, default)) or default
    page.settings[param] = text
    if blank and not text.strip(",; "):
        return Entry(param, title, text, TypedMatrix(blank))
    try:
        typed = read_matrix(spelling(text))
    except InputError as error:
        return Entry(param, title, text, TypedMatrix([]), f"{title}: {error}")
    rows, columns = len(typed.cells), len(typed.cells[0])
    if max(rows, columns) > MOST_NUMBERS:
        problem = f"{title} is {rows} × {columns}, and there is room for {MOST_NUMBERS} each way."
        return Entry(param, title, text, TypedMatrix([]), problem)
    return Entry(
        param, title, text, typed, _first_bad_cell(title, typed, may_have_gaps=bool(blank))
    )


def _first_bad_cell(title: str, typed: TypedMatrix, may_have_gaps: bool) -> str:
    for row, cells in enumerate(typed.cells, start=1):
        for column, cell in enumerate(cells, start=1):
            place, number = f"{title}, row {row}, column {column}", number_in(cell)
            if not cell and not may_have_gaps:
                return f"{place} is empty. Type a number there."
            if cell and number is None:
                return (
                    f"{place}: “{safe.shorten(cell)}” is not a number. Write one such as −2, 0.5 "
                    "or 1/3."
                )
            if abs(number or 0) > LARGEST:
                return f"{place} is too large. Keep each number within ±{LARGEST:,.0f}."
    return ""


def summed(text: str) -> str:
    """Matrices with + between them, such as embeddings and positions, as one. Otherwise nothing.

    >>> summed("np.array([[1, 0]]) + np.array([[0.5, 2]])"), summed("[[1, 0]] + [[1], [0]]")
    ('1.5,2', '')
    """
    try:
        parts = [read_matrix(part).cells for part in PLUS.split(text)]
        terms = np.array([[list(map(number_in, row)) for row in part] for part in parts], float)
    except (InputError, ValueError):  # NumPy refuses terms of different shapes.
        return ""
    return as_text(terms.sum(axis=0)) if len(terms) > 1 and np.isfinite(terms).all() else ""


def as_text(matrix: np.ndarray) -> str:
    """
    >>> as_text(np.eye(2))
    '1,0;0,1'
    """
    return ";".join(",".join(f"{number + 0:.8g}" for number in row) for row in matrix)
