"""The embedding map as a panel: dots to pan and zoom, named regions, and a word's neighbours."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from jaxtyping import Int

from explorer.figures.panels import Panel, Points, Rows


@dataclass(frozen=True)
class Naming:
    """The regions at one level of detail."""

    regions: Int[np.ndarray, " word"]
    names: Sequence[str]  # A few words each, between commas.


@dataclass(frozen=True, kw_only=True)
class WordMap(Panel):
    params = ("word", "camera", "cluster", "only")

    words: Sequence[str]  # Earlier ones get their labels first.
    xy: Points
    extent: Sequence[float]  # Half the width and height of the whole map.
    mainland: Sequence[Sequence[float]]  # Two corners of the part that holds most of the words.
    levels: Sequence[Naming]  # From wide regions to narrow ones.

    legend: str  # What the colours stand for. It is empty if they are the wide regions.
    groups: Int[np.ndarray, " word"]
    group_names: Sequence[str]
    group_colours: Sequence[int]  # Categories of the palette.
    ordered: bool  # Whether the groups run from most to least.
    cells: Sequence[str] = ()  # Each word's own label, where a group may gather several.

    counts: Int[np.ndarray, " word"] | None
    counted: str  # Where the counts come from.

    chosen: str | None
    neighbours: Sequence[tuple[str, float]]
    measure: str  # What the neighbours' numbers are: "cosine" or "distance".
    approach: bool  # Whether to open on the chosen word, and not on the whole map.

    def table(self) -> Rows:
        """Every dot, and then any neighbour that is listed but has no place on this map."""
        cells = self.cells or [self.group_names[group] for group in self.groups.tolist()]
        points = zip(self.words, self.xy.tolist(), cells, strict=True)
        dots: Rows = [[word, *xy, cell] for word, xy, cell in points]
        ranked = enumerate(self.neighbours, start=1)
        nearness = {word: [rank, value] for rank, (word, value) in ranked}
        off_the_map: Rows = [[word, "", "", ""] for word in nearness if word not in self.words]
        body = ([*row, *nearness.get(row[0], ["", ""])] for row in dots + off_the_map)
        return [["word", "x", "y", "group", "neighbour rank", self.measure], *body]
