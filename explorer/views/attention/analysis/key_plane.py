"""The keys that one query can see, placed so that the further along it, the higher the score."""

from dataclasses import dataclass

import numpy as np

from explorer.attention import geometry
from explorer.attention.trace import AttentionMap
from explorer.shapes import Float


@dataclass(frozen=True)
class KeyPlane:
    seen: list[int]  # The positions of the keys that the query can see, the heaviest first.
    points: Float[np.ndarray, "seen 2"]
    query_length: float  # In the plane, the query is (query_length, 0).
    weights: Float[np.ndarray, " seen"]

    @property
    def scores(self) -> Float[np.ndarray, " seen"]:
        return self.points[:, 0] * self.query_length

    @property
    def furthest(self) -> int:
        """The position of the key with the best score. Only a bias can make another heavier."""
        return self.seen[int(self.scores.argmax())]


def place_in_plane(attention: AttentionMap, head: tuple[int, int], query: int) -> KeyPlane:
    vector = attention.queries[head][query]
    visible = np.flatnonzero(np.isfinite(attention.mask[query]))
    points = geometry.along_query(vector, attention.keys[head][visible])
    weights = attention.weights[head][query, visible]
    order = np.argsort(-weights, kind="stable")
    length = float(np.linalg.norm(vector))
    return KeyPlane(visible[order].tolist(), points[order], length, weights[order])
