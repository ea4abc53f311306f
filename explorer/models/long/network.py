"""Stacks of the long-context layers, which read a text in segments and carry on between them."""

from dataclasses import dataclass

import numpy as np

from explorer.models.block import BlockPass, mlp
from explorer.models.changes import UNCHANGED, Changes
from explorer.models.long.config import LongConfig
from explorer.models.long.gates import State
from explorer.models.long.memory import add_memory
from explorer.models.long.recurrent import (
    CellStep,
    cell_blueprint,
    first_state,
    name_state,
    run_cell,
)
from explorer.models.long.window import (
    attend_in_window,
    keys_and_values,
    scaled_queries,
    window_blueprint,
)
from explorer.models.multi_head import (
    AttentionPass,
    KeyValues,
    Stream,
    join_heads,
    multi_head_attention,
)
from explorer.models.transformer import Ids, TransformerPass, embed, transformer_blueprint
from explorer.models.weights import Start, Weights, linear_blueprint
from explorer.operations import layer_norm, library_of, linear


@dataclass(frozen=True)
class Carry:
    """All that one segment hands to the next."""

    seen: list[KeyValues]  # The last few of each layer. At the start of a text there are none.
    state: State | None


@dataclass(frozen=True)
class Segment:
    output: Stream
    passes: list[TransformerPass]  # Padded to whole blocks. With feedback, one for each block.
    steps: list[CellStep]  # One for each block, if the model has a state.
    carry: Carry | None  # None if the segment stops inside a block, where no other can follow.


def read_segment(
    weights: Weights,
    config: LongConfig,
    ids: Ids,
    carry: Carry | None = None,
    changes: Changes = UNCHANGED,
) -> Segment:
    """Every layer reads all the blocks at once.

    With feedback, every layer also reads the state. The whole stack then takes a block at a time.
    """
    length = ids.shape[-1]
    filler = -length % config.window  # It comes last, so no real token sees it.
    padded = np.pad(ids, [(0, 0)] * (ids.ndim - 1) + [(0, filler)])
    pieces = padded.shape[-1] // config.window if config.feedback else 1
    carry = carry or Carry([], starting_state(weights, config, ids.shape[:-1]))

    passes, steps = [], []
    for piece in np.split(padded, pieces, axis=-1):
        result, new_steps = _run_stack(weights, config, piece, carry, changes)
        passes.append(result)
        steps += new_steps
        kept = [seen[-_needed_later(config, layer) :] for layer, seen in enumerate(result.seen)]
        carry = Carry(kept, steps[-1].after if steps else None)

    outputs = [each.output for each in passes]
    output = library_of(outputs[0]).concat(outputs, axis=-2)[..., :length, :]
    return Segment(output, passes, steps, None if filler else carry)


def starting_state(weights: Weights, config: LongConfig, batch: tuple[int, ...]) -> State | None:
    if config.kind != "recurrent":
        return None
    return first_state(weights.blocks[config.special_layer].cell, batch)


def _run_stack(
    weights: Weights, config: LongConfig, ids: Ids, carry: Carry, changes: Changes
) -> tuple[TransformerPass, list[CellStep]]:
    x = words = embed(weights.token_table, ids)
    blocks, steps = [], []
    for layer in range(config.layers):
        block, cell_steps = long_block(weights, config, layer, x, carry, changes)
        blocks.append(block)
        steps += cell_steps
        x = block.output
    return TransformerPass(words, words, blocks), steps


def long_block(
    stack: Weights, config: LongConfig, layer: int, x: Stream, carry: Carry, changes: Changes
) -> tuple[BlockPass, list[CellStep]]:
    """A transformer's block whose attention has a window. One layer may also have the state."""
    weights = stack.blocks[layer]
    normed = layer_norm(weights.attention_norm, x)
    near = long_attention(weights.attention, config, layer, normed, carry, changes)
    x = near.output if changes.in_layer(layer).attention_replaces else x + near.output

    cross, steps = None, []
    if config.has("recurrent", layer):
        own_tokens = near.seen[-x.shape[-2] :]
        steps = run_cell(weights.cell, config, carry.state, normed, own_tokens)
        recalled = library_of(x).concat([step.tokens_to_state.output for step in steps], axis=-2)
        # Concatenating two attentions and projecting is the same as adding two projections.
        x = x + linear(weights.from_state, join_heads(recalled))
    elif config.feedback:  # The others read the state as a translator's decoder reads its source.
        state = name_state(stack.blocks[config.special_layer].cell, carry.state)
        normed = layer_norm(weights.cross_norm, x)
        cross = multi_head_attention(weights.cross, config, normed, source=state)
        x = x + cross.output

    thought = mlp(weights.mlp, layer_norm(weights.mlp_norm, x))
    return BlockPass(near, cross, thought, x + thought.output), steps


def long_attention(
    weights: Weights, config: LongConfig, layer: int, x: Stream, carry: Carry, changes: Changes
) -> AttentionPass:
    queries = scaled_queries(weights.to_queries, weights.log_scale, x)
    seen = keys_and_values(weights, x, config.heads)
    if carry.seen:
        seen = carry.seen[layer] + seen

    fetch = attend_in_window(weights, config, queries, seen)
    if config.has("memory", layer):
        fetch = add_memory(weights, config, queries, seen, near=fetch)

    edit_heads = changes.in_layer(layer).edit_heads
    fetched = edit_heads(fetch.output) if edit_heads else fetch.output
    output = linear(weights.to_output, join_heads(fetched))
    return AttentionPass(x, queries, seen, fetch.weights, fetched, output)


def _needed_later(config: LongConfig, layer: int) -> int:
    """How many of a layer's keys and values the next segment can see."""
    return max(config.memory, config.window) if config.has("memory", layer) else config.window


def long_blueprint(config: LongConfig) -> Weights:
    blueprint = transformer_blueprint(config, reads_source=config.feedback)
    for layer, block in enumerate(blueprint.blocks):
        block.attention = window_blueprint(config)
        if config.has("memory", layer):
            block.attention.gate = Start((config.heads, 1, 1))
        if config.has("recurrent", layer):
            block.cell = cell_blueprint(config)
            block.from_state = linear_blueprint(config.d_model, config.d_model, bias=False)
            if config.feedback:
                del block.cross_norm, block.cross
    return blueprint
