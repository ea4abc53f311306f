"""How a block-recurrent state takes in what it has read. Gates stand where residuals would.

They start small and half open. Badly initialised gates learn to ignore the state.
The news is what a gate mixes into the state. Only the `single` cell passes it through a tanh.
"""

import math

import torch
from jaxtyping import Float
from torch import Tensor, nn

from explorer.models.long.config import LongConfig

State = Float[Tensor, "batch state d_model"]
Gated = tuple[State, State]  # The new state, and the share of each old number that was kept.


def _linear(d_in: int, d_out: int) -> nn.Linear:
    layer = nn.Linear(d_in, d_out)
    nn.init.normal_(layer.weight, std=math.sqrt(0.1 / d_in))
    nn.init.normal_(layer.bias, std=0.1)
    return layer


class FixedGate(nn.Module):
    """A moving average, whose rates are learned but do not depend on the text."""

    def __init__(self, d_in: int, d_model: int, *, tanh: bool = False) -> None:
        super().__init__()
        self.squash = nn.Tanh() if tanh else nn.Identity()
        self.to_news = _linear(d_in, d_model)
        self.bias = nn.Parameter(0.1 * torch.randn(d_model))

    def forward(self, state: State, read: Tensor) -> Gated:
        keep = self.bias.sigmoid()
        news = self.squash(self.to_news(read))
        return keep * state + (1 - keep) * news, keep.expand_as(state)


class LstmGate(nn.Module):
    """What was read decides how much to forget, and how much to let in."""

    def __init__(self, d_in: int, d_model: int, *, tanh: bool = False) -> None:
        super().__init__()
        self.squash = nn.Tanh() if tanh else nn.Identity()
        self.to_news, self.to_keep, self.to_admit = (_linear(d_in, d_model) for _ in range(3))

    def forward(self, state: State, read: Tensor) -> Gated:
        keep, admit = (self.to_keep(read) + 1).sigmoid(), (self.to_admit(read) - 1).sigmoid()
        news = self.squash(self.to_news(read))
        return keep * state + admit * news, keep


GATES = {"fixed": FixedGate, "lstm": LstmGate}


class Skip(nn.Module):
    """The gated projection alone."""

    def __init__(self, config: LongConfig) -> None:
        super().__init__()
        self.gate = GATES[config.gate](2 * config.d_model, config.d_model)

    def forward(self, state: State, read: Tensor) -> Gated:
        return self.gate(state, read)


class GatedMlp(nn.Module):
    """An MLP whose last layer makes the gate's news."""

    def __init__(self, config: LongConfig, d_in: int, *, tanh: bool) -> None:
        super().__init__()
        self.widen = nn.Sequential(nn.Linear(d_in, config.d_mlp), nn.GELU())
        self.gate = GATES[config.gate](config.d_mlp, config.d_model, tanh=tanh)

    def forward(self, state: State, read: Tensor) -> Gated:
        return self.gate(state, self.widen(read))


class Single(GatedMlp):
    """The gated MLP alone, ending in tanh."""

    def __init__(self, config: LongConfig) -> None:
        super().__init__(config, 2 * config.d_model, tanh=True)


class Dual(nn.Module):
    """The gated projection, and then a gated MLP on its result."""

    def __init__(self, config: LongConfig) -> None:
        super().__init__()
        self.projection = Skip(config)
        self.mlp = GatedMlp(config, config.d_model, tanh=False)
        self.norm = nn.LayerNorm(config.d_model)

    def forward(self, state: State, read: Tensor) -> Gated:
        state, kept = self.projection(state, read)
        state, kept_again = self.mlp(state, self.norm(state))
        return state, kept * kept_again


UPDATES = {"skip": Skip, "single": Single, "dual": Dual}
