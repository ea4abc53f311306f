"""Attention over a sliding window, in tiles, and Transformer-XL's cached segment.

The text is cut into blocks of W tokens. A block's W queries meet a *tile* of 2W keys: the previous
block's and its own. So time and memory grow with the length, not with its square. Unlike meliad's,
the window here includes the token itself. Transformer-XL (Dai et al. 2019) is given the same
learned bias by distance as the others, in place of its own relative encoding.
"""

import math
from dataclasses import dataclass

import numpy as np

from explorer.attention import masks
from explorer.attention.dot_product import attend
from explorer.models.long.config import LongConfig
from explorer.models.multi_head import ByHead, KeyValues, Stream, attention_blueprint, split_heads
from explorer.models.weights import Start, Weights
from explorer.operations import Array, library_of, like, linear, no_gradient, unit_rows
from explorer.shapes import Float, Int

BUCKETS = 32

Blocked = Float[Array, "*batch head block row width"]


@dataclass(frozen=True)
class Fetch:
    """Where each query looked, and the weighted sum of values that it got."""

    weights: Float[Array, "*batch head query key"]
    output: ByHead


def scaled_queries(matrix: Weights, log_scale: Float[Array, "head 1 1"], x: Stream) -> ByHead:
    """Queries of length 1, times a scale that each head learns."""
    queries = split_heads(linear(matrix, x), heads=len(log_scale))
    return unit_rows(queries) * library_of(x).exp(log_scale)


def keys_and_values(weights: Weights, x: Stream, heads: int) -> KeyValues:
    """The keys have length 1 too."""
    keys = split_heads(linear(weights.to_keys, x), heads)
    values = split_heads(linear(weights.to_values, x), heads)
    return KeyValues(unit_rows(keys), values)


def attend_in_window(
    weights: Weights, config: LongConfig, queries: ByHead, seen: KeyValues
) -> Fetch:
    """A query's weights are over its tile: the previous block, and then its own."""
    window, length = config.window, queries.shape[-2]
    places = places_before(len(seen), length, window, count=window)
    keys = _tiles(config, seen.keys, places)
    values = _tiles(config, seen.values, places)

    distance = np.arange(window, 2 * window)[:, None] - np.arange(2 * window)
    # In Transformer-XL a block is a segment, which sees all of the one before.
    reach = 2 * window if config.kind == "xl" else window
    exists = np.pad(places >= 0, [(0, 0), (0, window)], constant_values=True)
    mask = masks.allow(exists[:, None] & (distance >= 0) & (distance < reach))
    added = distance_bias(weights, distance, 2 * window)[:, None] + like(queries, mask)

    steps = attend(in_blocks(queries, window), keys, values, added, scale=False)
    return Fetch(end_to_end(steps.weights), end_to_end(steps.output))


def _tiles(config: LongConfig, x: ByHead, places: Int[np.ndarray, "block row"]) -> Blocked:
    previous = rows_at(x, places)
    if config.kind == "xl":
        previous = no_gradient(previous)  # A cache passes information, not gradient.
    own = in_blocks(x[..., -places.size :, :], config.window)
    return library_of(x).concat([previous, own], axis=-2)


def distance_bias(
    weights: Weights, distance: Int[np.ndarray, "query key"], longest: int
) -> Float[Array, "head query key"]:
    buckets = like(weights.bias_table, bucket(distance.clip(0, longest - 1), longest))
    # The factor lets the table move as fast as the scores that it competes with.
    return 8 * weights.bias_table[:, buckets]


def bucket(distance: Int[np.ndarray, "..."], longest: int) -> Int[np.ndarray, "..."]:
    """T5's buckets: one for each short distance, and ever wider ones for the long.

    >>> bucket(np.array([0, 15, 16, 17, 127]), 128).tolist()
    [0, 15, 16, 16, 31]
    """
    exact = BUCKETS // 2
    far = np.log(distance.clip(min=exact) / exact) / math.log(max(longest / exact, 2))
    return np.where(distance < exact, distance, exact + (far * exact).astype(int))


def places_before(seen: int, length: int, window: int, count: int) -> Int[np.ndarray, "block row"]:
    """For each block of the last `length` tokens seen, the places of the `count` before it.

    A place below 0 lies before the text began.

    >>> places_before(4, 4, window=2, count=2).tolist()
    [[-2, -1], [0, 1]]
    """
    return np.arange(seen - length, seen, window)[:, None] + np.arange(-count, 0)


def rows_at(x: ByHead, places: Int[np.ndarray, "block row"]) -> Blocked:
    """A place below 0 gets the first row, which a mask must then hide."""
    rows = library_of(x).take(x, like(x, places.clip(min=0).ravel()), axis=x.ndim - 2)
    return in_blocks(rows, places.shape[1])


def in_blocks(x: Float[Array, "*batch row width"], size: int) -> Blocked:
    return library_of(x).reshape(x, (*x.shape[:-2], -1, size, x.shape[-1]))


def end_to_end(x: Blocked) -> Float[Array, "*batch row width"]:
    return library_of(x).reshape(x, (*x.shape[:-3], -1, x.shape[-1]))


def scale_blueprint(config: LongConfig) -> Start:
    return Start((config.heads, 1, 1), mean=math.log(config.d_head) / 2)


def window_blueprint(config: LongConfig) -> Weights:
    blueprint = attention_blueprint(config.d_model)
    blueprint.log_scale = scale_blueprint(config)
    blueprint.bias_table = Start((config.heads, BUCKETS))
    return blueprint
