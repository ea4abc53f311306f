"""Counting a text: its n-grams, and its tables of words by documents and words by words."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from explorer.counts import matrices
from explorer.counts.ngram_counts import START, NgramCounts, count_ngrams
from explorer.embeddings.vectors import Vectors
from explorer.errors import InputError
from explorer.shapes import Float, Int
from explorer.sparse import Sparse
from explorer.text.corpus import Corpus
from explorer.text.vocabulary import EncodedText, encode

MOST_WORDS = 1_000_000  # The rest of a longer text is not counted.

ORDERS = range(1, 6)
HOLD_OUT_EVERY = 10  # Sentences.
TINY_TEXT = 500  # With fewer words than this, even a word seen once is in the vocabulary.

MATRIX_WORDS = 3_000  # Only the commonest words get a row among the co-occurrences.
WIDEST_WINDOW = 6
SVD_WINDOW = 4
MOST_RANK = 100

MOST_DOCUMENTS = 1_000  # A text of more documents, or of only one, is cut into passages.
FEWEST_PASSAGES = 4
MOST_PASSAGES = 40
PASSAGE_WORDS = 100


@dataclass(frozen=True)
class Ngrams:
    counts: list[NgramCounts]  # Of the training sentences, for each of `ORDERS`.
    training: list[int]  # Sentence numbers.
    held_out: list[int]
    # A sentence to a line, after a start mark, with a space on each side of every word.
    training_text: str
    held_out_text: str

    def occurrences(self, words: Sequence[str]) -> int:
        """How often these very words stand in a row, held out or not, however rare they are."""
        if not words:
            return 0
        phrase = f" {' '.join(words)} "
        count = 0
        for text in (self.training_text, self.held_out_text):
            at = -1
            while (at := text.find(phrase, at + 1)) >= 0:  # Unlike `str.count`, it finds overlaps.
                count += 1
        return count

    def sentences_with(self, words: Sequence[str]) -> Iterator[int]:
        """The numbers of the training sentences that hold these words in a row."""
        phrase = f" {' '.join(words)} "
        at = 0
        while (at := self.training_text.find(phrase, at)) >= 0:
            yield self.training[self.training_text.count("\n", 0, at)]
            at = self.training_text.index("\n", at)


@dataclass(frozen=True)
class Matrices:
    text: EncodedText
    names: list[str]  # Of the documents.
    are_passages: bool  # Whether the documents were made by cutting the text up.
    counts: Sparse  # (document, word)
    tf_idf: Sparse  # (document, word)
    idf: Float[np.ndarray, " word"]
    pairs: list[Sparse]  # (word, later word), at each distance from 1.
    ppmi: Sparse  # (word, word), within `SVD_WINDOW` and weighed by distance.
    svd: matrices.Svd  # Of `ppmi`.

    @property
    def matrix_words(self) -> list[str]:
        """Those that have a row in `pairs`, `ppmi` and `svd`."""
        return self.text.words[:MATRIX_WORDS]

    def svd_vectors(self, rank: int) -> Vectors:
        return Vectors(self.matrix_words, self.svd.vectors(rank), self.text.counts[:MATRIX_WORDS])


def sentences_of(corpus: Corpus) -> list[list[str]]:
    """As many whole sentences as fit in `MOST_WORDS`, or else the start of the first."""
    ends = np.cumsum([len(sentence) for sentence in corpus.sentences])
    fitting = int(np.searchsorted(ends, MOST_WORDS, side="right"))
    return list(corpus.sentences[:fitting]) or [corpus.sentences[0][:MOST_WORDS]]


def count_every_order(corpus: Corpus) -> Ngrams:
    """Every tenth sentence is held out. In all but a tiny text, words seen once become <UNK>."""
    sentences = sentences_of(corpus)
    numbers = range(len(sentences))
    training = [number for number in numbers if (number + 1) % HOLD_OUT_EVERY != 0]
    held_out = [number for number in numbers if (number + 1) % HOLD_OUT_EVERY == 0]
    learned_from = [sentences[number] for number in training]

    fewest = 1 if corpus.size < TINY_TEXT else 2
    ranked = Counter(chain.from_iterable(learned_from)).most_common()
    known = [word for word, count in ranked if count >= fewest]
    return Ngrams(
        counts=[count_ngrams(learned_from, order, known) for order in ORDERS],
        training=training,
        held_out=held_out,
        training_text=_write_out(learned_from),
        held_out_text=_write_out([sentences[number] for number in held_out]),
    )


def _write_out(sentences: list[list[str]]) -> str:
    return "".join(f" {START} {' '.join(words)} \n" for words in sentences)


def count_matrices(corpus: Corpus) -> Matrices:
    sentences = sentences_of(corpus)
    text = encode(sentences)
    if len(text.words) < 2:
        raise InputError(
            "There is only one word here, and nothing to count it against. Choose a longer text."
        )
    are_passages = not 1 < len(corpus.documents) <= MOST_DOCUMENTS
    if are_passages:
        firsts = cut_into_passages(text)
        names = [f"passage {number + 1}" for number in range(len(firsts))]
    else:
        firsts = np.array([first for first in corpus.firsts if first < len(sentences)])
        names = list(corpus.titles[: len(firsts)])
    counts = matrices.term_document(text, firsts)
    tf_idf, idf = matrices.tf_idf(counts)

    distances = range(1, WIDEST_WINDOW + 1)
    pairs = [matrices.pairs_at(text, distance, MATRIX_WORDS) for distance in distances]
    ppmi = matrices.ppmi(matrices.co_occurrence(pairs[:SVD_WINDOW], by_distance=True))
    return Matrices(
        text=text,
        names=names,
        are_passages=are_passages,
        counts=counts,
        tf_idf=tf_idf,
        idf=idf,
        pairs=pairs,
        ppmi=ppmi,
        svd=matrices.truncated_svd(ppmi, MOST_RANK),
    )


def cut_into_passages(text: EncodedText) -> Int[np.ndarray, " passage"]:
    """The first sentence of each passage. They are of about one length, or a sentence each."""
    length = len(text.ids)
    count = min(max(length // PASSAGE_WORDS, FEWEST_PASSAGES), MOST_PASSAGES)
    sentences = len(text.bounds) - 1
    if sentences <= count:
        return np.arange(sentences)
    first_words = np.arange(count) * length / count
    return np.unique(np.searchsorted(text.bounds, first_words, side="right") - 1)
