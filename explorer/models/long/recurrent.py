"""The block-recurrent cell (Hutchins et al. 2022): a layer with a state that outlives the window.

Vertically, tokens attend to their window and to the state. Horizontally, the state attends to
itself and to the block's tokens, and a gate makes the next state. The two directions share one
set of keys and values from the tokens and one from the state, and have four sets of queries.
"""

from dataclasses import dataclass

from explorer.attention.dot_product import Steps, attend
from explorer.models.long.config import LongConfig
from explorer.models.long.gates import UPDATES, State, update_blueprint
from explorer.models.long.window import keys_and_values, scale_blueprint, scaled_queries
from explorer.models.multi_head import ByHead, KeyValues, Stream, join_heads
from explorer.models.weights import Start, Weights, linear_blueprint, norm_blueprint
from explorer.operations import layer_norm, library_of


@dataclass(frozen=True)
class CellStep:
    """What the cell did with one block."""

    own: KeyValues  # The state's, from before the block.
    read_queries: ByHead
    tokens_to_state: Steps
    state_to_tokens: Steps
    kept: State
    before: State
    after: State


def cell_step(
    cell: Weights, config: LongConfig, state: State, x: Stream, tokens: KeyValues
) -> CellStep:
    """One block. Its tokens read the state from before it, so none can see its own future."""
    named = name_state(cell, state)
    own = keys_and_values(cell, named, config.heads)
    asking = _queries(cell.tokens_ask_state, x)
    up = attend(asking, own.keys, own.values, scale=False)

    itself = attend(_queries(cell.state_asks_itself, named), own.keys, own.values, scale=False)
    across = attend(
        _queries(cell.state_asks_tokens, named), tokens.keys, tokens.values, scale=False
    )
    read = join_heads(library_of(x).concat([itself.output, across.output], axis=-3))
    after, kept = UPDATES[config.update](cell.update, config, state, read)
    return CellStep(own, asking, up, across, kept, state, after)


def run_cell(
    cell: Weights, config: LongConfig, state: State, x: Stream, tokens: KeyValues
) -> list[CellStep]:
    """Each block in turn, which gets the state that the one before left."""
    steps = []
    for first in range(0, x.shape[-2], config.window):
        block = slice(first, first + config.window)
        steps.append(cell_step(cell, config, state, x[..., block, :], tokens[block]))
        state = steps[-1].after
    return steps


def first_state(cell: Weights, batch: tuple[int, ...]) -> State:
    table = cell.first_state_table
    return library_of(table).broadcast_to(table, (*batch, *table.shape))


def name_state(cell: Weights, state: State) -> State:
    """Without ids, the state's vectors would all ask the same questions, and become the same."""
    return layer_norm(cell.norm, state) + cell.id_table


def _queries(asker: Weights, x: Stream) -> ByHead:
    return scaled_queries(asker.linear, asker.log_scale, x)


def cell_blueprint(config: LongConfig) -> Weights:
    matrix = linear_blueprint(config.d_model, config.d_model, bias=False)
    asker = Weights(linear=matrix, log_scale=scale_blueprint(config))
    return Weights(
        first_state_table=Start((config.states, config.d_model), spread=0.1),
        id_table=Start((config.states, config.d_model), spread=1),
        norm=norm_blueprint(config.d_model),
        to_keys=matrix,
        to_values=matrix,
        tokens_ask_state=asker,
        state_asks_itself=asker,
        state_asks_tokens=asker,
        update=update_blueprint(config),
    )
