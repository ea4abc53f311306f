"""What one forward pass did, as plain arrays. Pages draw from this, whatever the model."""

from dataclasses import dataclass

import numpy as np

from explorer.drawable import Drawable
from explorer.shapes import Float

ROUNDING = 1e-5  # Passes of different lengths add their numbers in different orders.


@dataclass(frozen=True, repr=False)
class AttentionMap(Drawable):
    """One kind of attention, in every layer and head. Tokens are known by position, not label.

    Of a model that gives only its weights, the queries, keys and values have a d_head of 0.
    """

    drawn_by = "show_attention"

    weights: Float[np.ndarray, "layer head query key"]
    query_tokens: list[str]
    key_tokens: list[str]
    queries: Float[np.ndarray, "layer head query d_head"]
    keys: Float[np.ndarray, "layer head key d_head"]
    values: Float[np.ndarray, "layer head key d_head"]
    mask: Float[np.ndarray, "query key"]
    scaled: bool = True  # Whether scores are divided by √d_head. T5's are not.
    bias: Float[np.ndarray, "head query key"] | None = None  # Added in every layer, as in T5.
    # Bahdanau's scores are no dot product, so they cannot be worked out from the rest.
    additive_scores: Float[np.ndarray, "layer head query key"] | None = None
    cap: float | None = None  # Gemma 2 keeps its scaled scores within ±cap, as cap · tanh(s / cap).

    def __repr__(self) -> str:
        return "AttentionMap({} layers, {} heads, {} queries, {} keys)".format(*self.weights.shape)


@dataclass(frozen=True, repr=False)
class Trace(Drawable):
    """In a translator, all but `maps` is about the output side."""

    drawn_by = "show_attention"

    maps: dict[str, AttentionMap]
    token_ids: list[int]
    # The stream as it enters the first layer, then as it leaves each layer.
    residual: Float[np.ndarray, "stage position d_model"]
    tokens: list[str]

    def __repr__(self) -> str:
        return f"Trace({len(self.tokens)} tokens, maps={self.maps})"


@dataclass(frozen=True)
class Prediction:
    """What a model expected at one position, and what came."""

    guesses: list[tuple[str, float]]
    actual: str | None  # None after the last token
    loss: float | None  # -ln P(actual)
