"""The feed-forward network of next words: its examples, and one pass through it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from explorer.analysis.word_reading import as_neural, as_word_model
from explorer.models.interface import Model
from explorer.models.word_models import windows
from explorer.operations import log_softmax
from explorer.shapes import Float

GUESSES = 8


@dataclass(frozen=True)
class NextWordExample:
    context: list[int]
    target: int


@dataclass(frozen=True)
class NetworkPass:
    context: list[str]  # Start marks fill the places before a short text.
    embedded: Float[np.ndarray, "position d_model"]
    hidden: Float[np.ndarray, " d_hidden"]
    scores: Float[np.ndarray, " vocab"]
    guesses: list[tuple[str, float]]


def make_examples(model: Model, tokens: Sequence[str], size: int) -> list[NextWordExample]:
    """One for each token, with the `size` tokens before it."""
    rows = windows([tokens], as_word_model(model).words, size).tolist()
    # The last row predicts the end of the story, and the text may not have ended.
    return [NextWordExample(context=row[:-1], target=row[-1]) for row in rows[:-1]]


def run_network(model: Model, ids: Sequence[int]) -> NetworkPass:
    neural = as_neural(model)
    context = neural.frame(ids)[-neural.context :]
    inside = neural.inside(context)
    scores = neural.scores(context)
    return NetworkPass(
        context=neural.labels(context),
        embedded=inside.embedded,
        hidden=inside.hidden,
        scores=scores,
        guesses=neural.guesses(log_softmax(scores), GUESSES),
    )
