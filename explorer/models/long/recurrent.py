"""The block-recurrent cell (Hutchins et al. 2022): a layer with a state that outlives the window.

Vertically, tokens attend to their window and to the state. Horizontally, the state attends to
itself and to the block's tokens, and a gate makes the next state. The two directions share one
set of keys and values from the tokens and one from the state, and have four sets of queries.
"""

from dataclasses import dataclass

import torch
from jaxtyping import Float
from torch import Tensor, nn
from torch.nn.functional import normalize

from explorer.attention.dot_product import Steps, attend
from explorer.models.block import Block, BlockPass
from explorer.models.long.config import LongConfig
from explorer.models.long.gates import UPDATES, State
from explorer.models.long.window import WindowAttention
from explorer.models.multi_head import KeyValues


@dataclass(frozen=True)
class WithState(KeyValues):
    state: State


@dataclass(frozen=True)
class CellStep:
    """What the cell did with one block."""

    own: KeyValues  # The state's, from before the block.
    read_queries: Float[Tensor, "batch head query d_head"]
    tokens_to_state: Steps
    state_to_state: Steps
    state_to_tokens: Steps
    kept: State
    before: State
    after: State


@dataclass(frozen=True)
class RecurrentPass(BlockPass):
    steps: list[CellStep]


class Queries(nn.Module):
    """One set of queries: of length 1, times a learned scale for each head."""

    def __init__(self, config: LongConfig) -> None:
        super().__init__()
        self.linear = nn.Linear(config.d_model, config.d_model, bias=False)
        self.log_scale = nn.Parameter(torch.full((config.heads, 1, 1), config.d_head**0.5).log())

    def forward(self, x: Tensor) -> Float[Tensor, "batch head query d_head"]:
        heads = self.linear(x).unflatten(-1, (len(self.log_scale), -1)).transpose(1, 2)
        return normalize(heads, dim=-1) * self.log_scale.exp()


class Cell(nn.Module):
    def __init__(self, config: LongConfig) -> None:
        super().__init__()
        self.heads = config.heads
        self.first_state_table = nn.Parameter(0.1 * torch.randn(config.states, config.d_model))
        # Without ids the vectors would all ask the same questions, and become the same.
        self.id_table = nn.Parameter(torch.randn(config.states, config.d_model))
        self.norm = nn.LayerNorm(config.d_model)
        self.to_keys = nn.Linear(config.d_model, config.d_model, bias=False)
        self.to_values = nn.Linear(config.d_model, config.d_model, bias=False)
        self.tokens_ask_state, self.state_asks_itself, self.state_asks_tokens = (
            Queries(config) for _ in range(3)
        )
        self.update = UPDATES[config.update](config)

    def first_state(self, batch: int) -> State:
        return self.first_state_table.expand(batch, -1, -1)

    def named(self, state: State) -> State:
        return self.norm(state) + self.id_table

    def forward(
        self, state: State, x: Float[Tensor, "batch query d_model"], tokens: KeyValues
    ) -> CellStep:
        """One block. Its tokens read the state from before it, so none can see its own future."""
        named = self.named(state)
        keys, values = (
            part(named).unflatten(-1, (self.heads, -1)).transpose(1, 2)
            for part in (self.to_keys, self.to_values)
        )
        own, asking = KeyValues(normalize(keys, dim=-1), values), self.tokens_ask_state(x)
        up = attend(asking, own.keys, own.values, scale=False)

        itself = attend(self.state_asks_itself(named), own.keys, own.values, scale=False)
        across = attend(self.state_asks_tokens(named), tokens.keys, tokens.values, scale=False)
        read = torch.cat([itself.output, across.output], dim=1).transpose(1, 2).flatten(2)
        after, kept = self.update(state, read)
        return CellStep(own, asking, up, itself, across, kept, state, after)


class RecurrentBlock(Block):
    def __init__(self, config: LongConfig) -> None:
        super().__init__(config, WindowAttention(config))
        self.window, self.cell = config.window, Cell(config)
        # Concatenating two attentions and projecting is the same as adding two projections.
        self.from_state = nn.Linear(config.d_model, config.d_model, bias=False)

    def forward(  # type: ignore[override]  # It has no use for a mask or a source.
        self,
        x: Float[Tensor, "batch position d_model"],
        mask: None = None,
        *,
        carried: WithState | None = None,
        heads_off: tuple[int, ...] = (),
        residual: bool = True,
        **_unused: object,
    ) -> RecurrentPass:
        normed = self.attention_norm(x)
        near = self.attention(normed, carried=carried, heads_off=heads_off)
        tokens = near.seen[-x.shape[1] :]
        state, steps = carried.state if carried else self.cell.first_state(len(x)), []
        for first in range(0, x.shape[1], self.window):
            block = slice(first, first + self.window)
            steps.append(self.cell(state, normed[:, block], tokens[block]))
            state = steps[-1].after

        recalled = torch.cat([step.tokens_to_state.output for step in steps], dim=-2)
        x = x * residual + near.output + self.from_state(self.attention.join(recalled))
        mlp = self.mlp(self.mlp_norm(x))
        return RecurrentPass(near, None, mlp, x + mlp, steps)
