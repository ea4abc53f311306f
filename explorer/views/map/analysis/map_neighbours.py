"""One word's neighbours on a map, against its true neighbours in the full space."""

from dataclasses import dataclass

import numpy as np

from explorer.projection.distortion import ranks_from
from explorer.projection.methods import Layout, Points
from explorer.shapes import Int

Indices = Int[np.ndarray, " point"]


@dataclass(frozen=True)
class MapNeighbours:
    true_ranks: Indices  # For every point. The word's own rank is 0.
    map_ranks: Indices
    # Three kinds of point, each in the order of its true ranks.
    kept: Indices  # Near in both.
    false: Indices  # Near on the map only.
    lost: Indices  # Near in the full space only.


def check_neighbours(points: Points, layout: Layout, k: int) -> MapNeighbours:
    """Sort the k nearest to the first point, in the full space and on the map, into kinds."""
    true_ranks = ranks_from(points, 0)
    map_ranks = ranks_from(layout.astype(float), 0)
    others = np.argsort(true_ranks)[1:]
    truly_near = true_ranks[others] <= k
    seems_near = map_ranks[others] <= k
    return MapNeighbours(
        true_ranks,
        map_ranks,
        kept=others[truly_near & seems_near],
        false=others[~truly_near & seems_near],
        lost=others[truly_near & ~seems_near],
    )
