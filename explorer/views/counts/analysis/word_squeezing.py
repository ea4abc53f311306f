"""One word's long row of PPMI, the short row that SVD makes of it, and a map of short rows."""

from dataclasses import dataclass

import numpy as np

from explorer.analysis.counting import Matrices
from explorer.embeddings.vectors import Vectors
from explorer.projection.methods import pca
from explorer.shapes import Float

NO_LENGTH = 1e-5  # Anything shorter is rounding error.
MOST_NAMED = 9
MOST_GROUPS = 4
GROUP_SIZE = 6
MAPPED_WORDS = 600  # The map's other groups are drawn from this many of the commonest words.
PLAIN_WORDS = 100  # But not from the very commonest, such as "the" and "was".


@dataclass(frozen=True)
class SqueezedWord:
    word: str
    columns: list[str]  # Every word that has a row, in the order of a dictionary.
    long: Float[np.ndarray, " word"]  # Its PPMI with each of `columns`.
    telling: list[int]  # Columns of common words with a high PPMI, the most telling first.
    short: Float[np.ndarray, " rank"]


@dataclass(frozen=True)
class WordGroups:
    groups: list[list[str]]  # Each is a word, and then the words nearest to it.
    places: list[Float[np.ndarray, "word 2"]]  # For each group.


def squeeze_word(matrices: Matrices, word: str, rank: int) -> SqueezedWord:
    words = matrices.matrix_words
    row = words.index(word)
    order = sorted(range(len(words)), key=words.__getitem__)
    long = matrices.ppmi.dense([row])[0][order]
    # The highest PPMI goes to words that were met once or twice, which tell a reader little.
    worth = long * np.log1p(matrices.text.counts[order])
    telling = np.argsort(-worth, kind="stable")[: min(MOST_NAMED, np.count_nonzero(long))]
    return SqueezedWord(
        word=word,
        columns=[words[column] for column in order],
        long=long,
        telling=telling.tolist(),
        short=matrices.svd.vectors(rank)[row],
    )


def words_with_direction(vectors: Vectors) -> Vectors:
    """A row of zeros points nowhere, so it has no neighbours and is no one's neighbour."""
    kept = np.flatnonzero(np.linalg.norm(vectors.matrix, axis=1) >= NO_LENGTH)
    return Vectors([vectors.words[row] for row in kept], vectors.matrix[kept])


def map_groups(vectors: Vectors, word: str) -> WordGroups:
    """`word` with its nearest words, and groups of common words that are unlike those."""
    common = range(min(PLAIN_WORDS, len(vectors) // 10), min(MAPPED_WORDS, len(vectors)))
    groups: list[list[int]] = []
    taken: list[int] = []
    leader = vectors.row(word)
    while True:
        rare = range(MAPPED_WORDS, len(vectors)) if groups else []
        left_out = [*taken, leader, *rare]
        near = vectors.nearest(vectors.unit[leader], GROUP_SIZE - 1, exclude=left_out)
        groups.append([leader, *(vectors.row(each) for each, _ in near)])
        taken += groups[-1]
        free = [row for row in common if row not in taken]
        if len(groups) == MOST_GROUPS or not free:
            break
        likeness = (vectors.unit[free] @ vectors.unit[taken].T).max(axis=1)
        leader = free[likeness.argmin()]

    places = np.split(pca(vectors.unit[taken]), np.cumsum([len(group) for group in groups[:-1]]))
    return WordGroups([[vectors.words[row] for row in group] for group in groups], places)
