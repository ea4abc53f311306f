"""Words by the documents that they are in: a corner of the TF-IDF matrix."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from explorer.analysis.counting import Matrices
from explorer.shapes import Float, Int

MOST_TELLING = 9


@dataclass(frozen=True)
class TermWeights:
    words: list[str]
    documents: list[str]
    counts: Float[np.ndarray, "word document"]
    weights: Float[np.ndarray, "word document"]
    idf: Float[np.ndarray, " word"]
    holders: Int[np.ndarray, " word"]  # How many documents of the whole text have each word.
    lengths: Float[np.ndarray, " document"]  # Of each one's vector, before it is scaled to 1.
    heaviest: list[str | None]  # Among all the words of each document. None for a tie.

    @property
    def weighed(self) -> Float[np.ndarray, "word document"]:
        """Each count times its word's idf, before the documents are scaled."""
        return self.counts * self.idf[:, None]


def telling_terms(matrices: Matrices, documents: Sequence[int]) -> list[int]:
    """The two commonest words, and then the word that most sets each document apart."""
    apartness = matrices.tf_idf.dense(documents) * (matrices.idf - 1)
    return list(dict.fromkeys([0, 1, *apartness.argmax(axis=1).tolist()]))[:MOST_TELLING]


def weigh_terms(matrices: Matrices, words: Sequence[int], documents: Sequence[int]) -> TermWeights:
    """A few rows and columns of the matrices, with all that it takes to work one cell out."""
    counts = matrices.counts.dense(documents)
    return TermWeights(
        words=[matrices.text.words[word] for word in words],
        documents=[matrices.names[document] for document in documents],
        counts=counts[:, words].T,
        weights=matrices.tf_idf.dense(documents)[:, words].T,
        idf=matrices.idf[words],
        holders=matrices.counts.holders()[words],
        lengths=np.linalg.norm(counts * matrices.idf, axis=1),
        heaviest=[_heaviest(matrices.text.words, row) for row in counts * matrices.idf],
    )


def _heaviest(words: list[str], weights: Float[np.ndarray, " word"]) -> str | None:
    first, *tied = np.flatnonzero(np.isclose(weights, weights.max()))
    return None if tied else words[first]
