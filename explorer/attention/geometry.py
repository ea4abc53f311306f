"""A head's queries and keys in one plane, chosen to keep their dot products."""

from dataclasses import dataclass

import numpy as np
from jaxtyping import Float


@dataclass(frozen=True)
class Flat:
    queries: Float[np.ndarray, "query 2"]
    keys: Float[np.ndarray, "key 2"]
    kept: float  # The share of the scores' variation that the plane reproduces.


def flatten(
    queries: Float[np.ndarray, "query d_head"], keys: Float[np.ndarray, "key d_head"]
) -> Flat:
    """The best two dimensions for the scores, by SVD.

    Moving all keys by one vector changes no weight, so they are centred first.
    """
    scores = queries.astype(float) @ (keys - keys.mean(axis=0)).T
    left, sizes, right = np.linalg.svd(np.pad(scores, (0, 1)), full_matrices=False)
    share = np.sqrt(sizes[:2])
    kept = (sizes[:2] ** 2).sum() / (sizes**2).sum() if sizes[0] > 0 else 1.0
    return Flat(left[:-1, :2] * share, right.T[:-1, :2] * share, float(kept))
