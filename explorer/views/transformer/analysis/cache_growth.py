"""What the key-value cache holds as a text is written, and how much work it saves."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from explorer.models.generation import CachedDraw, Generating
from explorer.shapes import Float, Int


@dataclass(frozen=True)
class Filling:
    """One cache, as it was when it was fullest. A full context is emptied, and another begins."""

    tokens: list[str]
    first_pass: int  # How many of them were read at once.
    key_lengths: Float[np.ndarray, "layer token"]  # The mean over a layer's heads.
    value_lengths: Float[np.ndarray, "layer token"]
    heads: int  # That have keys of their own.
    d_head: int
    drift: float  # The largest difference from the keys and values of one pass with no cache.
    largest: float  # Of all its numbers.


@dataclass(frozen=True)
class CacheGrowth:
    fillings: list[Filling]  # The one that each step used.
    newly_read: Int[np.ndarray, " step"]  # Tokens that went through the layers.
    in_view: Int[np.ndarray, " step"]  # With no cache, all of these would have.


def watch_cache(model: Generating, draws: Sequence[CachedDraw]) -> CacheGrowth:
    newly_read = np.array([draw.newly_read for draw in draws])
    in_view = np.array([len(draw.context) for draw in draws])
    fresh_starts = np.cumsum(newly_read == in_view)
    fillings = []
    for _, same_cache in groupby(range(len(draws)), key=fresh_starts.__getitem__):
        steps = list(same_cache)
        fillings += [look_into(model, draws[steps[-1]], draws[steps[0]].newly_read)] * len(steps)
    return CacheGrowth(fillings, newly_read, in_view)


def look_into(model: Generating, draw: CachedDraw, first_pass: int) -> Filling:
    """Measure the cache that grew a token at a time, and check it against one fresh pass."""
    kept = model.keys_and_values(draw.carried)
    _, carried = model.read_on(draw.context, None)
    afresh = model.keys_and_values(carried)
    pairs = [(one.keys, other.keys) for one, other in zip(kept, afresh, strict=True)]
    pairs += [(one.values, other.values) for one, other in zip(kept, afresh, strict=True)]
    count = len(draw.context)
    return Filling(
        tokens=model.labels(draw.context),
        first_pass=first_pass,
        key_lengths=np.stack([lengths_of(layer.keys, count) for layer in kept]),
        value_lengths=np.stack([lengths_of(layer.values, count) for layer in kept]),
        heads=kept[0].keys.shape[0],
        d_head=kept[0].keys.shape[-1],
        drift=max(float(np.abs(one - other).max()) for one, other in pairs),
        largest=max(float(np.abs(one).max()) for one, _ in pairs),
    )


def lengths_of(vectors: Float[np.ndarray, "head token d_head"], count: int) -> np.ndarray:
    """The tokens that a sliding window has dropped get 0."""
    lengths = np.linalg.norm(vectors, axis=-1).mean(axis=0)
    return np.pad(lengths, (count - len(lengths), 0))
