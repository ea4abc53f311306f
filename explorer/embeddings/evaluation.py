"""Scoring word vectors against analogies and against people's judgements of similarity."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from explorer.embeddings.vectors import Vectors
from explorer.errors import InputError


@dataclass(frozen=True)
class Score:
    value: float
    covered: int  # Items with an unknown word are left out.
    total: int


@dataclass(frozen=True)
class BandScore:
    least: int  # The counts of the questions' rarest words.
    most: int
    questions: int
    accuracy: float
    low: float
    high: float


def answer(vectors: Vectors, questions: Sequence[Sequence[str]]) -> tuple[np.ndarray, np.ndarray]:
    """The rows of each "a is to b as c is to d" that is covered, and whether d comes first."""
    known = [question for question in questions if all(word in vectors for word in question)]
    if not known:
        raise InputError("The vectors cover none of the analogies. Score English vectors.")
    rows, right = np.array([[vectors.row(word) for word in question] for question in known]), []
    for batch in np.array_split(rows, len(rows) // 500 + 1):
        a, b, c, d = batch.T
        cosines = (vectors.unit[b] - vectors.unit[a] + vectors.unit[c]) @ vectors.unit.T
        np.put_along_axis(cosines, batch[:, :3], -np.inf, axis=1)
        right.append(cosines.argmax(axis=1) == d)
    return rows, np.concatenate(right)


def analogy_accuracy(vectors: Vectors, questions: Sequence[Sequence[str]]) -> Score:
    _, right = answer(vectors, questions)
    return Score(float(right.mean()), len(right), len(questions))


def accuracy_by_frequency(
    vectors: Vectors, questions: Sequence[Sequence[str]], bands: int = 5
) -> list[BandScore]:
    """By each question's rarest word. Questions that share it succeed or fail together, so the
    95% intervals resample those words and not single questions.
    """
    assert vectors.counts is not None
    rows, right = answer(vectors, questions)
    rarest, rng, scores = rows.max(axis=1), np.random.default_rng(0), []
    asked, got = np.bincount(rarest), np.bincount(rarest, right)
    for words in np.array_split(np.unique(rarest)[::-1], min(bands, len(np.unique(rarest)))):
        resampled = rng.choice(words, (1000, len(words)))
        low, high = np.percentile(got[resampled].sum(1) / asked[resampled].sum(1), [2.5, 97.5])
        shares = np.round([got[words].sum() / asked[words].sum(), low, high], 4).tolist()
        counts = vectors.counts[words]
        scores.append(
            BandScore(int(counts.min()), int(counts.max()), int(asked[words].sum()), *shares)
        )
    return scores


def similarity_correlation(vectors: Vectors, pairs: Sequence[tuple[str, str, float]]) -> Score:
    """Spearman's rank correlation between the cosines and the ratings."""
    known = [(a, b, rating) for a, b, rating in pairs if a in vectors and b in vectors]
    if len(known) < 2:
        raise InputError("The vectors cover too few of the rated pairs. Score English vectors.")
    cosines = [vectors.cosines([a, b])[0, 1] for a, b, _ in known]
    correlation = np.corrcoef(_ranks(cosines), _ranks([rating for _, _, rating in known]))[0, 1]
    return Score(float(correlation), len(known), len(pairs))


def _ranks(numbers: Sequence[float]) -> np.ndarray:
    """Equal numbers share the mean of their ranks.

    >>> _ranks([5, 1, 5]).tolist()
    [2.5, 1.0, 2.5]
    """
    _, places, counts = np.unique(numbers, return_inverse=True, return_counts=True)
    return (np.cumsum(counts) - (counts - 1) / 2)[places]
