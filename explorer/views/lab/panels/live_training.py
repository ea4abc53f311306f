"""A training run as it goes: its curves, and the pattern of every head."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from jaxtyping import Float

from explorer.figures.named_curves import Curve
from explorer.figures.panels import Panel
from explorer.figures.tables import Named, Numbers


@dataclass(frozen=True)
class Level:
    """A dashed line across a plot, such as a baseline."""

    name: str
    value: float
    at_left: bool = False  # Its name stands under its left end, and not over its right.


@dataclass(frozen=True)
class Plot:
    title: str
    curves: Sequence[Curve]  # Their points are (step, value). A curve's name may be empty.
    percent: bool = False
    levels: Sequence[Level] = ()
    least: float = 0.0  # The foot of the axis.
    most: float | None = None  # The top of the axis. By default, the highest point.


@dataclass(frozen=True)
class TrainingCurves(Panel):
    """Plots one above another. Their axis has room for the whole run, so that it stays still."""

    plots: Sequence[Plot]
    steps: int
    now: int  # Later points are faint.

    def table(self) -> Numbers:
        blocks = (
            [plot.title, curve.name, curve.up_to(self.now)]
            for plot in self.plots
            for curve in plot.curves
        )
        return Numbers(["plot", "curve", "step", "value"], *blocks)


@dataclass(frozen=True)
class HeadGrid(Panel):
    """Every head on the same tokens. Cells that hold NaN are masked."""

    weight_fields = ("weights",)

    weights: Float[np.ndarray, "layer head query key"]
    tokens: Sequence[str]
    layers: int
    lit: tuple[int, int] | None = None  # The layer and head to frame.
    cells: Sequence[tuple[int, int]] = ()  # The query and key of each cell to outline in that head.
    faded: Sequence[int] = ()  # Queries that do not matter in the last layer.

    def table(self) -> Numbers:
        layers, heads, queries = np.indices(self.weights.shape[:3]).reshape(3, -1)
        weights = self.weights.reshape(-1, len(self.tokens))
        columns = [layers, heads, Named(self.tokens, queries), weights]
        return Numbers(["layer", "head", "query", self.tokens], columns)
