"""Any panel's table as a plain grid, in which some cells can be left blank."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from explorer.figures.matrix import Matrix, written
from explorer.figures.panels import NumberRows, Panel, Table
from explorer.figures.point_map import PointMap
from explorer.figures.tables import Numbers, Rows, values_of
from explorer.lessons.secret import Secret, cell_number

Place = tuple[int, int]  # A row and a column, as `cells.cell_of` counts them.
ASKED, BLANK = "?", "…"
MOST = 16  # Rows or columns. Of a larger table, the part around the asked cell is shown.
DIGITS = 4
NEARLY = 1e-4


@dataclass(frozen=True)
class Grid:
    panel: Panel
    name: str
    headings: Sequence[str]
    rows: Rows
    is_matrix: bool  # Names down the side, and then numbers that are all of one kind.

    @classmethod
    def of(cls, panel: Panel, table: Numbers) -> "Grid":
        headings, *rows = table.rows()
        width = max(map(len, [headings, *rows]))
        headings, *rows = ([*row, *[""] * (width - len(row))] for row in [headings, *rows])
        is_matrix = bool(rows) and all(
            len(block) == 2 and np.ndim(values_of(block[1])) == 2 for block in table.blocks
        )
        return cls(panel, str(values_of(table.name)), list(map(str, headings)), rows, is_matrix)

    @cached_property
    def places(self) -> list[Place]:
        return [(row, at) for row in range(len(self.rows)) for at in range(len(self.headings))]

    def cell(self, place: Place) -> Any:  # noqa: ANN401
        return self.rows[place[0]][place[1]]

    def repeats_of(self, secret: Secret) -> list[Place]:
        is_printed = isinstance(self.panel, Table)
        return [at for at in self.places if secret.is_cell(self.cell(at), is_printed=is_printed)]

    def giving_away(self, place: Place) -> set[Place]:
        """The cells from which this one can be read off: its mirror, and the rest of a total."""
        row, column = place
        found = {place}
        if self._is_symmetric and column:
            found.add((column - 1, row + 1))
        for each in list(found):
            found |= self._rest_of_total(each)
        return found

    def following(self, place: Place) -> set[Place]:
        """A table that is no matrix is a working, whose later cells may come from this one."""
        row, column = place
        if isinstance(self.panel, NumberRows):
            return {at for at in self.places if at[0] > row and at[1]}
        if self.is_matrix or isinstance(self.panel, PointMap) or self._rest_of_total(place):
            return set()
        return {at for at in self.places if at[0] >= row and at[1] >= max(column, 1)}

    def _rest_of_total(self, place: Place) -> set[Place]:
        """Shares add up to 1, and centred numbers to 0."""
        row, column = place
        across = [(row, at) for at in range(1, len(self.headings))]
        down = [] if self.is_matrix else [(at, column) for at in range(len(self.rows))]
        found: set[Place] = set()
        for line in (across, down):
            numbers = {at: cell_number(self.cell(at)) for at in line}
            numbers = {at: number for at, number in numbers.items() if math.isfinite(number)}
            total = sum(numbers.values())
            are_shares = abs(total - 1) < NEARLY and min(numbers.values()) >= 0
            if are_shares or (self.is_matrix and abs(total) < NEARLY):
                found |= set(numbers) if place in numbers and len(numbers) > 1 else set()
        return found

    @cached_property
    def _is_symmetric(self) -> bool:
        if not (self.is_matrix and len(self.rows) == len(self.headings) - 1):
            return False
        values = np.array([row[1:] for row in self.rows], dtype=float)
        return bool(np.allclose(values, values.T, atol=1e-6, equal_nan=True))

    def drawn(
        self, secret: Secret, blank: Collection[Place] = (), asked: Place | None = None
    ) -> Panel:
        """A panel that holds these cells and nothing else."""
        signs = {at: BLANK for at in blank if self.cell(at) != ""} | (
            {asked: ASKED} if asked else {}
        )
        row, column = asked or (0, 0)
        rows = _around(range(len(self.rows)), row)
        columns = [0, *_around(range(1, len(self.headings)), max(column - 1, 0))]
        cells = [[signs.get((r, c), self.rows[r][c]) for c in columns] for r in rows]
        headings = [secret.scrubbed(self.headings[at]) for at in columns]
        is_unnamed = self.name.endswith(f"({self.panel.kind.replace('_', ' ')})")
        title = "" if is_unnamed else secret.scrubbed(self.name)
        if len(rows) < len(self.rows) or len(columns) < len(self.headings):
            title = f"{title} (a part of it)" if title else "A part of the table"
        if not self.is_matrix:
            return _as_table(title, headings, cells, [rows.index(row)] if asked else [])
        matrix = _as_matrix(self.panel, title, headings, cells)
        if asked and column:
            return replace(matrix, lit_row=rows.index(row), lit_column=columns.index(column) - 1)
        return matrix


def _around(items: Sequence[int], at: int) -> list[int]:
    start = 0 if at < MOST else min(at - MOST // 2, len(items) - MOST)
    return list(items[start : start + MOST])


def _as_table(title: str, headings: list[str], cells: Rows, lit: list[int]) -> Table:
    texts = [[_as_text(cell) for cell in row] for row in cells]
    return Table(headings, texts, lit, title=title, width=max(16, 4 * len(headings)))


def _as_text(cell: Any) -> str:  # noqa: ANN401
    if isinstance(cell, str):
        return cell
    return "" if math.isnan(cell) else written(np.array([float(cell)]), DIGITS)[0]


def _as_matrix(panel: Panel, title: str, headings: list[str], cells: Rows) -> Matrix:
    """Its digits and its colours are chosen from the cells that are left."""
    flat = [cell for row in cells for cell in row[1:]]
    values = np.array([cell_number(cell) for cell in flat]).reshape(len(cells), -1)
    digits = DIGITS if len(headings) <= 7 else 3
    texts = [
        cell if isinstance(cell, str) else "" if math.isnan(cell) else text
        for cell, text in zip(flat, written(values, digits), strict=True)
    ]
    masked = [at for at, text in enumerate(texts) if text in ("", "−∞")]
    names = [_as_text(row[0]) for row in cells]
    matrix = Matrix.of(title, values, names, headings[1:], digits, hidden=masked)
    looks = ("colour", "column_colour", "tallest", "share")
    kept = {name: getattr(panel, name) for name in looks if isinstance(panel, Matrix)}
    is_weights = getattr(panel, "are_weights", headings[0] == "weight")
    return replace(matrix, texts=texts, are_weights=is_weights, width=max(matrix.width, 14), **kept)
