"""Multi-head attention: several small attentions side by side, joined and projected.

Nothing is stored on the module during a pass, because all visitors share one model.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from jaxtyping import Float
from torch import Tensor, nn
from torch.nn.functional import scaled_dot_product_attention

from explorer.attention.dot_product import attend
from explorer.attention.rotary import rotate
from explorer.models.config import TransformerConfig


@dataclass(frozen=True)
class KeyValues:
    """What later tokens need to know of earlier ones."""

    keys: Float[Tensor, "batch head key d_head"]
    values: Float[Tensor, "batch head key d_head"]

    def __len__(self) -> int:
        return self.keys.shape[-2]

    def __add__(self, later: "KeyValues") -> "KeyValues":
        keys = torch.cat([self.keys, later.keys], dim=-2)
        return KeyValues(keys, torch.cat([self.values, later.values], dim=-2))

    def __getitem__(self, positions: slice) -> "KeyValues":
        return KeyValues(self.keys[..., positions, :], self.values[..., positions, :])


@dataclass(frozen=True)
class AttentionPass:
    queries: Float[Tensor, "batch head query d_head"]
    seen: KeyValues
    weights: Float[Tensor, "batch head query key"] | None  # The fused kernel keeps none.
    output: Float[Tensor, "batch query d_model"]


class MultiHeadAttention(nn.Module):
    def __init__(self, config: TransformerConfig) -> None:
        super().__init__()
        self.config = config
        self.to_queries = nn.Linear(config.d_model, config.d_model, bias=False)
        self.to_keys = nn.Linear(config.d_model, config.d_model, bias=False)
        self.to_values = nn.Linear(config.d_model, config.d_model, bias=False)
        self.to_output = nn.Linear(config.d_model, config.d_model, bias=False)

    def forward(
        self,
        x: Float[Tensor, "batch query d_model"],
        mask: Float[Tensor, "... query key"] | None = None,
        *,
        bias: Float[Tensor, "... query key"] | None = None,
        carried: KeyValues | None = None,
        source: Float[Tensor, "batch key d_model"] | None = None,
        heads_off: Sequence[int] = (),
        fused: bool = False,
    ) -> AttentionPass:
        """Let `x` attend to the `carried` tokens before it and to itself, or else to a `source`.

        `bias` is added to the scaled scores, as ALiBi and T5 do. `fused` gives the same output
        sooner, through torch's kernel, for training.
        """
        queries, seen = self.project(x, x if source is None else source)
        if self.config.positions == "rotary" and source is None:
            first_position = len(carried) if carried else 0
            queries = rotate(queries, first_position)
            seen = KeyValues(rotate(seen.keys, first_position), seen.values)
        if carried:
            seen = carried + seen
        if bias is not None:
            mask = bias if mask is None else mask + bias
        weights, mixed = self.mix(queries, seen, mask, fused)
        if heads_off:
            mixed = mixed.index_fill(1, torch.tensor(heads_off), 0)
        return AttentionPass(queries, seen, weights, self.to_output(self.join(mixed)))

    def project(self, asking: Tensor, answering: Tensor) -> tuple[Tensor, KeyValues]:
        keys, values = self.split(self.to_keys(answering)), self.split(self.to_values(answering))
        return self.split(self.to_queries(asking)), KeyValues(keys, values)

    def mix(
        self, queries: Tensor, seen: KeyValues, mask: Tensor | None, fused: bool
    ) -> tuple[Tensor | None, Tensor]:
        """The weights, and each head's weighted sum of values."""
        if fused:
            return None, scaled_dot_product_attention(queries, seen.keys, seen.values, mask)
        steps = attend(queries, seen.keys, seen.values, mask)
        return steps.weights, steps.output

    def split(
        self, x: Float[Tensor, "batch position d_model"]
    ) -> Float[Tensor, "batch head position d_head"]:
        return x.unflatten(-1, (self.config.heads, self.config.d_head)).transpose(1, 2)

    def join(
        self, x: Float[Tensor, "batch head position d_head"]
    ) -> Float[Tensor, "batch position d_model"]:
        return x.transpose(1, 2).flatten(2)
