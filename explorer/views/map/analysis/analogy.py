"""a is to b as c is to what? Take the step from a to b, start it from c, and see what is near."""

from dataclasses import dataclass

import numpy as np

from explorer.embeddings.vectors import Vectors
from explorer.errors import InputError
from explorer.operations import unit_rows
from explorer.shapes import Float


@dataclass(frozen=True)
class Candidate:
    word: str
    rank: int  # From 1, among all words.
    cosine: float  # With the computed point.
    is_given: bool


@dataclass(frozen=True)
class Analogy:
    given: list[str]
    candidates: list[Candidate]  # The given words and the nearest new ones, nearest first.

    @property
    def answers(self) -> list[Candidate]:
        return [each for each in self.candidates if not each.is_given]


@dataclass(frozen=True)
class AnalogyPlane:
    given: Float[np.ndarray, "3 2"]
    point: Float[np.ndarray, " 2"]  # b − a + c
    answers: Float[np.ndarray, "answer 2"]  # Their shadows: they lie outside the plane.


def solve_analogy(vectors: Vectors, a: str, b: str, c: str, answers: int = 6) -> Analogy:
    """Rank every word by its cosine with b − a + c, where all three have length 1."""
    given = [vectors.row(word) for word in (a, b, c)]
    if len(set(given)) < 3:
        raise InputError("Give three different words: one of these is there twice.")
    if len(vectors) < 4:
        raise InputError("These three are the only words with vectors. Choose a longer text.")
    unit_a, unit_b, unit_c = vectors.unit[given]
    cosines = vectors.unit @ unit_rows(unit_b - unit_a + unit_c)

    order = np.argsort(-cosines, kind="stable")
    is_given = np.isin(order, given)
    places = sorted([*np.flatnonzero(is_given), *np.flatnonzero(~is_given)[:answers]])
    candidates = [
        Candidate(vectors.words[row], int(place) + 1, float(cosines[row]), row in given)
        for place, row in zip(places, order[places], strict=True)
    ]
    return Analogy([vectors.words[row] for row in given], candidates)


def flatten_analogy(vectors: Vectors, analogy: Analogy) -> AnalogyPlane:
    """The plane through the three words, so that the arrows between them are true to scale."""
    corners = vectors.unit[[vectors.row(word) for word in analogy.given]]
    answers = vectors.unit[[vectors.row(each.word) for each in analogy.answers]]
    a, b, c = corners
    sides = np.array([b - a, c - a])
    # A spare dimension lets even vectors of one number give two directions.
    padded = np.pad(sides.T, ((0, 1), (0, 0)))
    directions = np.linalg.qr(padded).Q[:-1]
    # Flip them so that b lies to the right of a, and c above it.
    directions *= np.where(np.diagonal(sides @ directions) < 0, -1, 1)
    return AnalogyPlane(
        given=(corners - a) @ directions,
        point=sides.sum(axis=0) @ directions,
        answers=(answers - a) @ directions,
    )
