"""Words by the words around them: a window slid along a sentence, and a whole text's counts."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from explorer.analysis.counting import Matrices
from explorer.counts.matrices import co_occurrence, ppmi
from explorer.shapes import Float
from explorer.sparse import Sparse
from explorer.text.vocabulary import encode

MOST_TELLING = 9


@dataclass(frozen=True)
class WindowStep:
    centre: int  # A position.
    around: list[int]  # The other positions in its window.
    row: int  # The centre word's.
    counts: Float[np.ndarray, "word word"]  # So far.


@dataclass(frozen=True)
class SlidingWindow:
    words: list[str]  # By position.
    vocabulary: list[str]  # By row.
    steps: list[WindowStep]


@dataclass(frozen=True)
class CoOccurrence:
    counts: Sparse
    ppmi: Sparse


@dataclass(frozen=True)
class Company:
    """A few words' rows and columns of a `CoOccurrence`."""

    words: list[str]
    counts: Float[np.ndarray, "centre near"]
    shares: Float[np.ndarray, "centre near"]  # Of the centre's whole row.
    by_chance: Float[np.ndarray, "centre near"]  # The counts, if words were drawn at random.
    ppmi: Float[np.ndarray, "centre near"]


def slide_window(
    sentences: Sequence[Sequence[str]], radius: int, *, by_distance: bool
) -> SlidingWindow:
    """Each word in turn adds the words near it, in its own sentence, to its row."""
    text = encode(sentences)
    counts = np.zeros((len(text.words), len(text.words)))
    steps = []
    for start, stop in zip(text.bounds[:-1], text.bounds[1:], strict=True):
        for centre in range(start, stop):
            row = int(text.ids[centre])
            around = [at for at in range(start, stop) if 0 < abs(at - centre) <= radius]
            for at in around:
                counts[row, text.ids[at]] += 1 / abs(at - centre) if by_distance else 1
            steps.append(WindowStep(centre, around, row, counts.copy()))
    return SlidingWindow([text.words[row] for row in text.ids], text.words, steps)


def count_within(matrices: Matrices, radius: int, *, by_distance: bool) -> CoOccurrence:
    counts = co_occurrence(matrices.pairs[:radius], by_distance=by_distance)
    return CoOccurrence(counts, ppmi(counts))


def company_of(whole: CoOccurrence, vocabulary: Sequence[str], rows: Sequence[int]) -> Company:
    totals = whole.counts.row_sums()[rows]
    counts = whole.counts.dense(rows)[:, rows]
    return Company(
        words=[vocabulary[row] for row in rows],
        counts=counts,
        shares=counts / np.where(totals > 0, totals, 1)[:, None],
        by_chance=np.outer(totals, totals) / (whole.counts.values.sum() or 1),
        ppmi=whole.ppmi.dense(rows)[:, rows],
    )


def telling_company(matrices: Matrices, word: str) -> list[int]:
    """The two commonest words, then `word`, then common words that are often near it."""
    row = matrices.matrix_words.index(word)
    frequencies = matrices.text.counts[: len(matrices.matrix_words)]
    closeness = matrices.ppmi.dense([row])[0] * np.log(frequencies) ** 3
    closest = np.argsort(-closeness)[:7].tolist()
    return list(dict.fromkeys([0, 1, row, *closest]))[:MOST_TELLING]
