"""What one forward pass did, as plain arrays. Pages draw from this, whatever the model."""

from dataclasses import dataclass

import numpy as np
from jaxtyping import Float


@dataclass(frozen=True)
class AttentionMap:
    """One kind of attention, in every layer and head. Tokens are known by position, not label."""

    weights: Float[np.ndarray, "layer head query key"]
    query_tokens: list[str]
    key_tokens: list[str]
    queries: Float[np.ndarray, "layer head query d_head"]
    keys: Float[np.ndarray, "layer head key d_head"]
    values: Float[np.ndarray, "layer head key d_head"]
    mask: Float[np.ndarray, "query key"]


@dataclass(frozen=True)
class Trace:
    maps: dict[str, AttentionMap]
    token_ids: list[int]
    # The stream as it enters the first layer, then as it leaves each layer.
    residual: Float[np.ndarray, "stage position d_model"]


@dataclass(frozen=True)
class Prediction:
    """What a decoder expected after one position, and what came."""

    guesses: list[tuple[str, float]]
    actual: str | None  # None after the last token
    loss: float | None  # -ln P(actual)
