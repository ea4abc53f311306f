"""What counting knows about words: TF-IDF, co-occurrence, PPMI and truncated SVD. All sparse."""

from collections.abc import Sequence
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


def pairs_at(text: EncodedText, distance: int, words: int | None = None) -> csr_array:
    """How often one word comes exactly `distance` after another, within a sentence.

    Only the commonest `words` get rows and columns, but the others keep their places.
    """
    size = min(words or len(text.words), len(text.words))
    sentence = np.repeat(np.arange(len(text.bounds) - 1, dtype=np.int32), np.diff(text.bounds))
    left, right = text.ids[:-distance], text.ids[distance:]
    near = (sentence[:-distance] == sentence[distance:]) & (left < size) & (right < size)
    return csr_array((np.ones(near.sum(), np.float32), (left[near], right[near])), (size, size))


def co_occurrence(pairs: Sequence[csr_array], *, by_distance: bool) -> csr_array:
    """From the pairs at distance 1, 2 and so on, to both sides. `by_distance` counts 1/distance."""
    if by_distance:
        pairs = [counts / distance for distance, counts in enumerate(pairs, start=1)]
    total = csr_array(sum(pairs))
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


def truncated_svd(matrix: csr_array, rank: int) -> Svd:
    """The `rank` strongest patterns. Any smaller rank is the first few of them."""
    from sklearn.utils.extmath import randomized_svd

    left, sizes, right = randomized_svd(matrix, min(rank, *matrix.shape), n_iter=3, random_state=0)
    whole = max(float((matrix.data.astype(float) ** 2).sum()), 1e-30)
    explained = np.cumsum(sizes.astype(float) ** 2) / whole
    return Svd(left, sizes, right, errors=np.sqrt((1 - explained).clip(0)))


def document_vectors(
    weights: csr_array, query: np.ndarray, words: Float[np.ndarray, "word rank"]
) -> tuple[np.ndarray, np.ndarray]:
    """Each document, and the query, as a weighted sum of word vectors.

    All documents share "the" and "of", and so one direction. It is removed (Arora et al. 2017).
    """
    sums = np.vstack([weights[:, : len(words)] @ words, query @ words])
    common = sums[:-1].mean(axis=0)
    if can_spare_a_direction(weights.shape[0], words.shape[1]) and common.any():
        sums -= np.outer(sums @ common, common) / (common @ common)
    return sums[:-1], sums[-1]


def can_spare_a_direction(documents: int, rank: int) -> bool:
    """With two dimensions or fewer, removing one would leave only cosines of 1, 0 and −1."""
    return min(documents, rank) > 2
