"""Inside one MLP: which neurons fire for a token.

A neuron multiplies the token's vector with its own weights, adds its bias, and passes the sum
through GELU, which is nearly zero below zero. It then writes a vector of its own, that many times.
"""

from dataclasses import dataclass

import numpy as np
import torch
from jaxtyping import Float

from explorer.analysis.journey import Part, Vector, stack_of
from explorer.models.interface import Model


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


@torch.no_grad()
def open_mlp(model: Model, part: Part, position: int) -> Neurons:
    widen, gelu, _narrow = stack_of(model).get_submodule(f"blocks.{part.layer}.mlp").children()
    inputs = torch.from_numpy(part.normed[position])
    sums = widen(inputs)
    activations = gelu(sums)
    return Neurons(
        inputs=inputs.numpy(),
        weights=widen.get_parameter("weight").detach().numpy(),
        biases=widen.get_parameter("bias").detach().numpy(),
        sums=sums.numpy(),
        activations=activations.numpy(),
    )
