"""Places on a map for more points than t-SNE or UMAP could lay out in a moment.

They lay out an evenly spread few, the landmarks. Every other point is then put by the landmark
that is most like it, a little way towards the next most alike.
"""

import math

import numpy as np

from explorer.arrays import top_k
from explorer.projection.methods import Layout, Points
from explorer.shapes import Int

MOST_LANDMARKS = 2_000
PULLING = 6  # So many landmarks have a say in a point's place.
SOFTNESS = 0.05  # A landmark whose cosine is lower by this much pulls 1/e as hard.
FURTHEST_PULL = 0.04  # Of the map's width. Or a point between two islands would fall in the sea.
AT_ONCE = 1_000  # Points, to bound the memory.


def choose_landmarks(vectors: Points) -> Int[np.ndarray, " landmark"]:
    """Of points with the same vector, only the first."""
    spread = np.arange(0, len(vectors), math.ceil(len(vectors) / MOST_LANDMARKS))
    _, firsts = np.unique(vectors[spread], axis=0, return_index=True)
    return spread[np.sort(firsts)]


def place_by_landmarks(
    vectors: Points, landmarks: Int[np.ndarray, " landmark"], places: Layout
) -> Layout:
    """The landmarks keep their `places`, and so does any point that equals one."""
    furthest = FURTHEST_PULL * np.ptp(places, axis=0).max()
    layout = np.zeros((len(vectors), 2), dtype=np.float32)
    for start in range(0, len(vectors), AT_ONCE):
        cosines = vectors[start : start + AT_ONCE] @ vectors[landmarks].T
        nearest = top_k(cosines, PULLING)
        cosines = np.take_along_axis(cosines, nearest, axis=1)
        pulls = np.exp((cosines - cosines[:, :1]) / SOFTNESS)
        pulls[cosines[:, 0] > 1 - 1e-5, 1:] = 0
        pulls /= pulls.sum(axis=1, keepdims=True)

        home = places[nearest[:, 0]]
        ways = places[nearest] - home[:, None]
        lengths = np.linalg.norm(ways, axis=2, keepdims=True)
        ways *= np.minimum(1, furthest / np.maximum(lengths, 1e-9))
        layout[start : start + AT_ONCE] = home + (pulls[:, :, None] * ways).sum(axis=1)
    return layout
