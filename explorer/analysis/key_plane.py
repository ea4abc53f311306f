"""Which key each query picks in a plane, and which it picks in all of the head's dimensions."""

from dataclasses import dataclass

import numpy as np

from explorer.attention import geometry
from explorer.attention.geometry import Flat
from explorer.attention.trace import AttentionMap


@dataclass(frozen=True)
class KeyChoice:
    ranked: list[int]  # The keys that the query can see, the heaviest first.
    hidden: list[int]
    furthest: int  # The visible key that lies furthest along the query, in the plane.


@dataclass(frozen=True)
class KeyPlane:
    flat: Flat
    choices: list[KeyChoice]  # For each query.


def place_in_plane(attention: AttentionMap, head: tuple[int, int]) -> KeyPlane:
    flat = geometry.flatten(attention.queries[head], attention.keys[head])
    choices = []
    for query, point in enumerate(flat.queries):
        is_seen = np.isfinite(attention.mask[query])
        by_weight = np.argsort(-attention.weights[head][query]).tolist()
        ranked = [key for key in by_weight if is_seen[key]]
        furthest = ranked[int((flat.keys[ranked] @ point).argmax())]
        choices.append(KeyChoice(ranked, np.flatnonzero(~is_seen).tolist(), furthest))
    return KeyPlane(flat, choices)
