"""Numbers from any library as a NumPy array, without importing that library."""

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
