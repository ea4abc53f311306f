"""The map with a search box. It carries every word's neighbours, so it needs no Python."""

from dataclasses import dataclass

import numpy as np

from explorer.figures.point_map import PointMap
from explorer.figures.tables import Live, Numbers
from explorer.shapes import Float, Int


@dataclass(frozen=True, kw_only=True)
class SearchableMap(PointMap):
    nearest: Int[np.ndarray, "word rank"]  # Dots.
    cosines: Float[np.ndarray, "word rank"]

    def further_tables(self) -> list[Numbers]:
        """The list follows the search box, as only the first table does."""
        return []

    def nearness(self) -> list[Live]:
        ranks, cosines = super().nearness()
        return [Live("ranks", ranks), Live("cosines", cosines)]
