"""Telling attention weights, which are shares of a whole, from other numbers of the same shape."""

import numpy as np

ROUNDING = 0.02  # A row in half precision may miss a sum of 1 by this much.
HIDING = -9_000  # A score below this stands for −∞, as −10,000 and −10⁹ often do.


def are_shares(numbers: np.ndarray) -> bool:
    """Whether each can be read as a part of its row's attention. A part of a row may be missing.

    >>> are_shares(np.array([[0.2, 0.5]])), are_shares(np.array([[0.9, 0.5]]))
    (True, False)
    """
    return not (numbers < 0).any() and not (numbers.sum(axis=-1) > 1 + ROUNDING).any()


def is_softmaxed(numbers: np.ndarray) -> bool:
    """Whether these are whole rows of weights. Padding's rows may be zeros or NaN."""
    if numbers.ndim < 2 or (numbers < 0).any():
        return False
    sums = numbers.sum(axis=-1)
    sums = sums[sums > 0]
    return bool(sums.size and (abs(sums - 1) <= ROUNDING).all())


def is_looked_at(numbers: np.ndarray) -> np.ndarray:
    """For each query and key, whether any head gives it a weight, or a score that is not hidden."""
    is_open = (numbers != 0) & (numbers > HIDING)
    return np.asarray(is_open.any(axis=tuple(range(numbers.ndim - 2))))
