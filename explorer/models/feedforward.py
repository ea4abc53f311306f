"""A neural n-gram model (Bengio et al. 2003): look up a few words, join them, and predict."""

from dataclasses import dataclass

import torch
from jaxtyping import Float, Int
from torch import Tensor, nn


@dataclass(frozen=True)
class FeedforwardConfig:
    vocab: int = 2000
    context: int = 8
    d_model: int = 128
    d_hidden: int = 512


@dataclass(frozen=True)
class FeedforwardPass:
    embedded: Float[Tensor, "batch position d_model"]
    hidden: Float[Tensor, "batch d_hidden"]


class Body(nn.Module):
    """All but the output layer, for which `output_layers.py` has several choices."""

    def __init__(self, config: FeedforwardConfig, *, sparse: bool = False) -> None:
        super().__init__()
        self.token_table = nn.Embedding(config.vocab, config.d_model, sparse=sparse)
        self.to_hidden = nn.Linear(config.context * config.d_model, config.d_hidden)
        nn.init.normal_(self.token_table.weight, std=0.1)

    def forward(self, contexts: Int[Tensor, "batch position"]) -> FeedforwardPass:
        embedded = self.token_table(contexts)
        return FeedforwardPass(embedded, torch.tanh(self.to_hidden(embedded.flatten(1))))


class Feedforward(nn.Module):
    def __init__(self, config: FeedforwardConfig) -> None:
        super().__init__()
        self.config, self.body = config, Body(config)
        self.output_table = nn.Linear(config.d_hidden, config.vocab)

    def forward(self, contexts: Int[Tensor, "batch position"]) -> Float[Tensor, "batch vocab"]:
        return self.output_table(self.body(contexts).hidden)
