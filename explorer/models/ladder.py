"""From averaging to attention, one idea at a time, on what an encoder's first layer is given."""

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from jaxtyping import Float
from torch import Tensor

from explorer.attention.dot_product import Steps, attend
from explorer.models.stack_model import StackModel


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
def climb(model: StackModel, ids: Sequence[int], layer: int = 0) -> Ladder:
    block = model.network.get_submodule(f"blocks.{layer}")
    stream = torch.from_numpy(model.trace_ids(ids).residual[layer])
    x, attention = block.get_submodule("attention_norm")(stream), block.get_submodule("attention")
    mean = attend(torch.zeros_like(x), x, x)  # With nothing to ask, every score is the same.
    similarity = attend(
        x / x.norm(dim=-1, keepdim=True), x / x.norm(dim=-1, keepdim=True), x, scale=False
    )

    done = attention(x[None])
    parts = done.queries[0], done.seen.keys[0], done.seen.values[0]
    unscaled, scaled = attend(*parts, scale=False), attend(*parts)
    joined = torch.cat(list(scaled.output), dim=-1)
    return Ladder(x, parts[0], mean, similarity, unscaled, scaled, joined, done.output[0])
