"""What counting knows about words: TF-IDF, co-occurrence, PPMI and truncated SVD. All sparse."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from explorer.arrays import leading_signs
from explorer.shapes import Float, Int
from explorer.sparse import Sparse, add_up
from explorer.text.vocabulary import EncodedText

SPARE_DIRECTIONS = 10  # The SVD follows more than it keeps: the last are the least exact.
TURNS = 3


def term_document(text: EncodedText, firsts: Int[np.ndarray, " document"]) -> Sparse:
    """(document, word) counts. `firsts` holds the sentence at which each document begins."""
    documents = np.searchsorted(text.bounds[firsts], np.arange(len(text.ids)), side="right") - 1
    return Sparse.count(documents, text.ids, shape=(len(firsts), len(text.words)))


def tf_idf(counts: Sparse) -> tuple[Sparse, Float[np.ndarray, " word"]]:
    """count × (ln((1 + N) / (1 + df)) + 1), with each document scaled to length 1; and that idf."""
    documents = counts.shape[0]
    idf = np.log((1 + documents) / (1 + counts.holders())) + 1
    weights = counts.values * idf[counts.columns]
    lengths = np.sqrt(counts.with_values(weights**2).row_sums())
    return counts.with_values(weights / lengths[counts.rows]), idf


def pairs_at(text: EncodedText, distance: int, words: int | None = None) -> Sparse:
    """How often one word comes exactly `distance` after another, within a sentence.

    Only the commonest `words` get rows and columns, but the others keep their places.
    """
    size = min(words or len(text.words), len(text.words))
    sentence = np.repeat(np.arange(len(text.bounds) - 1, dtype=np.int32), np.diff(text.bounds))
    left, right = text.ids[:-distance], text.ids[distance:]
    near = (sentence[:-distance] == sentence[distance:]) & (left < size) & (right < size)
    return Sparse.count(left[near], right[near], shape=(size, size))


def co_occurrence(pairs: Sequence[Sparse], *, by_distance: bool) -> Sparse:
    """From the pairs at distance 1, 2 and so on, to both sides. `by_distance` counts 1/distance."""
    if by_distance:
        pairs = [each.with_values(each.values / far) for far, each in enumerate(pairs, start=1)]
    after = add_up(pairs)
    return add_up([after, after.transposed()])


def ppmi(counts: Sparse) -> Sparse:
    """max(0, log₂ P(a, b) / (P(a) P(b))): how much oftener than by chance two words meet."""
    rows, columns = counts.row_sums(), counts.column_sums()
    by_chance = rows[counts.rows] * columns[counts.columns] / rows.sum()
    pmi = np.log2(counts.values / by_chance).astype(np.float32)
    return counts.with_values(pmi).where(pmi > 0)


@dataclass(frozen=True)
class Svd:
    left: Float[np.ndarray, "word rank"]
    sizes: Float[np.ndarray, " rank"]
    right: Float[np.ndarray, "rank word"]
    errors: Float[np.ndarray, " rank"]  # ‖M − Mₖ‖ / ‖M‖ for k from 1.

    def vectors(self, rank: int) -> Float[np.ndarray, "word rank"]:
        """U√Σ, which gives better neighbours than UΣ (Levy, Goldberg and Dagan 2015)."""
        return self.left[:, :rank] * np.sqrt(self.sizes[:rank])


def truncated_svd(matrix: Sparse, rank: int) -> Svd:
    """The `rank` strongest patterns. Any smaller rank is the first few of them.

    Multiplying by the matrix turns random directions towards its strongest patterns. Only the
    little that lies along those directions is then taken apart exactly (Halko and others, 2011).
    """
    rank = min(rank, *matrix.shape)
    transposed = matrix.transposed()
    start = np.random.RandomState(0).normal(size=(matrix.shape[1], rank + SPARE_DIRECTIONS))
    directions = np.linalg.qr(matrix @ start.astype(np.float32)).Q
    for _ in range(TURNS):
        directions = np.linalg.qr(matrix @ (transposed @ directions)).Q
    right, sizes, mixes = np.linalg.svd(transposed @ directions, full_matrices=False)
    left, sizes, right = directions @ mixes[:rank].T, sizes[:rank], right[:, :rank].T
    signs = leading_signs(left)
    whole = max(float((matrix.values.astype(float) ** 2).sum()), 1e-30)
    explained = np.cumsum(sizes.astype(float) ** 2) / whole
    return Svd(left * signs, sizes, right * signs[:, None], errors=np.sqrt((1 - explained).clip(0)))
