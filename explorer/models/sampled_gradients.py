"""How wrong importance sampling's estimate of the softmax gradient is.

The loss's gradient with respect to the scores is p − onehot(target). Only p is costly, and only p
is estimated: from k words drawn from a proposal q.
"""

from dataclasses import dataclass

import numpy as np

from explorer.shapes import Float

Distribution = Float[np.ndarray, " vocab"]


@dataclass(frozen=True)
class Error:
    bias: float  # How far the mean estimate lies from the exact gradient.
    variance: float  # The mean squared distance of one estimate from that mean.


def estimate(
    p: Distribution, q: Distribution, drawn: np.ndarray, *, normalise: bool = True
) -> np.ndarray:
    """A weight for each drawn word. Exact weights, p / (kq), need p, and so the full softmax.

    Normalising them to sum to 1 needs only exp(score) / q, at the price of a bias.
    """
    weights = p[drawn] / q[drawn]
    return weights / (weights.sum(axis=-1, keepdims=True) if normalise else drawn.shape[-1])


def measure(
    p: Distribution, q: Distribution, k: int, *, normalise: bool = True, trials: int = 300
) -> Error:
    rng = np.random.default_rng(k)
    drawn = np.searchsorted(np.cumsum(q)[:-1], rng.random((trials, k)))
    cells = drawn + len(p) * np.arange(trials)[:, None]
    weights = estimate(p, q, drawn, normalise=normalise)
    estimates = np.bincount(cells.ravel(), weights.ravel(), trials * len(p)).reshape(trials, -1)
    variance = float(estimates.var(axis=0, ddof=1).sum())
    # A mean of few trials is itself off by chance, by variance / trials. That is no bias.
    return Error(
        max(float(((estimates.mean(axis=0) - p) ** 2).sum()) - variance / trials, 0) ** 0.5,
        variance,
    )
