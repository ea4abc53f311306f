"""The feed-forward network of next words: its examples, its embeddings, and one pass through it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from jaxtyping import Float

from explorer.analysis.word_reading import as_neural, as_word_model, is_word
from explorer.errors import InputError
from explorer.models.interface import Model
from explorer.models.word_models import tokenize, windows
from explorer.operations import log_softmax, unit_rows

MOST_COMPARED = 8
GUESSES = 8
Distances = Float[np.ndarray, "word word"]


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


@dataclass(frozen=True)
class WordDistances:
    words: list[str]
    ids: list[int]
    between_ids: Distances
    between_one_hots: Distances
    between_embeddings: Distances  # Each scaled to length 1.
    unknown: list[str]  # Left out, since the model has no row for them.
    beyond_limit: list[str]  # Left out for lack of room.

    def closest(self, distances: Distances) -> tuple[str, str]:
        others_only = distances + np.diag([np.inf] * len(self.words))
        first, second = np.unravel_index(others_only.argmin(), distances.shape)
        return self.words[first], self.words[second]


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


def measure_distances(model: Model, text: str) -> WordDistances:
    """How far apart the text's words are, in three ways of writing a word as numbers."""
    neural = as_neural(model)
    typed = [token for token in dict.fromkeys(tokenize(text)) if is_word(token)]
    known = [word for word in typed if word in neural.index]
    words = known[:MOST_COMPARED]
    if len(words) < 3:
        raise InputError(
            "Give at least three different words that the model knows: common, simple English ones."
        )
    ids = np.array([neural.index[word] for word in words])
    one_hots = (ids[:, None] == np.arange(len(neural.words))).astype(float)
    embeddings = neural.word_vectors(ids.tolist())
    return WordDistances(
        words,
        ids.tolist(),
        between_ids=distances_between(ids[:, None]),
        between_one_hots=distances_between(one_hots),
        between_embeddings=distances_between(unit_rows(embeddings)),
        unknown=[word for word in typed if word not in neural.index],
        beyond_limit=known[MOST_COMPARED:],
    )


def distances_between(rows: Float[np.ndarray, "word dim"]) -> Distances:
    """
    >>> distances_between(np.array([[0, 0], [3, 4]])).tolist()
    [[0.0, 5.0], [5.0, 0.0]]
    """
    return np.linalg.norm(rows[:, None] - rows, axis=-1)
