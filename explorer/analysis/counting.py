"""Counting a text: its n-grams, and its tables of words by documents and words by words."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain, takewhile

import numpy as np
from scipy.sparse import csr_array

from explorer.counts import matrices
from explorer.counts.ngram_counts import NgramCounts, count_ngrams
from explorer.embeddings.vectors import Vectors
from explorer.errors import InputError
from explorer.text.corpus import Corpus
from explorer.text.vocabulary import EncodedText, encode

MOST_WORDS = 1_000_000
MATRIX_WORDS, WIDEST, SVD_WINDOW, MOST_RANK = 3_000, 6, 4, 100
PASSAGES, MOST_DOCUMENTS = 40, 1_000  # One file, or more rows than this, is cut into passages.


@dataclass(frozen=True)
class Ngrams:
    counts: list[NgramCounts]  # For orders 1 to 5.
    training: list[int]  # Sentence numbers.
    held_out: list[int]
    written: str  # A training sentence to a line, with a space on each side of every word.

    def sentences_with(self, words: Sequence[str]) -> Iterator[int]:
        """The numbers of the training sentences that hold these words in a row."""
        phrase, at = f" {' '.join(words)} ", 0
        while (at := self.written.find(phrase, at)) >= 0:
            yield self.training[self.written.count("\n", 0, at)]
            at = self.written.index("\n", at)


@dataclass(frozen=True)
class Matrices:
    text: EncodedText
    names: list[str]  # Of the documents.
    openings: list[str]
    counts: csr_array
    tf_idf: csr_array
    idf: np.ndarray
    pairs: list[csr_array]  # At each distance.
    ppmi: csr_array
    svd: matrices.Svd

    def svd_vectors(self, rank: int) -> Vectors:
        size = len(self.svd.left)
        return Vectors(self.text.words[:size], self.svd.vectors(rank), self.text.counts[:size])


def sentences_of(corpus: Corpus) -> list[list[str]]:
    totals = takewhile(lambda total: total <= MOST_WORDS, accumulate(map(len, corpus.sentences)))
    return corpus.sentences[: sum(1 for _ in totals)] or [corpus.sentences[0][:MOST_WORDS]]


def count_every_order(corpus: Corpus) -> Ngrams:
    """Every tenth sentence is held out. In all but a tiny text, words seen once become <UNK>."""
    sentences = sentences_of(corpus)
    training = [n for n in range(len(sentences)) if n % 10 != 9]
    own = [sentences[n] for n in training]
    ranked = Counter(chain.from_iterable(own)).most_common()
    known = [word for word, count in ranked if count > 1 or corpus.size < 500]
    counts = [count_ngrams(own, order, known) for order in range(1, 6)]
    written = "".join(f" {' '.join(words)} \n" for words in own)
    return Ngrams(counts, training, list(range(9, len(sentences), 10)), written)


def count_matrices(corpus: Corpus) -> Matrices:
    sentences = sentences_of(corpus)
    text = encode(sentences)
    if len(text.words) < 2:
        raise InputError(
            "There is only one word here, and nothing to count it against. Choose a longer text."
        )
    if 1 < len(corpus.documents) <= MOST_DOCUMENTS:
        firsts = np.array([first for first in corpus.firsts if first < len(sentences)])
        names = corpus.titles[: len(firsts)]
    else:
        count = min(PASSAGES, max(len(text.ids) // 100, 4))
        firsts = np.unique(
            np.searchsorted(text.bounds, np.arange(count) * len(text.ids) / count, side="right") - 1
        )
        names = [f"passage {number + 1}" for number in range(len(firsts))]
    counts = matrices.term_document(text, firsts)
    pairs = [matrices.pairs_at(text, distance, MATRIX_WORDS) for distance in range(1, WIDEST + 1)]
    ppmi = matrices.ppmi(matrices.co_occurrence(pairs[:SVD_WINDOW], by_distance=True))
    openings = [corpus.lines[first][:80] for first in firsts]
    return Matrices(
        text,
        names,
        openings,
        counts,
        *matrices.tf_idf(counts),
        pairs,
        ppmi,
        matrices.truncated_svd(ppmi, MOST_RANK),
    )
