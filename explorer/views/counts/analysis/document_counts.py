"""Words by the documents that they are in: a corner of the TF-IDF matrix, and a search."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from jaxtyping import Float, Int

from explorer.analysis.counting import Matrices
from explorer.counts.matrices import document_vectors
from explorer.errors import InputError
from explorer.operations import unit_rows
from explorer.projection.methods import pca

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


@dataclass(frozen=True)
class DocumentSearch:
    rarest: str  # The word of the search that the fewest documents have.
    holders: list[int]  # Those documents, with the one that uses it most first.
    cosines: Float[np.ndarray, " document"]
    ranking: Int[np.ndarray, " document"]  # The best match first.
    search_xy: Float[np.ndarray, "1 2"]
    documents_xy: Float[np.ndarray, "document 2"]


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


def search_documents(matrices: Matrices, query: Sequence[str], rank: int) -> DocumentSearch:
    """The search is weighted like a document, and compared with each by the cosine."""
    vectors = matrices.svd_vectors(rank)
    rows = [vectors.row(word) for word in query if word in vectors]
    if not rows:
        raise InputError(
            "None of those words is among the ones counted in this text. Search for others."
        )
    weights = np.bincount(rows, minlength=len(vectors)) * matrices.idf[: len(vectors)]
    documents, search = document_vectors(matrices.tf_idf, weights, vectors.matrix)
    cosines = unit_rows(documents) @ unit_rows(search)
    layout = pca(unit_rows(np.vstack([search, documents])))
    rarest = max(rows, key=lambda row: matrices.idf[row])
    uses = matrices.counts.where(matrices.counts.columns == rarest).row_sums()
    return DocumentSearch(
        rarest=vectors.words[rarest],
        holders=np.argsort(-uses, kind="stable")[: np.count_nonzero(uses)].tolist(),
        cosines=cosines,
        ranking=np.argsort(-cosines),
        search_xy=layout[:1],
        documents_xy=layout[1:],
    )
