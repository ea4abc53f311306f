"""The words of two texts as points in one space. A word that both use is there twice.

Two trained models would first have to be turned to fit each other, as in `alignment.py`. Vectors
of counts are aligned by their columns: it is enough to keep the context words that both texts use.
"""

from dataclasses import dataclass

import numpy as np

from explorer.operations import unit_rows
from explorer.shapes import Float, Int
from explorer.views.two_texts.analysis.text_pair import TextPair
from explorer.views.two_texts.analysis.word_shifts import Usage, has_vector

MOST_WORDS = 500  # The commonest of each text. Shifted words are added to them.
PEERS = 40


@dataclass(frozen=True)
class Points:
    rows: Int[np.ndarray, " point"]  # Each point's word. A word's two points follow each other.
    texts: Int[np.ndarray, " point"]
    unit: Float[np.ndarray, "point context"]

    def of(self, row: int) -> Int[np.ndarray, " point"]:
        return np.flatnonzero(self.rows == row)

    def nearest(self, point: int, count: int) -> Int[np.ndarray, " point"]:
        """Among the other words of its own text."""
        others = np.flatnonzero((self.texts == self.texts[point]) & (self.rows != self.rows[point]))
        return others[np.argsort(-(self.unit @ self.unit[point])[others], kind="stable")[:count]]

    def usual_cosine(self, row: int) -> float:
        """The median cosine between a word's two points, over the words that are about as common.

        A rare word's two vectors differ more by chance, so all words together are no fair measure.
        """
        firsts = np.flatnonzero(np.diff(self.rows) == 0)
        peers = firsts[np.argsort(abs(self.rows[firsts] - row), kind="stable")[:PEERS]]
        return float(np.median((self.unit[peers] * self.unit[peers + 1]).sum(axis=1)))


def align_vocabularies(pair: TextPair, usage: Usage) -> Points:
    is_known = has_vector(pair, usage.contexts)
    is_wanted = np.zeros(len(pair.words), dtype=bool)
    for counts in pair.counts:
        is_wanted[np.argsort(-counts, kind="stable")[:MOST_WORDS]] = True
    if usage.shifts:
        is_wanted[usage.shared[usage.shifts.is_shifted]] = True
    rows, texts = np.nonzero((is_known & is_wanted).T)

    in_a, in_b = (counts.holders() > 0 for counts in usage.contexts)
    columns = np.flatnonzero(in_a & in_b)
    matrix = np.zeros((len(rows), len(columns)), dtype=np.float32)
    for text in (0, 1):
        own = unit_rows(usage.vectors(text, rows[texts == text]).matrix[:, columns])
        # What all of a text's words have in common is its style, and would set the texts apart.
        matrix[texts == text] = own - own.mean(axis=0)
    return Points(rows, texts, unit_rows(matrix))
