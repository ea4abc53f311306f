"""Switching heads off: how the guesses change, and whether a large weight has a large effect."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from explorer.arrays import top_k
from explorer.attention.head_scores import Scores, best_head
from explorer.attention.trace import Trace
from explorer.models import probes
from explorer.models.interface import Model
from explorer.shapes import Float

Head = tuple[int, int]  # Its layer, and its number in that layer.
MOST_GUESSES = 8
CLEAR_GAP = 0.04  # A smaller difference between two shares shows nothing.


@dataclass(frozen=True)
class GuessChange:
    tokens: list[str]  # The likeliest with every head on, and then the likeliest without some.
    before: Float[np.ndarray, " token"]
    after: Float[np.ndarray, " token"]
    moved: float  # The share of all the probability that went to other tokens.


@dataclass(frozen=True)
class Contrast:
    idle: Head  # Much weight for its effect.
    busy: Head  # Much effect for its weight.


def largest_weights(trace: Trace, position: int) -> Scores:
    """Each head's largest weight in one row, the first token aside."""
    attention = trace.maps.get("self") or trace.maps["decoder"]
    return attention.weights[:, :, position, 1:].max(axis=-1, initial=0)


def measure_effects(
    model: Model, ids: Sequence[int], position: int, *, shape: Sequence[int], layers: Sequence[int]
) -> Scores:
    """The effect of each head in `layers`, in a grid of the model's `shape`. The rest are NaN."""
    effects = np.full(shape, np.nan)
    heads = [(layer, head) for layer in layers for head in range(shape[1])]
    for head, effect in zip(heads, probes.effects(model, ids, position, heads), strict=True):
        effects[head] = effect
    return effects


def compare_guesses(
    model: Model, ids: Sequence[int], trace: Trace, position: int, off: Sequence[Head]
) -> GuessChange:
    """`trace` is the pass over `ids` with every head on."""
    before = np.exp(model.log_probabilities(trace, position))
    after = probes.prediction_without(model, ids, position, off) if off else before
    likeliest = [*top_k(before, 4).tolist(), *top_k(after, 5).tolist()]
    tokens = list(dict.fromkeys(likeliest))[:MOST_GUESSES]
    return GuessChange(
        tokens=[model.label(token) for token in tokens],
        before=before[tokens],
        after=after[tokens],
        moved=float(np.abs(after - before).sum()) / 2,
    )


def find_contrast(weights: Scores, effects: Scores) -> Contrast | None:
    """Two measured heads, of which one has clearly more weight and the other clearly more effect.

    They are those whose weight and effect differ most, either way. None if they show no such thing.
    """
    idle = best_head(np.nan_to_num(weights - effects, nan=-np.inf))
    busy = best_head(np.nan_to_num(effects - weights, nan=-np.inf))
    if weights[idle] - weights[busy] >= CLEAR_GAP and effects[busy] - effects[idle] >= CLEAR_GAP:
        return Contrast(idle, busy)
    return None


def most_effective(effects: Scores) -> Head:
    return best_head(np.nan_to_num(effects, nan=-np.inf))
