"""Words in groups of colour, which glide to their new places from one frame to the next."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from explorer.figures.panels import Panel, Points
from explorer.figures.tables import Named, Numbers
from explorer.shapes import Float, Int


@dataclass(frozen=True, kw_only=True)
class Gathering(Panel):
    words: Sequence[str]
    groups: Int[np.ndarray, " word"]
    xy: Points
    nearest: Int[np.ndarray, " word"]  # Each word's nearest among these. A line joins the two.
    cosines: Float[np.ndarray, " word"]
    chosen: str | None

    def table(self) -> Numbers:
        nearest = Named(self.words, self.nearest)
        columns = [self.words, self.groups, self.xy, nearest, self.cosines]
        return Numbers(["word", "group", "x", "y", "nearest", "cosine"], columns)
