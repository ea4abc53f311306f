"""The panels that a figure is made of. Each is painted by its namesake in JavaScript.

A colour is a role ("query", "key", "value", "accent", "muted", "text"), a category ("0" to "9")
or a code from `palette.py`.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any, ClassVar, Literal

import numpy as np

from explorer.figures import notation
from explorer.figures.safe import visible
from explorer.figures.tables import Numbers
from explorer.shapes import Float

Point = tuple[float, float]
Points = Float[np.ndarray, "point 2"]


@dataclass(frozen=True)
class Click:
    """A click sets a parameter to the row, column or cell's number, or to its entry in `values`."""

    param: str
    values: Sequence[object] = ()  # A short list repeats its last.
    by: Literal["row", "column", "cell"] = "row"
    # The parameter is a list, which the number joins or leaves. The browser does that, since it
    # knows of a click that Python has not yet answered.
    toggles: bool = False


@dataclass(frozen=True)
class Panel(ABC):
    # The parameters that a panel with controls of its own reads and sets in the browser.
    params: ClassVar[tuple[str, ...]] = ()
    # Its fields of attention weights, which a saved file may round. See `small_weights.py`.
    weight_fields: ClassVar[tuple[str, ...]] = ()

    title: str = field(default="", kw_only=True)
    caption: str = field(default="", kw_only=True)
    width: float = field(default=16, kw_only=True)  # In rem, before the row is stretched to fit.
    height: float = field(default=1, kw_only=True)  # Its share of a column; in a banner, rem.
    clicks: Sequence[Click] = field(default=(), kw_only=True)
    # What a click does, written after the title. A saved file that cannot do it leaves it out.
    hint: str = field(default="", kw_only=True)

    @property
    def kind(self) -> str:
        """The name of its JavaScript module: "point_map" for `PointMap`."""
        return _snake_case(type(self).__name__)

    @property
    def script(self) -> str:
        """That module's path within `explorer/`. A page's own panel has it beside its class."""
        _, *folder, _ = type(self).__module__.split(".")
        if folder == ["figures"]:
            folder = ["figures", "static", "panels"]
        return "/".join([*folder, f"{self.kind}.js"])

    @abstractmethod
    def table(self) -> Numbers:
        """The numbers that it shows. A hovered mark's `row` is best made its row here too."""

    def further_tables(self) -> list[Numbers]:
        """Whatever else it shows, each under its own name."""
        return []

    def tables(self, view: str = "") -> list[Numbers]:
        """A table with no name takes the panel's title, or else that of the view."""
        first = self.table()
        first.name = first.name or self.title or f"{view} ({self.kind.replace('_', ' ')})"
        return [first, *self.further_tables()]


@cache
def _snake_case(name: str) -> str:
    return re.sub(r"(?<=.)(?=[A-Z])", "_", name).lower()


@dataclass(frozen=True)
class Bars(Panel):
    labels: Sequence[str]
    values: np.ndarray
    outlines: np.ndarray | None = None
    notes: Sequence[str] = ()
    lit: Sequence[int] = ()
    colour: str = "accent"
    digits: int | None = None  # None writes percentages.
    most: float = 0.0  # The least that the full width stands for.

    def table(self) -> Numbers:
        if self.outlines is None:
            return Numbers(["label", "value"], [self.labels, self.values])
        return Numbers(["label", "value", "outline"], [self.labels, self.values, self.outlines])


def guess_bars(guesses: Sequence[tuple[str, float]], **options: Any) -> Bars:
    tokens, shares = [visible(token) for token, _ in guesses], [share for _, share in guesses]
    return Bars(tokens, np.array(shares), **{"most": 0.5, **options})


@dataclass(frozen=True)
class Axis:
    labels: Sequence[str]
    title: str = ""
    colour: str = "text"
    chosen: int | None = None

    @classmethod
    def numbered(cls, count: int, title: str = "", chosen: int | None = None) -> "Axis":
        return cls([str(number) for number in range(count)], title, chosen=chosen)


