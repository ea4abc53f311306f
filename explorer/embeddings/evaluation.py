"""Scoring word vectors against analogies and against people's judgements of similarity."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.stats import spearmanr

from explorer.embeddings.vectors import Vectors
from explorer.errors import InputError


@dataclass(frozen=True)
class Score:
    value: float
    covered: int  # Items with an unknown word are left out.
    total: int


def analogy_accuracy(vectors: Vectors, questions: Sequence[Sequence[str]]) -> Score:
    """How often the first answer to "a is to b as c is to ?" is d."""
    known = [question for question in questions if all(word in vectors for word in question)]
    if not known:
        raise InputError("The vectors cover none of the analogies. Score English vectors.")
    rows = np.array([[vectors.row(word) for word in question] for question in known])
    correct = 0
    for batch in np.array_split(rows, len(rows) // 500 + 1):
        a, b, c, d = batch.T
        cosines = (vectors.unit[b] - vectors.unit[a] + vectors.unit[c]) @ vectors.unit.T
        np.put_along_axis(cosines, batch[:, :3], -np.inf, axis=1)
        correct += int((cosines.argmax(axis=1) == d).sum())
    return Score(correct / len(known), len(known), len(questions))


def similarity_correlation(vectors: Vectors, pairs: Sequence[tuple[str, str, float]]) -> Score:
    """Spearman's rank correlation between the cosines and the ratings."""
    known = [(a, b, rating) for a, b, rating in pairs if a in vectors and b in vectors]
    if len(known) < 2:
        raise InputError("The vectors cover too few of the rated pairs. Score English vectors.")
    cosines = [vectors.cosines([a, b])[0, 1] for a, b, _ in known]
    correlation = spearmanr(cosines, [rating for _, _, rating in known]).statistic
    return Score(float(correlation), len(known), len(pairs))
