"""The panel that works out one head's attention, token by token and stage by stage."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from jaxtyping import Float

from explorer.figures.attention import Guesses, weight_table
from explorer.figures.panels import Panel, Rows
from explorer.figures.safe import Html

STAGES = ("scores", "scale", "mask", "softmax", "sum")


@dataclass(frozen=True)
class Working(Panel):
    params = ("token", "stage")

    tokens: Sequence[str]
    scores: Float[np.ndarray, "query key"]
    scaled: Float[np.ndarray, "query key"]
    mask: Float[np.ndarray, "query key"]
    masked: Float[np.ndarray, "query key"]
    weights: Float[np.ndarray, "query key"]
    values: Float[np.ndarray, "key d_head"]
    output: Float[np.ndarray, "query d_head"]
    predictions: Sequence[Guesses]
    notices: Sequence[Sequence[Html]]  # For each token, a sentence for each of `STAGES`.

    def table(self) -> Rows:
        weights = np.where(np.isinf(self.mask), np.nan, self.weights)
        return weight_table(self.tokens, self.tokens, weights)
