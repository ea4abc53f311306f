"""A softmax of a few scores, with the step in its middle kept."""

import math
from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class WorkedSoftmax:
    powers: list[float]
    shares: list[float]


def work_out_softmax(scores: Sequence[float], divisor: float = 1.0) -> WorkedSoftmax:
    """For small scores. Real code first subtracts the largest, so that no power overflows.

    >>> work_out_softmax([0, 0, -math.inf]).shares
    [0.5, 0.5, 0.0]
    """
    powers = [math.exp(score / divisor) for score in scores]
    total = sum(powers)
    shares = [power / total for power in powers]
    return WorkedSoftmax(powers, shares)
