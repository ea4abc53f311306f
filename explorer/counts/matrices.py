"""What counting knows about words: TF-IDF, co-occurrence, PPMI and truncated SVD. All sparse."""

from dataclasses import dataclass

import numpy as np
from jaxtyping import Float, Int
from scipy.sparse import csr_array

from explorer.text.vocabulary import EncodedText


def term_document(text: EncodedText, firsts: Int[np.ndarray, " document"]) -> csr_array:
    """(document, word) counts. `firsts` holds the sentence at which each document begins."""
    documents = np.searchsorted(text.bounds[firsts], np.arange(len(text.ids)), side="right") - 1
    ones = np.ones(len(text.ids), dtype=np.float32)
    return csr_array((ones, (documents, text.ids)), shape=(len(firsts), len(text.words)))


def tf_idf(counts: csr_array) -> tuple[csr_array, Float[np.ndarray, " word"]]:
    """count × (ln((1 + N) / (1 + df)) + 1), with each document scaled to length 1; and that idf."""
    from sklearn.feature_extraction.text import TfidfTransformer

    weigher = TfidfTransformer()
    return csr_array(weigher.fit_transform(counts.astype(float))), weigher.idf_


def co_occurrence(text: EncodedText, window: int, *, by_distance: bool, words: int | None = None) -> csr_array:
    """How often two words share a window within a sentence. `by_distance` counts 1/distance.

    Only the commonest `words` get rows and columns, but the others keep their places.
    """
    size = min(words or len(text.words), len(text.words))
    sentence = np.repeat(np.arange(len(text.bounds) - 1, dtype=np.int32), np.diff(text.bounds))
    total = csr_array((size, size), dtype=np.float32)
    for distance in range(1, window + 1):
        left, right = text.ids[:-distance], text.ids[distance:]
        near = (sentence[:-distance] == sentence[distance:]) & (left < size) & (right < size)
        weights = np.full(near.sum(), 1 / distance if by_distance else 1, dtype=np.float32)
        total += csr_array((weights, (left[near], right[near])), shape=total.shape)
    return csr_array(total + total.T)


def ppmi(counts: csr_array) -> csr_array:
    """max(0, log₂ P(a, b) / (P(a) P(b))): how much oftener than by chance two words meet."""
    cells = counts.tocoo()
    rows, columns = counts.sum(axis=1), counts.sum(axis=0)
    pmi = np.log2(cells.data * counts.sum() / (rows[cells.row] * columns[cells.col]))
    result = csr_array((np.maximum(pmi, 0), (cells.row, cells.col)), shape=counts.shape)
    result.eliminate_zeros()
    return result


@dataclass(frozen=True)
class Svd:
    left: Float[np.ndarray, "word rank"]
    sizes: Float[np.ndarray, " rank"]
    right: Float[np.ndarray, "rank word"]
    errors: Float[np.ndarray, " rank"]  # ‖M − Mₖ‖ / ‖M‖ for k from 1.

    def vectors(self, rank: int) -> Float[np.ndarray, "word rank"]:
        """U√Σ, which gives better neighbours than UΣ (Levy, Goldberg and Dagan 2015)."""
        return self.left[:, :rank] * np.sqrt(self.sizes[:rank])

    def rebuilt(self, rank: int, rows: list[int], columns: list[int]) -> np.ndarray:
        return self.left[rows, :rank] * self.sizes[:rank] @ self.right[:rank, columns]


def truncated_svd(matrix: csr_array, rank: int) -> Svd:
    """The `rank` strongest patterns. Any smaller rank is the first few of them."""
    from sklearn.utils.extmath import randomized_svd

    left, sizes, right = randomized_svd(matrix, min(rank, *matrix.shape), n_iter=3, random_state=0)
    whole = max(float((matrix.data.astype(float) ** 2).sum()), 1e-30)
    return Svd(left, sizes, right, np.sqrt((1 - np.cumsum(sizes.astype(float) ** 2) / whole).clip(0)))
