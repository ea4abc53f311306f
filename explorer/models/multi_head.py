"""Multi-head attention: several small attentions side by side, joined and projected.

Nothing is stored on the module during a pass, because all visitors share one model.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from jaxtyping import Float
from torch import Tensor, nn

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
        mask: Float[Tensor, "... query key"],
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
        queries = self._split(self.to_queries(x))
        keys = self._split(self.to_keys(x if source is None else source))
        values = self._split(self.to_values(x if source is None else source))
        if self.config.positions == "rotary" and source is None:
            first_position = len(carried) if carried else 0
            queries, keys = rotate(queries, first_position), rotate(keys, first_position)
        if carried:
            keys = torch.cat([carried.keys, keys], dim=-2)
            values = torch.cat([carried.values, values], dim=-2)
        if bias is not None:
            mask = mask + bias

        if fused:
            weights = None
            mixed = nn.functional.scaled_dot_product_attention(queries, keys, values, mask)
        else:
            steps = attend(queries, keys, values, mask)
            weights, mixed = steps.weights, steps.output
        if heads_off:
            mixed = mixed.index_fill(1, torch.tensor(heads_off), 0)
        joined = mixed.transpose(1, 2).flatten(2)
        return AttentionPass(queries, KeyValues(keys, values), weights, self.to_output(joined))

    def _split(
        self, x: Float[Tensor, "batch position d_model"]
    ) -> Float[Tensor, "batch head position d_head"]:
        return x.unflatten(-1, (self.config.heads, self.config.d_head)).transpose(1, 2)
