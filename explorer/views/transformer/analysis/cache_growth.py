"""What the key-value cache holds as a text is written, and how much work it saves."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from explorer.models.generation import CachedDraw, Generating
from explorer.models.multi_head import KeyValues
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


def watch_cache(model: Generating, draws: Iterable[CachedDraw]) -> CacheGrowth:
    """Give it the draws as they are made, since an open model goes on writing into its cache."""
    runs: list[list[CachedDraw]] = []  # The draws of each filling.
    fullest = {}
    for draw in draws:
        if draw.newly_read == len(draw.context):
            runs.append([])
        runs[-1].append(draw)
        fullest[len(runs) - 1] = model.keys_and_values(draw.carried)
    fillings = [look_into(model, fullest[at], run) for at, run in enumerate(runs)]
    return CacheGrowth(
        fillings=[filling for filling, run in zip(fillings, runs, strict=True) for _ in run],
        newly_read=np.array([draw.newly_read for run in runs for draw in run]),
        in_view=np.array([len(draw.context) for run in runs for draw in run]),
    )


def look_into(model: Generating, kept: list[KeyValues], run: list[CachedDraw]) -> Filling:
    """Measure the cache that grew a token at a time, and check it against one fresh pass."""
    context = run[-1].context
    _, carried = model.read_on(context, None)
    afresh = model.keys_and_values(carried)
    pairs = [(one.keys, other.keys) for one, other in zip(kept, afresh, strict=True)]
    pairs += [(one.values, other.values) for one, other in zip(kept, afresh, strict=True)]
    return Filling(
        tokens=model.labels(context),
        first_pass=run[0].newly_read,
        key_lengths=np.linalg.norm([layer.keys for layer in kept], axis=-1).mean(axis=1),
        value_lengths=np.linalg.norm([layer.values for layer in kept], axis=-1).mean(axis=1),
        heads=kept[0].keys.shape[0],
        d_head=kept[0].keys.shape[-1],
        drift=max(float(np.abs(one - other).max()) for one, other in pairs),
        largest=max(float(np.abs(one).max()) for one, _ in pairs),
    )
