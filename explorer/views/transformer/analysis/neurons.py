"""Inside one MLP: which neurons fire for a token.

A neuron multiplies the token's vector with its own weights, adds its bias, and passes the sum
through GELU, which is nearly zero below zero. It then writes a vector of its own, that many times.
"""

from dataclasses import dataclass

import numpy as np

from explorer.models.interface import Model
from explorer.operations import gelu
from explorer.shapes import Float
from explorer.views.transformer.analysis.journey import Sublayer, Vector


@dataclass(frozen=True)
class Neurons:
    inputs: Vector  # The normalised stream.
    weights: Float[np.ndarray, "d_mlp d_model"]
    biases: Float[np.ndarray, " d_mlp"]
    sums: Float[np.ndarray, " d_mlp"]
    activations: Float[np.ndarray, " d_mlp"]

    @property
    def firing(self) -> int:
        return int((self.activations > 0).sum())

    @property
    def strongest_first(self) -> list[int]:
        return np.argsort(-self.activations).tolist()


def open_mlp(model: Model, part: Sublayer, position: int) -> Neurons:
    neurons = model.layer_parts(part.layer).neurons
    assert neurons
    inputs = part.normed[position]
    sums = neurons.weight @ inputs + neurons.bias
    return Neurons(inputs, neurons.weight, neurons.bias, sums, activations=gelu(sums))
