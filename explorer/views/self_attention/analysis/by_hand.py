"""Attention for one query in two dimensions, small enough to check on paper."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from explorer.attention.dot_product import attend


@dataclass(frozen=True)
class WorkedAttention:
    """All but `output` have a number for each key."""

    scores: list[float]
    scaled: list[float]
    weights: list[float]
    output: list[float]


def attend_in_the_plane(
    query: Sequence[float], keys: Sequence[float], values: Sequence[float]
) -> WorkedAttention:
    """Each argument lists its points as x, y, x, y…

    >>> attend_in_the_plane([1, 1], keys=[1, 0, 0, 1], values=[4, 0, 0, 2]).output
    [2.0, 1.0]
    """
    steps = attend(_points(query), _points(keys), _points(values))
    return WorkedAttention(
        scores=steps.scores[0].tolist(),
        scaled=steps.scaled[0].tolist(),
        weights=steps.weights[0].tolist(),
        output=steps.output[0].tolist(),
    )


def _points(numbers: Sequence[float]) -> np.ndarray:
    return np.array(numbers, dtype=float).reshape(-1, 2)
