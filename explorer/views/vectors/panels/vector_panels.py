"""Panels that show a vector as what it is: a few numbers that can be read, or an arrow."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from explorer.figures.panels import Panel
from explorer.figures.tables import Live, Numbers
from explorer.shapes import Float
from explorer.views.vectors.analysis.vector_basics import work_out_cosine

PAIR_COLOURS = ("0", "3")  # Of two vectors that are compared. Neither is a query's or a key's.


@dataclass(frozen=True)
class AllNumbers(Panel):
    """One long vector, written out in lines like a text."""

    values: Float[np.ndarray, " dim"]
    limit: float

    def table(self) -> Numbers:
        return Numbers(["number", "value"], [range(1, len(self.values) + 1), self.values])


@dataclass(frozen=True)
class WordArrows(Panel):
    """Words of two or three numbers. The chosen one's numbers are traced along the axes."""

    names: Sequence[str]
    points: Float[np.ndarray, "word axis"]
    chosen: int

    def table(self) -> Numbers:
        axes = ["1st", "2nd", "3rd"][: self.points.shape[1]]
        return Numbers(["word", axes], [self.names, self.points])


@dataclass(frozen=True)
class ProductBars(Panel):
    """The terms of a dot product, as bars above and below a line."""

    first: Float[np.ndarray, " dim"]
    second: Float[np.ndarray, " dim"]
    products: Float[np.ndarray, " dim"]

    def table(self) -> Numbers:
        return Numbers(["number", "product"], [range(1, len(self.products) + 1), self.products])


@dataclass(frozen=True)
class Angle(Panel):
    """Two long vectors as arrows, with their true lengths and angle, over their cosine."""

    names: Sequence[str]
    lengths: Sequence[float]
    dot: float
    cosine: float
    colours: Sequence[str] = PAIR_COLOURS

    def table(self) -> Numbers:
        return Numbers(
            ["quantity", "value"],
            ["dot product", self.dot],
            [[f"length of {name}" for name in self.names], self.lengths],
            ["cosine", self.cosine],
        )


@dataclass(frozen=True)
class TwoArrows(Panel):
    """Two arrows to drag, beside their arithmetic, which the browser works out as they move."""

    params = ("arrows",)

    arrows: Sequence[float]  # a's two numbers, and then b's.
    reach: int  # How far from 0 a number may be.
    sentences: Mapping[str, str]  # For each way in which two arrows can lie.
    colours: Sequence[str] = PAIR_COLOURS

    def table(self) -> Numbers:
        worked = work_out_cosine(self.arrows[:2], self.arrows[2:])
        arrows = Live("arrows", np.reshape(self.arrows, (2, 2)))
        return Numbers(
            ["", "1st", "2nd", "length"],
            [["a", "b"], arrows, Live("lengths", worked.lengths)],
            ["dot product", Live("dot", worked.dot), "", ""],
            ["cosine", Live("cosine", worked.cosine), "", ""],
        )
