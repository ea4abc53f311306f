"""A stack of blocks between a token table and the same table read backwards.

Only the mask makes it a decoder (causal) or an encoder (bidirectional).
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import torch
from jaxtyping import Float, Int
from torch import Tensor, nn

from explorer.attention.positions import sinusoidal
from explorer.models.block import Block, BlockPass
from explorer.models.changes import UNCHANGED, Changes
from explorer.models.config import TransformerConfig
from explorer.models.multi_head import KeyValues


@dataclass(frozen=True)
class TransformerPass:
    embedded: Float[Tensor, "batch position d_model"]
    blocks: list[BlockPass]

    @property
    def output(self) -> Float[Tensor, "batch position d_model"]:
        return self.blocks[-1].output

    @property
    def seen(self) -> list[KeyValues]:
        return [block.attention.seen for block in self.blocks]


class Transformer(nn.Module):
    position_table: Tensor

    def __init__(self, config: TransformerConfig, *, reads_source: bool = False) -> None:
        super().__init__()
        self.config = config
        self.token_table = nn.Embedding(config.vocab, config.d_model)
        self.blocks = nn.ModuleList(
            self.make_block(layer, reads_source) for layer in range(config.layers)
        )
        self.final_norm = nn.LayerNorm(config.d_model)
        if config.positions == "learned":
            # Random rows, about as large as the waves that they stand in for.
            self.position_table = nn.Parameter(0.5 * torch.randn(config.context, config.d_model))
        else:
            waves = torch.from_numpy(sinusoidal(config.context, config.d_model)).float()
            self.register_buffer("position_table", waves, persistent=False)
        # The table also scores the next token. At torch's default of 1 the first logits are huge.
        nn.init.normal_(self.token_table.weight, std=0.02)

    def make_block(self, layer: int, reads_source: bool) -> Block:
        return Block(self.config, reads_source=reads_source)

    def embed(
        self, ids: Int[Tensor, "*batch position"]
    ) -> Float[Tensor, "*batch position d_model"]:
        """The words' vectors, scaled up so that the position waves do not drown them."""
        return self.token_table(ids) * math.sqrt(self.config.d_model)

    def forward(
        self,
        ids: Int[Tensor, "batch position"],
        mask: Float[Tensor, "... query key"] | None = None,
        *,
        carried: Sequence[KeyValues] | None = None,
        source: Float[Tensor, "batch key d_model"] | None = None,
        changes: Changes = UNCHANGED,
        fused: bool = False,
    ) -> TransformerPass:
        x = self.embed(ids)
        if self.config.positions in ("sinusoidal", "learned") and not changes.positions_off:
            first = len(carried[0]) if carried else 0
            x = x + self.position_table[first : first + ids.shape[-1]]
        embedded, passes = x, []
        for layer, block in enumerate(self.blocks):
            result = block(
                x,
                mask,
                carried=carried[layer] if carried else None,
                source=source,
                heads_off=changes.heads_off_in(layer),
                residual=changes.residual_off != layer,
                fused=fused,
            )
            passes.append(result)
            x = result.output
        return TransformerPass(embedded, passes)

    def logits(self, x: Float[Tensor, "... d_model"]) -> Float[Tensor, "... vocab"]:
        """Score every token of the vocabulary. It is large, so it is computed on request."""
        return self.final_norm(x) @ self.token_table.weight.T
