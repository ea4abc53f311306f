"""The gated recurrent unit (Cho et al. 2014), which reads a text one vector at a time.

As in torch, the reset gate is applied after the state's matrix, and not before it.
"""

from collections.abc import Iterable

from explorer.models.weights import Start, Weights
from explorer.operations import Array, library_of, linear, sigmoid
from explorer.shapes import Float

State = Float[Array, "*batch d_state"]


def gru_step(weights: Weights, x: Float[Array, "*batch d_in"], state: State) -> State:
    """The next state keeps a share of each old number, and fills the rest with news."""
    xp = library_of(x)
    input_reset, input_keep, input_news = _thirds(linear(weights.from_input, x))
    state_reset, state_keep, state_news = _thirds(linear(weights.from_state, state))
    reset = sigmoid(input_reset + state_reset)  # How much of the old state shapes the news.
    keep = sigmoid(input_keep + state_keep)
    news = xp.tanh(input_news + reset * state_news)
    return keep * state + (1 - keep) * news


def gru_states(weights: Weights, inputs: Iterable[Float[Array, "*batch d_in"]]) -> list[State]:
    """The state after each input, from a first state of zeros."""
    state = library_of(weights.from_state.weight).zeros_like(weights.from_state.weight[0])
    states = []
    for x in inputs:
        state = gru_step(weights, x, state)
        states.append(state)
    return states


def _thirds(x: Array) -> tuple[State, State, State]:
    """One product serves both gates and the news."""
    xp = library_of(x)
    return tuple(xp.moveaxis(xp.reshape(x, (*x.shape[:-1], 3, -1)), -2, 0))


def gru_blueprint(d_in: int, d_state: int) -> Weights:
    def start(*shape: int) -> Start:
        return Start(shape, spread=d_state**-0.5, is_uniform=True)

    return Weights(
        from_input=Weights(weight=start(3 * d_state, d_in), bias=start(3 * d_state)),
        from_state=Weights(weight=start(3 * d_state, d_state), bias=start(3 * d_state)),
    )
