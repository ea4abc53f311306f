"""Numbers that say what a head does (after Olsson et al. 2022)."""

import numpy as np
from jaxtyping import Float

Weights = Float[np.ndarray, "layer head query key"]
Scores = Float[np.ndarray, "layer head"]


def previous_token(weights: Weights) -> Scores:
    """The mean weight on the token just before. Position 1 is left out: that is the first token."""
    query = np.arange(2, weights.shape[-1])
    return weights[..., query, query - 1].mean(axis=-1)


def induction(weights: Weights, period: int) -> Scores:
    """On a start token and then `period` tokens twice over: A B ... A looks at B.

    The mean weight that the second copy puts on the token after its own first occurrence.
    """
    query = np.arange(1 + period, 1 + 2 * period)
    return weights[..., query, query - period + 1].mean(axis=-1)


def best_head(scores: Scores) -> tuple[int, int]:
    layer, head = np.unravel_index(scores.argmax(), scores.shape)
    return int(layer), int(head)


def habits(weights: Weights) -> dict[str, Scores]:
    """Each head's mean weight on three fixed places, from the first query where they differ."""
    query = np.arange(2, weights.shape[-1])
    return {
        "the previous token": previous_token(weights),
        "the first token": weights[..., query, 0].mean(axis=-1),
        "the token itself": weights[..., query, query].mean(axis=-1),
    }
