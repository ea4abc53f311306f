"""A model's learned parts, in one form for every architecture, for experiments to work with."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from explorer.models.multi_head import split_heads
from explorer.models.weights import Weights
from explorer.operations import NORM_EPSILON, gelu
from explorer.shapes import Float

Vector = Float[np.ndarray, " d_model"]
Vectors = Float[np.ndarray, "... d_model"]
Scores = Float[np.ndarray, " vocab"]


@dataclass(frozen=True)
class Norm:
    gain: Vector
    bias: Vector
    epsilon: float = NORM_EPSILON
    centres: bool = True  # A layer norm takes the mean away first. An RMS norm does not.

    @classmethod
    def of(cls, weights: Weights) -> "Norm":
        return cls(weights.weight, weights.bias)

    def centre(self, x: Vectors) -> Vectors:
        return x - x.mean(axis=-1, keepdims=True) if self.centres else x

    def factors(self, x: Vectors) -> Vectors:
        """What each number of this vector is multiplied by, once it is centred."""
        mean_square = np.square(self.centre(x)).mean(axis=-1, keepdims=True)
        return self.gain / np.sqrt(mean_square + self.epsilon)

    def __call__(self, x: Vectors) -> Vectors:
        return self.centre(x) * self.factors(x) + self.bias


@dataclass(frozen=True)
class HeadMatrices:
    """As a textbook writes them: a row of X is multiplied from the right."""

    w_q: Float[np.ndarray, "head d_model d_head"]
    w_k: Float[np.ndarray, "head d_model d_head"]
    w_v: Float[np.ndarray, "head d_model d_head"]
    w_o: Float[np.ndarray, "d_model d_model"]

    @classmethod
    def of(cls, attention: Weights, heads: int) -> "HeadMatrices":
        """Each matrix is stored transposed, with the heads' matrices side by side."""
        return cls(
            w_q=split_heads(attention.to_queries.weight.T, heads),
            w_k=split_heads(attention.to_keys.weight.T, heads),
            w_v=split_heads(attention.to_values.weight.T, heads),
            w_o=attention.to_output.weight.T,
        )


@dataclass(frozen=True)
class Matrix:
    weight: Float[np.ndarray, "d_out d_in"]
    bias: Float[np.ndarray, " d_out"]


@dataclass(frozen=True)
class LayerParts:
    attention: HeadMatrices
    attention_norm: Norm | None = None
    rotates: bool = False  # Whether its queries and keys are turned by their positions.
    cross: HeadMatrices | None = None
    neurons: Matrix | None = None  # The MLP's first matrix.


@dataclass(frozen=True, kw_only=True)
class Readout:
    """The way from the last layer to the logits, in the order of the fields."""

    transform: Matrix | None = None  # In BERT's family, with an activation after it.
    activation: Callable[[Vector], Vector] = gelu
    norm: Norm | None = None
    rows: Float[np.ndarray, "vocab d_model"]
    gains: Callable[[Scores], Scores] = np.ones_like  # By how much each row's score is multiplied.
    biases: Scores | float = 0.0
