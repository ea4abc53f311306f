"""What the cheaper output layers touch, and how wrong a gradient from a sample of words is."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from explorer.analysis.word_reading import as_counted, as_word_model
from explorer.counts.ngram_counts import START
from explorer.models import sampled_gradients
from explorer.models.interface import Model
from explorer.models.output_layers import (
    OBJECTIVES,
    FullSoftmax,
    Hierarchical,
    ShortList,
    output_layer,
)
from explorer.models.sampled_gradients import Distribution
from explorer.shapes import Int

SAMPLE_SIZES = (1, 3, 10, 30, 100, 300, 1000)
TRIALS = 150
UNIFORM = "Uniform"


@dataclass(frozen=True)
class TouchedRows:
    rows: list[int]  # Different ones, in order.
    repeats: int  # Draws that fell on a row that was already touched.
    table_size: int
    own_row: int | None  # The one that stands for the word. A tree has none.
    words_left: list[int]  # In a tree, the words still possible after each question.


@dataclass(frozen=True)
class SamplingErrors:
    normalised: bool
    by_proposal: dict[str, dict[int, sampled_gradients.Error]]  # And then by the sample's size.

    def steadiest(self, size: int) -> str:
        """The proposal with the least variance."""
        return min(self.by_proposal, key=lambda name: self.by_proposal[name][size].variance)


def token_counts(ngram: Model) -> Int[np.ndarray, " vocab"]:
    """How often each token of the training text was there to be predicted."""
    counts = as_counted(ngram).ngrams.counts
    never_predicted = np.array(counts.words) == START
    return np.where(never_predicted, 1, counts.levels[0].counts)


def build_layers(ngram: Model) -> dict[str, FullSoftmax]:
    """One for each objective. Which rows they touch does not depend on any weights."""
    counts = token_counts(ngram)
    return {name: output_layer(name, counts) for name in OBJECTIVES}


def find_touched_rows(
    layers: Mapping[str, FullSoftmax], target: int, seed: int
) -> dict[str, TouchedRows]:
    """The output rows that one step of training on `target` reads and moves, by objective."""
    found = {}
    for name, layer in layers.items():
        touched = layer.touched(target, np.random.default_rng(seed))
        found[name] = TouchedRows(
            rows=sorted(set(touched)),
            repeats=len(touched) - len(set(touched)),
            table_size=layer.rows,
            own_row=_own_row(layer, target),
            words_left=words_left(layer, target) if isinstance(layer, Hierarchical) else [],
        )
    return found


def words_left(tree: Hierarchical, target: int) -> list[int]:
    """After each question on the way to `target`, how many words have had the same answers."""
    questions = np.count_nonzero(tree.signs[target])
    agrees = tree.signs[:, :questions] == tree.signs[target, :questions]
    return agrees.cumprod(axis=1).sum(axis=0).tolist()


def _own_row(layer: FullSoftmax, target: int) -> int | None:
    if isinstance(layer, Hierarchical):
        return None
    if isinstance(layer, ShortList):
        return min(target, layer.size)
    return target


def measure_sampling(
    network: Model, ngram: Model, ids: Sequence[int], *, normalise: bool
) -> SamplingErrors:
    """Estimate the network's gradient after `ids`, with words drawn from each of four proposals."""
    p = _next_word(network, ids)
    counts = token_counts(ngram).clip(1)
    proposals = {
        UNIFORM: np.ones(len(p)),
        "By count": counts,
        "By count^0.75": counts**0.75,
        "The trigram model": _next_word(ngram, ids) + 1e-9,  # Every word must have some chance.
    }
    errors: dict[str, dict[int, sampled_gradients.Error]] = {}
    for name, weights in proposals.items():
        q = weights / weights.sum()
        errors[name] = {}
        for size in SAMPLE_SIZES:
            error = sampled_gradients.measure(p, q, size, normalise=normalise, trials=TRIALS)
            if not normalise:
                error = replace(error, variance=exact_variance(p, q, size))
            errors[name][size] = error
    return SamplingErrors(normalise, errors)


def exact_variance(p: Distribution, q: Distribution, size: int) -> float:
    """With exact weights there is a formula, and trials would mislead.

    Most of the variance comes from rare draws of a likely word, which every trial may miss.
    """
    return float((p**2 / q - p**2).sum() / size)


def _next_word(model: Model, ids: Sequence[int]) -> Distribution:
    return np.exp(as_word_model(model).next_word(ids).astype(np.float64))
