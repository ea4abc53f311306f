"""One transformer layer: attention moves information between tokens, the MLP works on each alone.

As in GPT-2, and unlike the 2017 paper, the norm comes before each part and not after the sum.
"""

from dataclasses import dataclass

from jaxtyping import Float
from torch import Tensor, nn

from explorer.models.config import TransformerConfig
from explorer.models.multi_head import AttentionPass, KeyValues, MultiHeadAttention


@dataclass(frozen=True)
class BlockPass:
    attention: AttentionPass
    mlp: Float[Tensor, "batch position d_model"]
    output: Float[Tensor, "batch position d_model"]


class Block(nn.Module):
    def __init__(self, config: TransformerConfig) -> None:
        super().__init__()
        self.attention_norm = nn.LayerNorm(config.d_model)
        self.attention = MultiHeadAttention(config)
        self.mlp_norm = nn.LayerNorm(config.d_model)
        self.mlp = nn.Sequential(
            nn.Linear(config.d_model, config.d_mlp),
            nn.GELU(),
            nn.Linear(config.d_mlp, config.d_model),
        )

    def forward(
        self,
        x: Float[Tensor, "batch position d_model"],
        mask: Float[Tensor, "... query key"],
        *,
        bias: Float[Tensor, "... query key"] | None = None,
        carried: KeyValues | None = None,
        fused: bool = False,
    ) -> BlockPass:
        normed = self.attention_norm(x)
        attention = self.attention(normed, mask, bias=bias, carried=carried, fused=fused)
        x = x + attention.output
        mlp = self.mlp(self.mlp_norm(x))
        return BlockPass(attention, mlp, x + mlp)
