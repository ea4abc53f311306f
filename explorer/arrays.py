"""Small jobs on NumPy arrays, and numbers from any other library as one."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from explorer.errors import InputError


def as_array(numbers: Any, what: str) -> np.ndarray:  # noqa: ANN401
    """As float32. A torch tensor may be on a GPU, in half precision, or in need of gradients."""
    if isinstance(numbers, list | tuple) and _holds_tensors(numbers):
        numbers = [as_array(row, what) for row in numbers]
    elif hasattr(numbers, "toarray"):  # A sparse matrix, such as scikit-learn's counts.
        numbers = numbers.toarray()
    elif hasattr(numbers, "detach"):
        numbers = numbers.detach().cpu().float().numpy()
    try:
        return np.asarray(numbers, dtype=np.float32)
    except (TypeError, ValueError) as error:
        raise InputError(
            f"Give {what} as an array of numbers whose rows are equally long. This "
            f"{type(numbers).__name__} cannot be read as one."
        ) from error


def _holds_tensors(numbers: object) -> bool:
    if isinstance(numbers, list | tuple):
        return bool(numbers) and _holds_tensors(numbers[0])
    return hasattr(numbers, "detach")


def top_k(scores: np.ndarray, k: int) -> np.ndarray:
    """The places of the k highest scores of each row, highest first, without sorting the rest.

    >>> top_k(np.array([0.2, 0.7, 0.1]), 2).tolist()
    [1, 0]
    """
    k = min(k, scores.shape[-1])
    best = np.sort(np.argpartition(-scores, max(k - 1, 0), axis=-1)[..., :k])
    order = np.argsort(-np.take_along_axis(scores, best, axis=-1), axis=-1, kind="stable")
    return np.take_along_axis(best, order, axis=-1)


def leading_signs(directions: np.ndarray) -> np.ndarray:
    """For each column, the sign of its largest number. Times that, a direction points one way.

    >>> leading_signs(np.array([[1, -3], [2, 1]])).tolist()
    [1, -1]
    """
    largest_rows = np.abs(directions).argmax(axis=0)
    return np.sign(directions[largest_rows, np.arange(directions.shape[1])])


def padded(rows: Sequence[Sequence[int]], filler: int = 0) -> np.ndarray:
    """
    >>> padded([[1, 2], [3]], filler=9).tolist()
    [[1, 2], [3, 9]]
    """
    longest = max(map(len, rows))
    return np.array([[*row, *[filler] * (longest - len(row))] for row in rows])
