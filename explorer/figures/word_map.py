"""The embedding map as a panel: dots to pan and zoom, between a legend and a list of neighbours."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from jaxtyping import Float, Int

from explorer.figures.panels import Panel, Points, Rows


@dataclass(frozen=True, kw_only=True)
class WordMap(Panel):
    params = ("word", "camera", "cluster", "only")

    words: Sequence[str]  # Earlier ones get their labels first.
    xy: Points
    extent: Sequence[float]  # Half the width and height of the whole map.
    mainland: Sequence[Sequence[float]]  # Two corners of the part that holds most of the words.

    legend: str  # What the colours stand for.
    groups: Int[np.ndarray, " word"]
    group_names: Sequence[str]
    ordered: bool  # Whether the groups run from most to least.

    counts: Int[np.ndarray, " word"] | None
    counted: str  # Where the counts come from.

    chosen: str | None
    neighbours: Sequence[tuple[str, float]]
    measure: str  # What the neighbours' numbers are: "cosine" or "distance".
    approach: bool  # Whether to open on the chosen word, and not on the whole map.

    def table(self) -> Rows:
        """Every dot, and then any neighbour that is listed but has no place on this map."""
        points = zip(self.words, self.xy.tolist(), self.groups.tolist(), strict=True)
        dots: Rows = [[word, *xy, self.group_names[group]] for word, xy, group in points]
        ranked = enumerate(self.neighbours, start=1)
        nearness = {word: [rank, value] for rank, (word, value) in ranked}
        off_the_map: Rows = [[word, "", "", ""] for word in nearness if word not in self.words]
        body = ([*row, *nearness.get(row[0], ["", ""])] for row in dots + off_the_map)
        return [["word", "x", "y", "group", "neighbour rank", self.measure], *body]


def turn_lengthwise(points: Points, first: int) -> tuple[Points, Float[np.ndarray, " 2"]]:
    """Turn a map so that its `first` points lie lengthwise, and centre them within ±1.

    Turning and scaling keep its shape. A few far strays may fall outside. Also returns half the
    width and height.
    """
    spread = np.cov(points[:first], rowvar=False, bias=True) * np.ones((2, 2))
    narrow_then_wide = np.linalg.eigh(spread).eigenvectors
    turned = points @ narrow_then_wide[:, ::-1]
    stray_percent = 0.2 if first > 500 else 0
    low, high = np.percentile(turned[:first], [stray_percent, 100 - stray_percent], axis=0)
    half = np.maximum((high - low) / 2, 1e-6)
    return (turned - (low + high) / 2) / half.max(), (half / half.max()).clip(0.05)
