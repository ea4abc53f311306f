"""Panels that show a vector as what it is: a few numbers that can be read, or an arrow."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from jaxtyping import Float

from explorer.analysis.vector_basics import work_out_cosine
from explorer.figures.panels import Panel, Rows

PAIR_COLOURS = ("0", "3")  # Of two vectors that are compared. Neither is a query's or a key's.


@dataclass(frozen=True)
class NumberRows(Panel):
    """A row of large numbers for each name. Columns that do not fit are left to an ellipsis."""

    names: Sequence[str]
    values: Float[np.ndarray, "row column"]
    headings: Sequence[str]
    limit: float = 0.0  # The size that gets the strongest colour. With 0, no cell is coloured.
    digits: int = 2
    lit: Sequence[int] = ()  # Rows.
    colours: Sequence[str] = ()  # Of the names.
    ruled: Sequence[int] = ()  # Rows that are a result, and have a line above them.
    spaced: Sequence[int] = ()  # Rows that begin a new group.
    skips: Sequence[int] = ()  # Columns before which others are left out. It may name the end.

    def table(self) -> Rows:
        body = zip(self.names, self.values.tolist(), strict=True)
        return [["", *self.headings], *([name, *row] for name, row in body)]


@dataclass(frozen=True)
class AllNumbers(Panel):
    """One long vector, written out in lines like a text."""

    values: Float[np.ndarray, " dim"]
    limit: float

    def table(self) -> Rows:
        return [["number", "value"], *map(list, enumerate(self.values.tolist(), start=1))]


@dataclass(frozen=True)
class WordArrows(Panel):
    """Words of two or three numbers. The chosen one's numbers are traced along the axes."""

    names: Sequence[str]
    points: Float[np.ndarray, "word axis"]
    chosen: int

    def table(self) -> Rows:
        body = zip(self.names, self.points.tolist(), strict=True)
        axes = ["1st", "2nd", "3rd"][: self.points.shape[1]]
        return [["word", *axes], *([name, *point] for name, point in body)]


@dataclass(frozen=True)
class ProductBars(Panel):
    """The terms of a dot product, as bars above and below a line."""

    first: Float[np.ndarray, " dim"]
    second: Float[np.ndarray, " dim"]
    products: Float[np.ndarray, " dim"]

    def table(self) -> Rows:
        return [["number", "product"], *map(list, enumerate(self.products.tolist(), start=1))]


@dataclass(frozen=True)
class Angle(Panel):
    """Two long vectors as arrows, with their true lengths and angle, over their cosine."""

    names: Sequence[str]
    lengths: Sequence[float]
    dot: float
    cosine: float
    colours: Sequence[str] = PAIR_COLOURS

    def table(self) -> Rows:
        named = zip(self.names, self.lengths, strict=True)
        return [
            ["quantity", "value"],
            ["dot product", self.dot],
            *([f"length of {name}", length] for name, length in named),
            ["cosine", self.cosine],
        ]


@dataclass(frozen=True)
class TwoArrows(Panel):
    """Two arrows to drag, beside their arithmetic, which the browser works out as they move."""

    params = ("arrows",)

    arrows: Sequence[float]  # a's two numbers, and then b's.
    reach: int  # How far from 0 a number may be.
    sentences: Mapping[str, str]  # For each way in which two arrows can lie.
    colours: Sequence[str] = PAIR_COLOURS

    def table(self) -> Rows:
        a, b = self.arrows[:2], self.arrows[2:]
        worked = work_out_cosine(a, b)
        return [
            ["", "1st", "2nd", "length"],
            ["a", *a, worked.lengths[0]],
            ["b", *b, worked.lengths[1]],
            ["dot product", worked.dot, "", ""],
            ["cosine", "" if worked.cosine is None else worked.cosine, "", ""],
        ]
