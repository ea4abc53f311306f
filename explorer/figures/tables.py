"""A panel's numbers, written once: for `Figure.tables`, for CSV files and for screen readers.

A table points at the lists and arrays that its panel draws, so no number is sent to the browser
twice. `static/tables.js` lays it out there as `Numbers.rows` does here.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from explorer.shapes import Int

Rows = list[list[Any]]  # A table, with its headings first.
SINGLE = (str, int, float, np.generic, type(None))


@dataclass(frozen=True)
class Named:
    """A column of names, each given by its place in `names`."""

    names: Sequence[str]
    places: Int[np.ndarray, " row"]


@dataclass(frozen=True)
class Live:
    """What can change in the browser, such as the open head or a dragged point.

    `value` is what the figure opens with. It is not sent: the panel's script hands over what it
    is drawing, under `name`, through `setLive`.
    """

    name: str
    value: Any


class Masked(float):
    """A weight that a mask hides. It adds up as 0, and its cell in a CSV file is empty."""

    def __repr__(self) -> str:
        return "masked"


class Numbers:
    """Headings, and under them blocks of rows. A block lists its columns, each of which is

    - a text or a number, which every row repeats. So a block of only these is one plain row;
    - a list or an array, with a cell for each row. A matrix fills as many columns as it has;
    - a dictionary by row number, where few rows have a cell;
    - `Named` or `Live`.

    A block has as many rows as its arrays, or else as its longest list. NaN stands for no number.

    >>> Numbers(["word", ["x", "y"]], [["a", "b"], np.eye(2)], ["sum", 1, 1]).rows()
    [['word', 'x', 'y'], ['a', 1.0, 0.0], ['b', 0.0, 1.0], ['sum', 1, 1]]
    """

    def __init__(
        self, headings: Sequence[Any], *blocks: Sequence[Any], name: str | Live = ""
    ) -> None:
        self.headings = headings  # A list among them heads several columns.
        self.blocks = blocks
        self.name = name  # By default, the panel's title.

    def rows(self, *, as_sent: bool = False) -> Rows:
        """With `as_sent`, arrays have only the precision in which the browser gets them."""
        headings = [[each] if is_single(each) else each for each in self.headings]
        rows = [[heading for several in headings for heading in several]]
        for block in self.blocks:
            length = count_rows(block)
            columns = [_cells_by_row(column, length, as_sent) for column in block]
            rows += [[cell for column in columns for cell in column[row]] for row in range(length)]
        return rows


def is_single(column: object) -> bool:
    return isinstance(column, SINGLE)


def values_of(column: Any) -> Any:  # noqa: ANN401
    if isinstance(column, Named):
        return column.places
    return column.value if isinstance(column, Live) else column


def count_rows(block: Sequence[Any]) -> int:
    columns = [values_of(column) for column in block if not is_single(column)]
    arrays = [column for column in columns if isinstance(column, np.ndarray)]
    lists = [column for column in columns if isinstance(column, (list, tuple, range))]
    return max(map(len, arrays or lists), default=1)


def _cells_by_row(column: Any, length: int, as_sent: bool) -> Rows:  # noqa: ANN401
    if as_sent and isinstance(column, np.ndarray):
        column = column.astype(np.float32)
    values = values_of(column)
    if isinstance(values, np.ndarray | np.generic):
        if values.ndim == 2:
            return values.tolist()
        values = values.tolist()

    if isinstance(column, Named):
        cells = [column.names[place] for place in values]
    elif is_single(values):
        cells = [values] * length
    elif isinstance(values, dict):
        cells = [values.get(row) for row in range(length)]
    else:
        cells = [*values, *[None] * (length - len(values))]
    return [["" if cell is None else cell] for cell in cells]
