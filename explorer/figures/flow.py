"""Self-attention as one moving picture: named matrices, and the equation that each step shows."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from explorer.figures.panels import Panel
from explorer.figures.tables import Numbers
from explorer.shapes import Float

# How a matrix's numbers come from those of its sources. `static/flow/arithmetic.js` spells it out.
Operation = Literal[
    "learned", "given", "product", "turn", "scale", "mask", "softmax", "join", "add"
]
Scene = Literal["question", "equation", "whole"]
Aside = Literal["", "queries", "keys", "values", "mixture", "answers"]


@dataclass(frozen=True)
class Matrix:
    id: str
    name: str  # What follows an underscore is set as a subscript.
    values: Float[np.ndarray, "row column"]  # All of it, or its top left corner.
    shape: tuple[int, int]  # Of all of it.
    step: int  # The one that brings it in.
    operation: Operation = "learned"
    sources: Sequence[str] = ()
    meaning: str = ""  # A few words, under its name.
    phrase: str = ""  # What one number is, with {row} and {column} for its labels.
    rows: Sequence[str] = ()
    columns: Sequence[str] = ()
    colour: str = "muted"  # A role, or else the scale "scores" or "shares".
    digits: int = 2
    divisor: float = 1.0  # Of a scaling.
    angles: Float[np.ndarray, "row column"] | None = None  # Of a turn, in radians.

    def table(self) -> Numbers:
        height, width = self.values.shape
        headings = [self.name, self.columns or range(width)]
        name = f"{self.name}: {self.meaning}" if self.meaning else self.name
        return Numbers(headings, [self.rows or range(height), self.values], name=name)


@dataclass(frozen=True)
class Look:
    """An arc from the followed word to one that a head gives most weight."""

    key: int
    weight: float
    label: str


@dataclass(frozen=True)
class Twin:
    """The value that the found word would hand over, were it another word."""

    word: str
    value: Sequence[float]


@dataclass(frozen=True)
class Flow(Panel):
    """One step. `equation` lists ids and the signs between them, and ends with the result."""

    matrices: Sequence[Matrix]
    tokens: Sequence[str]
    token: int  # The one that is followed.
    head: int
    step: int
    heading: str
    scene: Scene
    equation: Sequence[str]
    cell: tuple[int, int]  # Of the result. It is worked out until another is hovered.
    aside: Aside = ""
    gloss: str = ""  # What the aside's strongest arrow means, where that can be said.
    twin: Twin | None = None
    looks: Sequence[Look] = ()
    swaps: Sequence[str] = ()  # For each word, the toy's sentence once that word is clicked.
    fills_blank: bool = False  # Whether the guess is of the token itself, and not of the next.

    @property
    def params(self) -> tuple[str, ...]:  # type: ignore[override]
        return ("token", "head", "toy") if self.swaps else ("token", "head")

    def matrix(self, id: str) -> Matrix:
        return next(matrix for matrix in self.matrices if matrix.id == id)

    def table(self) -> Numbers:
        return self.matrix(self.equation[-1]).table()

    def further_tables(self) -> list[Numbers]:
        terms = [term.removesuffix("'") for term in self.equation]  # That marks a transpose.
        drawn = [each for each in self.matrices if self.scene == "whole" or each.id in terms]
        return [matrix.table() for matrix in drawn if matrix.id != self.equation[-1]]
