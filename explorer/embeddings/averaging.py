"""A sentence's vector as the weighted mean of its words' vectors (Arora, Liang and Ma, 2017).

A word weighs a / (a + p), where p is its share of the training text, so "the" counts for almost
nothing. The order of the words is lost.

The paper then removes the first principal direction of the sentences at hand. Here the mean that
a sentence of the training text would have is taken from every word instead. So a sentence's vector
does not depend on which others came with it, and it is still a sum of one part for each word.
"""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from explorer.embeddings.subword_vectors import SubwordVectors
from explorer.embeddings.vectors import Vectors
from explorer.shapes import Float
from explorer.text.words import word_form, word_form_or_blank

A = 0.001  # A word that makes up this share of the training text weighs one half.


@dataclass(frozen=True, eq=False)
class Averager:
    vectors: Vectors
    weights: Float[np.ndarray, " word"]
    common: Float[np.ndarray, " dim"]  # What all sentences have in common.

    def spelling(self, piece: str) -> str:
        """A word as the vectors spell it: as written, else in small letters, else in any case.

        So "Apple" and "apple" differ where the vectors tell them apart. Punctuation gives "".
        """
        small = word_form_or_blank(piece)
        spellings = self._with_capitals.get(small)
        if not spellings:
            return small
        if (written := _as_typed(piece)) in spellings:
            return spellings[written]
        return small if small in self.vectors else next(iter(spellings.values()))

    @cached_property
    def _with_capitals(self) -> dict[str, dict[str, str]]:
        """Such words of the vectors, commonest first, by their form in small letters."""
        found: dict[str, dict[str, str]] = {}
        for word in self.vectors.words:
            if word != word.lower():
                found.setdefault(word_form(word), {}).setdefault(_as_typed(word), word)
        return found

    def look_up(
        self, words: Sequence[str]
    ) -> tuple[Float[np.ndarray, " word"], Float[np.ndarray, "word dim"]]:
        """Each word's weight, and its vector less the common part. An unknown word has zeros."""
        vectors = self.vectors
        weights = np.zeros(len(words), dtype=np.float32)
        rows = np.zeros((len(words), len(self.common)), dtype=np.float32)
        for place, word in enumerate(words):
            if word in vectors:
                weights[place] = self.weights[vectors.row(word)]
            elif isinstance(vectors, SubwordVectors) and vectors.parts(word):
                weights[place] = 1  # fastText can build it, and it is as rare as can be.
            else:
                continue
            rows[place] = vectors[word] - self.common
        return weights, rows


def _as_typed(word: str) -> str:
    return unicodedata.normalize("NFC", word).strip("_").replace("’", "'")


def make_averager(vectors: Vectors) -> Averager:
    """A vector file has no counts. Its words are taken to follow Zipf's law, commonest first."""
    counts = 1 / np.arange(1, len(vectors) + 1) if vectors.counts is None else vectors.counts
    shares = counts / counts.sum()
    weights = A / (A + shares)
    say = shares * weights  # How much each word counts in the mean of a very long sentence.
    # Not a matrix product, whose rounding changes with the number of threads, and the map with it.
    common = np.average(vectors.matrix, axis=0, weights=say).astype(np.float32)
    return Averager(vectors, weights.astype(np.float32), common)
