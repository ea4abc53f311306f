"""A trained word2vec model plays its guessing game again, over its whole vocabulary."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from explorer.arrays import top_k
from explorer.embeddings import step
from explorer.embeddings.vectors import Vectors
from explorer.errors import InputError
from explorer.operations import softmax

LISTED = 8
NOISE_POWER = 0.75  # Training drew noise words in proportion to count^0.75.


@dataclass(frozen=True)
class Guess:
    best: list[str]  # The likeliest words, in order.
    probabilities: np.ndarray  # Theirs.
    right: list[int]  # Which of them are right answers.
    rank: int  # Of the first right answer in the whole vocabulary, counting from 1.
    score: float  # Its u · h.
    probability: float


def guess_centres(
    cbow: Vectors, outputs: step.Table, words: Sequence[str], radius: int
) -> list[Guess]:
    """For each word, CBOW's guess at it from the mean of its context."""
    rows = [cbow.row(word) for word in words]
    contexts = [step.context(rows, centre, radius) for centre in range(len(rows))]
    hidden = np.array([cbow.matrix[context].mean(axis=0) for context in contexts])
    return rank_words(cbow, hidden @ outputs.T, answers=[[row] for row in rows])


def guess_contexts(
    skipgram: Vectors, outputs: step.Table, words: Sequence[str], radius: int
) -> list[Guess]:
    """For each word, skip-gram's guess at the words around it."""
    rows = [skipgram.row(word) for word in words]
    contexts = [step.context(rows, centre, radius) for centre in range(len(rows))]
    return rank_words(skipgram, skipgram.matrix[rows] @ outputs.T, answers=contexts)


def rank_words(vectors: Vectors, scores: np.ndarray, answers: list[list[int]]) -> list[Guess]:
    """Negative sampling learns how much likelier a word is here than as noise.

    Multiplying by its chance as noise turns that into a probability.
    """
    if vectors.counts is None:
        raise InputError("These vectors come without their words' counts, so they cannot guess.")
    log_noise = NOISE_POWER * np.log(vectors.counts, dtype=np.float32)
    guesses = []
    for own_scores, right_rows in zip(scores, answers, strict=True):
        logits = own_scores + log_noise
        chances = softmax(logits)
        best = top_k(logits, LISTED).tolist()
        guess = Guess(
            best=[vectors.words[row] for row in best],
            probabilities=chances[best],
            right=[place for place, row in enumerate(best) if row in right_rows],
            rank=1 + int((logits > logits[right_rows[0]]).sum()),
            score=float(own_scores[right_rows[0]]),
            probability=float(chances[right_rows[0]]),
        )
        guesses.append(guess)
    return guesses
