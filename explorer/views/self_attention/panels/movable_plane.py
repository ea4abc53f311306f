"""A plane whose points can be dragged, where they are rows of a matrix that the visitor gave."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from explorer.figures.panels import Arrows, Dots, Plane, bounds_of

MARGIN = 1.15


@dataclass(frozen=True)
class Movable:
    param: str  # Its figure must name this among its `needs`.
    cells: Sequence[Sequence[str]]
    rows: Sequence[int]  # The row of each dot.


@dataclass(frozen=True)
class MovablePlane(Plane):
    movables: Sequence[Movable | None] = ()  # For each group of dots.

    @classmethod
    def around(
        cls,
        dots: Sequence[Dots],
        arrows: Sequence[Arrows],
        movables: Sequence[Movable | None],
        title: str,
    ) -> "MovablePlane":
        """Where points can be dragged, there is room for that on every side of the origin."""
        bounds = bounds_of(np.zeros(2), *(each.xy for each in dots))
        hint = ""
        if any(movables):
            reach = MARGIN * max(map(abs, bounds)) or 1.0
            bounds, hint = [-reach, -reach, reach, reach], "Drag a point"
        return cls(dots, arrows, bounds, grid=True, movables=movables, title=title, hint=hint)
