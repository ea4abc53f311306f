"""The map of passages as a panel: dots to pan and zoom, named regions, and a list beside them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from jaxtyping import Int

from explorer.figures.panels import Panel, Points, Rows
from explorer.figures.word_map import Naming

GREY = -1  # In place of a colour, for the passages that belong to no group of their own.


@dataclass(frozen=True, kw_only=True)
class PassageMap(Panel):
    params = ("passage", "camera", "cluster", "box")

    noun: str  # What a dot is, such as "sentence".
    texts: Sequence[str]
    numbers: Int[np.ndarray, " passage"]  # What `passage` is set to when each is clicked.
    files: Int[np.ndarray, " passage"]
    file_names: Sequence[str]

    xy: Points
    extent: Sequence[float]  # Half the width and height of the whole map.
    stamp: int  # Tells this layout from others. A box holds only on the one that it was drawn on.
    levels: Sequence[Naming]  # From wide regions to narrow ones.

    legend: str  # What the colours stand for. It is empty if they are the wide regions.
    groups: Int[np.ndarray, " passage"]
    group_names: Sequence[str]
    group_colours: Sequence[int]  # Categories of the palette, or steps of its scale if `ordered`.
    ordered: bool
    cells: Sequence[str] = ()  # Each dot's own value, where a group may gather several.

    chosen: int  # A dot.
    neighbours: Sequence[tuple[int, float]]  # Dots, with their cosines.

    def table(self) -> Rows:
        cosines = dict(self.neighbours)
        heading = self.legend if self.cells else "group"
        rows: Rows = [[self.noun, "file", "x", "y", heading, "cosine with the chosen one"]]
        for dot, (x, y) in enumerate(self.xy.tolist()):
            file = self.file_names[self.files[dot]]
            value = self.cells[dot] if self.cells else self.group_names[self.groups[dot]]
            rows.append([self.texts[dot], file, x, y, value, cosines.get(dot, "")])
        return rows
