"""One transformer layer: attention moves information between tokens, the MLP works on each alone.

As in GPT-2, and unlike the 2017 paper, the norm comes before each part and not after the sum.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from jaxtyping import Float
from torch import Tensor, nn

from explorer.models.config import TransformerConfig
from explorer.models.multi_head import AttentionPass, KeyValues, MultiHeadAttention


@dataclass(frozen=True)
class BlockPass:
    attention: AttentionPass
    cross: AttentionPass | None
    mlp: Float[Tensor, "batch position d_model"]
    output: Float[Tensor, "batch position d_model"]


class Block(nn.Module):
    def __init__(
        self,
        config: TransformerConfig,
        attention: MultiHeadAttention | None = None,
        *,
        reads_source: bool = False,
    ) -> None:
        super().__init__()
        self.attention_norm = nn.LayerNorm(config.d_model)
        self.attention = attention or MultiHeadAttention(config)
        if reads_source:
            self.cross_norm = nn.LayerNorm(config.d_model)
            self.cross = MultiHeadAttention(config)
        self.mlp_norm = nn.LayerNorm(config.d_model)
        self.mlp = nn.Sequential(
            nn.Linear(config.d_model, config.d_mlp),
            nn.GELU(),
            nn.Linear(config.d_mlp, config.d_model),
        )

    def forward(
        self,
        x: Float[Tensor, "batch position d_model"],
        mask: Float[Tensor, "... query key"] | None = None,
        *,
        bias: Float[Tensor, "... query key"] | None = None,
        carried: KeyValues | None = None,
        source: Float[Tensor, "batch key d_model"] | None = None,
        heads_off: Sequence[int] = (),
        residual: bool = True,
        fused: bool = False,
    ) -> BlockPass:
        """`residual=False` is an experiment: attention's output then replaces the stream."""
        normed = self.attention_norm(x)
        attention = self.attention(
            normed, mask, bias=bias, carried=carried, heads_off=heads_off, fused=fused
        )
        x = x + attention.output if residual else attention.output
        cross = None
        if source is not None:
            cross = self.cross(self.cross_norm(x), source=source, fused=fused)
            x = x + cross.output
        mlp = self.mlp(self.mlp_norm(x))
        return BlockPass(attention, cross, mlp, x + mlp)
