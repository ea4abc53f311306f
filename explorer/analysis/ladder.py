"""From averaging to attention, one idea at a time, on what one layer of an encoder is given."""

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from jaxtyping import Float
from torch import Tensor

from explorer.attention.dot_product import Steps, attend
from explorer.errors import InputError
from explorer.models.encoder import Encoder
from explorer.models.interface import Model


@dataclass(frozen=True)
class Ladder:
    inputs: Float[Tensor, "position d_model"]
    queries: Float[Tensor, "head position d_head"]
    mean: Steps
    similarity: Steps
    unscaled: Steps  # This and the next have every head.
    scaled: Steps
    joined: Float[Tensor, "position d_model"]
    projected: Float[Tensor, "position d_model"]


@torch.no_grad()
def build_ladder(model: Model, ids: Sequence[int], layer: int = 0) -> Ladder:
    """Four ways to mix the same vectors. The last is the layer's own attention."""
    if not isinstance(model, Encoder):
        raise InputError("These steps have no mask, so they need a bundled encoder.")
    block = model.network.get_submodule(f"blocks.{layer}")
    stream = torch.from_numpy(model.trace_ids(ids).residual[layer])
    x = block.get_submodule("attention_norm")(stream)

    mean = attend(torch.zeros_like(x), x, x)  # With nothing to ask, every score is the same.
    directions = x / x.norm(dim=-1, keepdim=True)
    similarity = attend(directions, directions, x, scale=False)

    own = block.get_submodule("attention")(x[None])
    queries, keys, values = own.queries[0], own.seen.keys[0], own.seen.values[0]
    unscaled = attend(queries, keys, values, scale=False)
    scaled = attend(queries, keys, values)
    joined = torch.cat(list(scaled.output), dim=-1)
    return Ladder(x, queries, mean, similarity, unscaled, scaled, joined, projected=own.output[0])
