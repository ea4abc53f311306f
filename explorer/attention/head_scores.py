"""Numbers that say what a head does (after Olsson et al. 2022)."""

from collections.abc import Mapping

import numpy as np

from explorer.shapes import Float

Weights = Float[np.ndarray, "layer head query key"]
Scores = Float[np.ndarray, "layer head"]

KINDS = {
    "previous": "previous token",
    "first": "first token",
    "duplicate": "duplicate token",
    "induction": "induction",
    "diffuse": "diffuse",
}
THRESHOLDS = {"previous": 0.4, "first": 0.5, "duplicate": 0.3, "induction": 0.3, "diffuse": 0.6}
# Only weights on the same text can be compared. Habits on repeated text come first, because on a
# text with nothing to copy, an induction head rests on the first token.
PRECEDENCE = (("duplicate", "induction"), ("previous", "first"), ("diffuse",))


def previous_token(weights: Weights) -> Scores:
    """The mean weight on the token just before. Position 1 is left out: that is the first token."""
    query = np.arange(2, weights.shape[-1])
    return weights[..., query, query - 1].mean(axis=-1)


def first_token(weights: Weights) -> Scores:
    return weights[..., 2:, 0].mean(axis=-1)


def duplicate_token(weights: Weights, period: int, first: int = 1) -> Scores:
    """On `period` tokens twice over, from position `first`: A ... A looks at the earlier A."""
    query = np.arange(first + period, first + 2 * period)
    return weights[..., query, query - period].mean(axis=-1)


def induction(weights: Weights, period: int, first: int = 1) -> Scores:
    """On the same text: A B ... A looks at B, the token after its own first occurrence."""
    query = np.arange(first + period, first + 2 * period)
    return weights[..., query, query - period + 1].mean(axis=-1)


def diffuseness(weights: Weights) -> Scores:
    """The share of its visible keys that a query spreads its weight over, by e to the entropy."""
    rows = weights[..., 2:, :]
    entropy = -(rows * np.log(rows.clip(min=1e-30))).sum(axis=-1)
    visible = (rows > 0).any(axis=(0, 1)).sum(axis=-1)
    return (np.exp(entropy) / visible).mean(axis=-1)


def label(scores: Mapping[str, float]) -> str:
    """The most specific habit that passes its threshold.

    >>> label({"previous": 0, "first": 0.96, "duplicate": 0.07, "induction": 0.82, "diffuse": 0.09})
    'induction'
    """
    for rivals in PRECEDENCE:
        if passed := [kind for kind in rivals if scores[kind] >= THRESHOLDS[kind]]:
            return KINDS[max(passed, key=scores.__getitem__)]
    return "mixed"


def best_head(scores: Scores) -> tuple[int, int]:
    layer, head = np.unravel_index(scores.argmax(), scores.shape)
    return int(layer), int(head)


def habits(weights: Weights) -> dict[str, Scores]:
    """Each head's mean weight on three fixed places, from the first query where they differ."""
    query = np.arange(2, weights.shape[-1])
    return {
        "the previous token": previous_token(weights),
        "the first token": first_token(weights),
        "the token itself": weights[..., query, query].mean(axis=-1),
    }


def ranked(scores: Scores) -> list[tuple[int, int]]:
    """Every (layer, head), from the highest score to the lowest.

    >>> ranked(np.array([[0.1, 0.7], [0.9, -0.2]]))
    [(1, 0), (0, 1), (0, 0), (1, 1)]
    """
    order = np.argsort(-scores, axis=None, kind="stable")
    return [divmod(int(index), scores.shape[1]) for index in order]
