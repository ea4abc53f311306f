"""A softmax of a few scores, with the step in its middle kept."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

LARGEST_POWER = 10  # Of e. Beyond it, either way, the powers would be too long to write out.


@dataclass(frozen=True)
class WorkedSoftmax:
    powers: list[float]
    shares: list[float]
    is_shifted: bool  # Whether the largest score was first subtracted from all.


def work_out_softmax(scores: Sequence[float], temperature: float = 1.0) -> WorkedSoftmax:
    """Real code always subtracts the largest score, so that no power overflows. No share changes.

    >>> work_out_softmax([0, 0, -math.inf]).shares
    [0.5, 0.5, 0.0]
    """
    is_shifted = abs(max(scores)) / temperature > LARGEST_POWER
    shift = max(scores) if is_shifted else 0
    powers = [math.exp((score - shift) / temperature) for score in scores]
    total = sum(powers)
    shares = [power / total for power in powers]
    return WorkedSoftmax(powers, shares, is_shifted)
