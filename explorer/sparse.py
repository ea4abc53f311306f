"""A table that is nearly all zeros, such as how often each word stands beside each other word.

Only the filled cells are kept, row after row. This is known as "compressed sparse rows".
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from explorer.shapes import Float, Int

Places = Int[np.ndarray, " cell"]
Values = Float[np.ndarray, " cell"]
Chosen = Sequence[int] | Int[np.ndarray, " chosen"]

CELLS_AT_ONCE = 1_000  # In a product. Their vectors then fit in the processor's cache.


@dataclass(frozen=True, eq=False)
class Sparse:
    """
    >>> table = Sparse.count(np.array([0, 1, 0]), np.array([2, 0, 2]), shape=(2, 3))
    >>> table.dense().tolist()
    [[0.0, 0.0, 2.0], [1.0, 0.0, 0.0]]
    >>> table.starts.tolist(), table.columns.tolist(), table.values.tolist()
    ([0, 1, 2], [2, 0], [2.0, 1.0])
    """

    starts: Int[np.ndarray, " row+1"]  # Each row's first cell, and then the number of cells.
    columns: Places
    values: Values
    width: int

    @classmethod
    def count(cls, rows: Places, columns: Places, shape: tuple[int, int]) -> "Sparse":
        """How often each pair of a row and a column is given."""
        cells, counts = np.unique(rows.astype(np.int64) * shape[1] + columns, return_counts=True)
        return cls._of_cells(cells, counts.astype(np.float32), shape)

    @classmethod
    def of(cls, rows: Places, columns: Places, values: Values, shape: tuple[int, int]) -> "Sparse":
        """Values that are given for the same cell add up."""
        cells = rows.astype(np.int64) * shape[1] + columns
        order = np.argsort(cells, kind="stable")
        cells = cells[order]
        firsts = np.flatnonzero(np.diff(cells, prepend=-1))
        return cls._of_cells(cells[firsts], np.add.reduceat(values[order], firsts), shape)

    @classmethod
    def _of_cells(cls, cells: Places, values: Values, shape: tuple[int, int]) -> "Sparse":
        """The cells are numbered along the rows, and come in that order."""
        height, width = shape
        starts = cells.searchsorted(np.arange(height + 1, dtype=np.int64) * width)
        return cls(starts, (cells % width).astype(np.int32), values, width)

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.starts) - 1, self.width

    @property
    def filled(self) -> int:
        return len(self.values)

    @property
    def rows(self) -> Places:
        """The row of each filled cell."""
        return np.repeat(np.arange(self.shape[0], dtype=np.int32), np.diff(self.starts))

    def row_sums(self) -> Float[np.ndarray, " row"]:
        return np.bincount(self.rows, self.values, minlength=self.shape[0])

    def column_sums(self) -> Float[np.ndarray, " column"]:
        return np.bincount(self.columns, self.values, minlength=self.width)

    def holders(self) -> Int[np.ndarray, " column"]:
        """For each column, how many rows have it filled."""
        return np.bincount(self.columns, minlength=self.width)

    def with_values(self, values: Values) -> "Sparse":
        """The same cells are filled, with other numbers."""
        return replace(self, values=values)

    def where(self, is_kept: np.ndarray) -> "Sparse":
        """With only some of the cells still filled."""
        kept = np.flatnonzero(is_kept)
        return Sparse(
            kept.searchsorted(self.starts), self.columns[kept], self.values[kept], self.width
        )

    def first_columns(self, width: int) -> "Sparse":
        return replace(self.where(self.columns < width), width=min(width, self.width))

    def take_rows(self, rows: Chosen) -> "Sparse":
        rows = np.asarray(rows, dtype=np.intp)
        lengths = self.starts[rows + 1] - self.starts[rows]
        starts = np.append(0, np.cumsum(lengths))
        cells = np.arange(starts[-1]) + np.repeat(self.starts[rows] - starts[:-1], lengths)
        return Sparse(starts, self.columns[cells], self.values[cells], self.width)

    def dense(self, rows: Chosen | None = None) -> Float[np.ndarray, "row column"]:
        """As an ordinary array: all of it, or only these rows."""
        part = self if rows is None else self.take_rows(rows)
        table = np.zeros(part.shape, dtype=self.values.dtype)
        table[part.rows, part.columns] = part.values
        return table

    def transposed(self) -> "Sparse":
        # NumPy sorts small whole numbers several times as fast.
        order = np.argsort(self.columns.astype(np.min_scalar_type(self.width)), kind="stable")
        starts = np.append(0, np.cumsum(self.holders()))
        return Sparse(starts, self.rows[order], self.values[order], self.shape[0])

    def __matmul__(self, vectors: Float[np.ndarray, "column dim"]) -> Float[np.ndarray, "row dim"]:
        """For each row, a weighted sum of its columns' vectors. Equally long rows go together."""
        vectors = np.ascontiguousarray(vectors, dtype=np.result_type(self.values, vectors))
        sums = np.zeros((self.shape[0], vectors.shape[1]), dtype=vectors.dtype)
        lengths = np.diff(self.starts)
        for length in np.unique(lengths[lengths > 0]).tolist():
            alike = np.flatnonzero(lengths == length)
            at_once = CELLS_AT_ONCE // length + 1
            for first in range(0, len(alike), at_once):
                rows = alike[first : first + at_once]
                cells = self.starts[rows, None] + np.arange(length)
                gathered = vectors.take(self.columns[cells], axis=0)
                sums[rows] = (self.values[cells][:, None] @ gathered)[:, 0]
        return sums


def add_up(tables: Sequence[Sparse]) -> Sparse:
    """The sum of tables of one shape."""
    rows = np.concatenate([table.rows for table in tables])
    columns = np.concatenate([table.columns for table in tables])
    values = np.concatenate([table.values for table in tables])
    return Sparse.of(rows, columns, values, tables[0].shape)
