"""Curves that carry their names, so that no legend need be read."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from explorer.figures.panels import Panel, Points
from explorer.figures.tables import Numbers


@dataclass(frozen=True)
class Curve:
    name: str
    points: Points
    colour: str = "accent"
    name_at: Sequence[float] = ()  # A point. By default the name stands after the curve's end.
    name_side: Literal["left", "right"] = "right"

    @classmethod
    def through(cls, name: str, points: Sequence[tuple[float, float]], colour: str) -> "Curve":
        return cls(name, np.array(points, dtype=float).reshape(-1, 2), colour)

    def up_to(self, x: float | None) -> Points:
        """Its points run from left to right."""
        return self.points if x is None else self.points[: np.sum(self.points[:, 0] <= x)]


@dataclass(frozen=True)
class Baseline:
    """A dashed line across the curves."""

    name: str
    value: float
    at_left: bool = False  # Its name stands under its left end, and not over its right.


@dataclass(frozen=True)
class NamedCurves(Panel):
    curves: Sequence[Curve]
    x_title: str
    y_title: str
    log_x: bool = False
    log_y: bool = False
    percent: bool = False  # Whether the heights are shares.
    lit: Sequence[int] = ()  # The other curves are faint.
    until: float | None = None  # Points beyond this x are still to come, and faint.
    chosen: float | None = None  # The points at this x are drawn large.
    rule: float | None = None  # An upright line at this x.
    rule_name: str = ""
    baselines: Sequence[Baseline] = ()
    # The axes reach at least so far, so that they stay still while a run adds its points.
    x_most: float | None = None
    y_least: float = 0.0
    y_most: float | None = None

    def table(self) -> Numbers:
        blocks = ([curve.name, curve.up_to(self.until)] for curve in self.curves)
        name = self.title or self.y_title
        return Numbers(["curve", self.x_title, self.y_title], *blocks, name=name)