@dataclass(frozen=True)
class Heat(Panel):
    values: Float[np.ndarray, "row column"]
    rows: Axis
    columns: Axis
    quantity: str = "weight"
    signed: bool = False
    limit: float = 1.0
    digits: int = 2
    square: bool = False
    key: bool = False  # Whether to draw the colour scale.
    percent: bool = False  # Whether that scale is marked in percent.
    revealed: int | None = None  # The rows from here on are faded.
    texts: Sequence[str] = ()  # For the cells, row by row, in place of their numbers.
    crossed: Sequence[int] = ()  # Cells.
    boxed: Sequence[int] = ()  # Cells.
    lit: Sequence[int] = ()  # Rows.
    blank: str = "masked"  # What NaN means.

    def table(self) -> Numbers:
        axes = {"Rows": self.rows.title, "Columns": self.columns.title}
        told = [f"{axis}: {title}" for axis, title in axes.items() if title]
        name = ". ".join([self.title or self.quantity.capitalize(), *told])
        headings = [self.quantity, self.columns.labels]
        return Numbers(headings, [self.rows.labels, self.values], name=name)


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
    texts: Sequence[str] = ()  # For the cells, row by row, in place of their numbers.

    def table(self) -> Numbers:
        return Numbers(["", self.headings], [self.names, self.values])


@dataclass(frozen=True)
class Text(Panel):
    tokens: Sequence[str]  # As `safe.visible` writes them.
    values: np.ndarray | None = None
    quantity: str = "note"
    signed: bool = False
    limit: float = 1.0
    colours: Sequence[str] = ()
    under: Sequence[str] = ()
    room_under: str = ""  # If given, every box makes room for this, whatever is under it.
    chosen: int | None = None
    faded: int | None = None  # From this token on.
    largest: float = 3.6  # The type grows to fill its room, up to this many rem.

    def table(self) -> Numbers:
        values = self.under if self.values is None else self.values
        return Numbers(["token", self.quantity], [self.tokens, values])


@dataclass(frozen=True)
class Dots:
    xy: Points
    labels: Sequence[str] = ()
    colour: str = "text"
    strong: bool = False
    hollow: bool = False


@dataclass(frozen=True)
class Arrows:
    ends: Float[np.ndarray, "arrow 4"]
    colour: str = "muted"
    head: bool = True
    dashed: bool = False
    faint: bool = False

    @classmethod
    def between(cls, starts: Points, stops: Points, **options: Any) -> "Arrows":
        return cls(np.hstack(np.broadcast_arrays(*np.atleast_2d(starts, stops))), **options)


@dataclass(frozen=True)
class Plane(Panel):
    dots: Sequence[Dots]  # Earlier ones get their labels first, and lie on top.
    arrows: Sequence[Arrows] = ()
    bounds: Sequence[float] = ()  # Left, bottom, right, top. By default, those of the dots.
    equal: bool = True  # The same scale both ways, so that angles are true.
    grid: bool = False
    axes: Sequence[str] = ()  # Names for the left, right, bottom and top.

    def __post_init__(self) -> None:
        if not self.bounds:
            object.__setattr__(self, "bounds", bounds_of(*(each.xy for each in self.dots)))

    def table(self) -> Numbers:
        left, right, bottom, top = [*self.axes, "", "", "", ""][:4]
        across = " to ".join(filter(None, [left, right])) or "x"
        up = " to ".join(filter(None, [bottom, top])) or "y"
        blocks = ([dots.labels, np.atleast_2d(dots.xy)] for dots in self.dots)
        return Numbers(["point", across, up], *blocks)


def bounds_of(*points: np.ndarray) -> list[float]:
    every = np.vstack([each.reshape(-1, 2) for each in points])
    return [*every.min(axis=0).tolist(), *every.max(axis=0).tolist()]


@dataclass(frozen=True)
class Box:
    x: float
    y: float
    text: str
    w: float = 0.9
    colour: str = "accent"
    lit: bool = False
    plain: bool = False  # Text alone.
    tip: str = ""


@dataclass(frozen=True)
class Wire:
    points: Sequence[Point]
    colour: str = "accent"
    lit: bool = False
    dashed: bool = False
    head: bool = True


@dataclass(frozen=True)
class Diagram(Panel):
    boxes: Sequence[Box]
    wires: Sequence[Wire]
    columns: float
    rows: float

    def table(self) -> Numbers:
        named = (box for box in self.boxes if box.text)
        rows = ([box.text, f"lit {box.tip}" if box.lit else box.tip] for box in named)
        return Numbers(["part", "state"], *rows)


@dataclass(frozen=True)
class Table(Panel):
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    lit: Sequence[int] = ()
    greyed: Sequence[int] = ()

    def table(self) -> Numbers:
        columns = [[row[at] for row in self.rows] for at in range(len(self.headings))]
        return Numbers(self.headings, [columns[0], *map(_as_numbers, columns[1:])])


def _as_numbers(cells: list[str]) -> list[str] | np.ndarray:
    """A column as it is printed, or its numbers if it has nothing else."""
    numbers = [notation.read(cell) for cell in cells]
    if any(cell and number is None for cell, number in zip(cells, numbers, strict=True)):
        return cells
    return np.array(numbers, dtype=float)
