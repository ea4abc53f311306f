"""Words in groups of colour, which glide to their new places from one frame to the next."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from jaxtyping import Float, Int

from explorer.figures.panels import Panel, Points, Rows


@dataclass(frozen=True, kw_only=True)
class Gathering(Panel):
    words: Sequence[str]
    groups: Int[np.ndarray, " word"]
    xy: Points
    nearest: Int[np.ndarray, " word"]  # Each word's nearest among these. A line joins the two.
    cosines: Float[np.ndarray, " word"]
    chosen: str | None

    def table(self) -> Rows:
        nearest = [self.words[place] for place in self.nearest]
        columns = [self.groups.tolist(), *self.xy.T.tolist(), nearest, self.cosines.tolist()]
        body = map(list, zip(self.words, *columns, strict=True))
        return [["word", "group", "x", "y", "nearest", "cosine"], *body]
