"""A neural n-gram model (Bengio et al. 2003): look up a few words, join them, and predict."""

from dataclasses import dataclass

import numpy as np

from explorer.models.weights import Weights, linear_blueprint, table_blueprint
from explorer.operations import Array, library_of, linear, look_up
from explorer.shapes import Float, Int

Contexts = Int[np.ndarray, "*batch position"]


@dataclass(frozen=True)
class FeedforwardConfig:
    vocab: int = 2000
    context: int = 8
    d_model: int = 128
    d_hidden: int = 512


@dataclass(frozen=True)
class ContextPass:
    embedded: Float[Array, "*batch position d_model"]
    hidden: Float[Array, "*batch d_hidden"]


def read_context(body: Weights, contexts: Contexts, *, sparse: bool = False) -> ContextPass:
    """All but the output layer, for which `output_layers.py` has several choices."""
    embedded = look_up(body.token_table.weight, contexts, sparse=sparse)
    xp = library_of(embedded)
    joined = xp.reshape(embedded, (*contexts.shape[:-1], -1))
    return ContextPass(embedded, xp.tanh(linear(body.to_hidden, joined)))


def feedforward(weights: Weights, contexts: Contexts) -> Float[Array, "*batch vocab"]:
    """A score for every word that might come next."""
    return linear(weights.output_table, read_context(weights.body, contexts).hidden)


def feedforward_blueprint(config: FeedforwardConfig) -> Weights:
    body = Weights(
        token_table=table_blueprint(config.vocab, config.d_model, spread=0.1),
        to_hidden=linear_blueprint(config.context * config.d_model, config.d_hidden),
    )
    return Weights(body=body, output_table=linear_blueprint(config.d_hidden, config.vocab))
