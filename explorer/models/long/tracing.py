"""From a long-context network's tiles of weights to the whole matrices of a trace."""

from collections.abc import Sequence

import numpy as np

from explorer.attention import masks, reach
from explorer.attention.trace import AttentionMap, Trace
from explorer.models.long.config import LongConfig
from explorer.models.long.network import Segment
from explorer.models.long.recurrent import CellStep
from explorer.models.multi_head import AttentionPass
from explorer.shapes import Float


def trace_segment(
    config: LongConfig, segment: Segment, ids: Sequence[int], labels: list[str], first: int
) -> Trace:
    """The segment holds the tokens from `first` on. Keys go back as far as those can see."""
    (result,) = segment.passes
    layers = [block.attention for block in result.blocks]
    tokens = labels[first:]
    maps = {"self": _map_of(config, layers, labels, first, of_memory=False)}
    if config.kind == "memory":
        special = [layers[config.special_layer]]
        maps["memory"] = _map_of(config, special, labels, first, of_memory=True)
    if segment.steps:
        maps["state"] = _state_map(segment.steps, tokens)
    return Trace(maps, list(ids[first:]), np.stack(result.stages)[:, : len(tokens)], tokens)


def _map_of(
    config: LongConfig,
    layers: Sequence[AttentionPass],
    labels: list[str],
    first: int,
    *,
    of_memory: bool,
) -> AttentionMap:
    """The weights on the window, or else those on the memory."""
    size = config.window
    back = config.memory if of_memory else size  # A tile begins so many tokens before its block.
    columns = slice(0, back) if of_memory else slice(-2 * size, None)
    tiles = np.stack([layer.weights[..., columns] for layer in layers])

    count = len(labels) - first
    earlier = min(first, back)  # The keys that come before the first query.
    seen = [layer.seen[-(earlier + tiles.shape[2]) :][: earlier + count] for layer in layers]
    lead = -(-earlier // size) * size  # Whole blocks, so that the pattern lines up.
    if of_memory:
        pattern = reach.indirect(config.kind, lead + count, size, config.memory)
    else:
        pattern = reach.direct(config.kind, lead + count, size)
    return AttentionMap(
        weights=_lay_tiles(tiles, size, back)[:, :, :count, back - earlier : back + count],
        query_tokens=labels[first:],
        key_tokens=labels[first - earlier :],
        queries=np.stack([layer.queries[:, :count] for layer in layers]),
        keys=np.stack([each.keys for each in seen]),
        values=np.stack([each.values for each in seen]),
        mask=masks.allow(pattern[lead:, lead - earlier :]),
        scaled=False,
    )


def _lay_tiles(
    tiles: Float[np.ndarray, "layer head query column"], size: int, back: int
) -> Float[np.ndarray, "layer head query key"]:
    """Each block's tile goes one block further right. Key 0 is `back` tokens before query 0."""
    layers, heads, queries, columns = tiles.shape
    whole = np.zeros((layers, heads, queries, back + queries + size), np.float32)
    for at in range(0, queries, size):
        whole[:, :, at : at + size, at : at + columns] = tiles[:, :, at : at + size]
    return whole


def _state_map(steps: Sequence[CellStep], tokens: list[str]) -> AttentionMap:
    weights = np.concatenate([step.tokens_to_state.weights for step in steps], axis=1)
    queries = np.concatenate([step.read_queries for step in steps], axis=1)
    own = steps[-1].own  # Each block meets its own state. This is the last one's.
    return AttentionMap(
        weights=weights[None, :, : len(tokens)],
        query_tokens=tokens,
        key_tokens=[f"state {number}" for number in range(len(own))],
        queries=queries[None, :, : len(tokens)],
        keys=own.keys[None],
        values=own.values[None],
        mask=np.zeros((len(tokens), len(own)), np.float32),
        scaled=False,
    )
