"""How a block-recurrent state takes in what it has read. Gates stand where residuals would.

They start small and half open. Badly initialised gates learn to ignore the state.
The news is what a gate mixes into the state. Only the `single` cell passes it through a tanh.
"""

import math

from explorer.models.long.config import LongConfig
from explorer.models.weights import Start, Weights, linear_blueprint, norm_blueprint
from explorer.operations import Array, gelu, layer_norm, library_of, linear, sigmoid
from explorer.shapes import Float

State = Float[Array, "*batch state d_model"]
Gated = tuple[State, State]  # The new state, and the share of each old number that was kept.


def fixed_gate(weights: Weights, state: State, _read: Array, news: State) -> Gated:
    """A moving average, whose rates are learned but do not depend on the text."""
    keep = library_of(state).broadcast_to(sigmoid(weights.bias), state.shape)
    return keep * state + (1 - keep) * news, keep


def lstm_gate(weights: Weights, state: State, read: Array, news: State) -> Gated:
    """What was read decides how much to forget, and how much to let in."""
    keep = sigmoid(linear(weights.to_keep, read) + 1)
    admit = sigmoid(linear(weights.to_admit, read) - 1)
    return keep * state + admit * news, keep


GATES = {"fixed": fixed_gate, "lstm": lstm_gate}


def skip_update(weights: Weights, config: LongConfig, state: State, read: Array) -> Gated:
    """The gated projection alone."""
    news = linear(weights.gate.to_news, read)
    return GATES[config.gate](weights.gate, state, read, news)


def single_update(weights: Weights, config: LongConfig, state: State, read: Array) -> Gated:
    """A gated MLP alone, ending in tanh."""
    inner = gelu(linear(weights.to_inner, read))
    news = library_of(read).tanh(linear(weights.gate.to_news, inner))
    return GATES[config.gate](weights.gate, state, inner, news)


def dual_update(weights: Weights, config: LongConfig, state: State, read: Array) -> Gated:
    """The gated projection, and then a gated MLP on its result."""
    state, kept = skip_update(weights.projection, config, state, read)
    inner = gelu(linear(weights.mlp.to_inner, layer_norm(weights.norm, state)))
    state, kept_again = skip_update(weights.mlp, config, state, inner)
    return state, kept * kept_again


UPDATES = {"skip": skip_update, "single": single_update, "dual": dual_update}


def update_blueprint(config: LongConfig) -> Weights:
    d_read = 2 * config.d_model
    projection = Weights(gate=_gate_blueprint(config, d_read))
    if config.update == "skip":
        return projection
    if config.update == "single":
        return _mlp_blueprint(config, d_read)
    mlp = _mlp_blueprint(config, config.d_model)
    return Weights(projection=projection, mlp=mlp, norm=norm_blueprint(config.d_model))


def _mlp_blueprint(config: LongConfig, d_in: int) -> Weights:
    to_inner = linear_blueprint(d_in, config.d_mlp)
    return Weights(to_inner=to_inner, gate=_gate_blueprint(config, config.d_mlp))


def _gate_blueprint(config: LongConfig, d_in: int) -> Weights:
    bias = Start((config.d_model,), spread=0.1)
    small = Weights(weight=Start((config.d_model, d_in), spread=math.sqrt(0.1 / d_in)), bias=bias)
    if config.gate == "fixed":
        return Weights(to_news=small, bias=bias)
    return Weights(to_news=small, to_keep=small, to_admit=small)
