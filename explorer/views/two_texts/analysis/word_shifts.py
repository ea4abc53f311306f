"""The words whose neighbours differ most between two texts, beyond what chance does.

A word's vector counts the words just before and just after it, and holds their square roots
(Lebret and Collobert 2014). Nothing is trained, so a column means the same in both texts.

Rare words get different neighbours in any two samples. So each word has its own baseline: how many
neighbours it keeps between two halves of one text. The two texts are compared by halves too, so
that both numbers rest on the same amount of text.
"""

from collections.abc import Generator
from dataclasses import dataclass, replace
from itertools import product

import numpy as np

from explorer.counts.matrices import pairs_at
from explorer.embeddings.comparison import NeighbourTable, neighbour_blocks, overlap
from explorer.embeddings.vectors import Vectors
from explorer.shapes import Bool, Float, Int
from explorer.sparse import Sparse, add_up
from explorer.text.vocabulary import EncodedText
from explorer.views.two_texts.analysis.text_pair import HALVINGS, TextPair, quarters
from explorer.views.two_texts.analysis.topicality import topicality

CONTEXT_WORDS = 500  # The commonest words, which are the ones counted around the others.
FEWEST_USES = 10  # For a word to have a vector in a text.
MOST_SHARED = 2_000
FEWEST_SHARED = 100  # Among fewer words, two lists of ten would overlap by luck.
CLEAR_SHIFT = 3  # In neighbours lost, of ten. Chance seldom does that: see docs/methods.md.
FEWEST_STEADY = 20
WORDS_A_STEP = 64

Rows = Int[np.ndarray, " row"]
PerWord = Float[np.ndarray, " shared"]


@dataclass(frozen=True)
class Shifts:
    """For each shared word: how many of its ten neighbours two halves have in common."""

    within: Float[np.ndarray, "text shared"]  # Two halves of one text.
    between: PerWord  # A half of each text.
    topicality: PerWord  # It orders the shifts, and has no say in which of them are clear.

    @property
    def baseline(self) -> PerWord:
        """A geometric mean, which is low if either text is unsure of the word."""
        return np.sqrt(self.within[0] * self.within[1])

    @property
    def lost(self) -> PerWord:
        return self.baseline - self.between

    @property
    def is_steady(self) -> Bool[np.ndarray, " shared"]:
        """Whether the word keeps enough neighbours within a text for a loss to be seen."""
        return self.baseline >= CLEAR_SHIFT

    @property
    def is_shifted(self) -> Bool[np.ndarray, " shared"]:
        return self.lost >= CLEAR_SHIFT

    @property
    def ranking(self) -> Int[np.ndarray, " shared"]:
        """The clear shifts by their loss times their topicality, and then the rest by their loss.

        By loss alone, words such as "the" would lead. They are so common that their neighbours are
        steady within a text, so they have the most to lose, and any change of style moves them.
        """
        weighted = np.where(self.is_shifted, self.lost * self.topicality, 0)
        return np.lexsort([-self.lost, -weighted])


@dataclass(frozen=True, eq=False)
class Usage:
    """How two texts use their words."""

    words: list[str]
    contexts: list[Sparse]  # For each text: (word, context) counts.
    shared: Rows  # The words that are common in both, and among which neighbours are sought.
    shifts: Shifts | None  # None if the texts are too small to tell.

    def vectors(self, text: int, rows: Rows) -> Vectors:
        return vectors_from(self.contexts[text], self.words, rows)


def count_contexts(text: EncodedText) -> Sparse:
    """For each word, what follows it and then what precedes it. One step further counts half."""
    further = pairs_at(text, 2)
    after = add_up([pairs_at(text, 1), further.with_values(further.values / 2)])
    sides = [side.first_columns(CONTEXT_WORDS) for side in (after, after.transposed())]
    width = sides[0].width
    return add_up(
        [
            replace(side, columns=side.columns + shift, width=2 * width)
            for side, shift in zip(sides, (0, width), strict=True)
        ]
    )


def vectors_from(contexts: Sparse, words: list[str], rows: Rows) -> Vectors:
    """The square roots keep "the" and "of" from outweighing all the other words."""
    return Vectors([words[row] for row in rows], np.sqrt(contexts.dense(rows), dtype=float))


def compare_usage(pair: TextPair, seed: int = 0) -> Generator[None, None, Usage]:
    """It yields now and then, so that a job can be cancelled."""
    by_quarter = []
    for text in pair.texts:
        yield
        by_quarter.append([count_contexts(quarter) for quarter in quarters(text, seed)])
    contexts = [add_up(counts) for counts in by_quarter]
    shared = np.flatnonzero(has_vector(pair, contexts).all(axis=0))[:MOST_SHARED]
    if len(shared) < FEWEST_SHARED:
        return Usage(pair.words, contexts, shared, shifts=None)

    halves = []
    for counts in by_quarter:
        halves.append((yield from neighbours_in_halves(counts, pair.words, shared)))
    shifts = measure_shifts(halves[0], halves[1], topicality(pair, shared))
    can_tell = shifts.is_steady.sum() >= FEWEST_STEADY
    return Usage(pair.words, contexts, shared, shifts if can_tell else None)


def has_vector(pair: TextPair, contexts: list[Sparse]) -> Bool[np.ndarray, "text word"]:
    """A word that always stands alone has no company to be known by."""
    has_company = np.array([np.diff(counts.starts) > 0 for counts in contexts])
    return (pair.counts >= FEWEST_USES) & has_company


def neighbours_in_halves(
    by_quarter: list[Sparse], words: list[str], shared: Rows
) -> Generator[None, None, list[NeighbourTable]]:
    """Six tables. The first two are of one halving, and so are the next two and the last."""
    tables = []
    for halving in HALVINGS:
        for first, second in halving:
            vectors = vectors_from(add_up([by_quarter[first], by_quarter[second]]), words, shared)
            blocks = []
            for block in neighbour_blocks(vectors, size=WORDS_A_STEP):
                blocks.append(block)
                yield
            tables.append(np.concatenate(blocks))
    return tables


def measure_shifts(a: list[NeighbourTable], b: list[NeighbourTable], topical: PerWord) -> Shifts:
    within = [np.mean([*map(overlap, tables[::2], tables[1::2])], axis=0) for tables in (a, b)]
    between = np.mean([overlap(of_a, of_b) for of_a, of_b in product(a, b)], axis=0)
    return Shifts(np.array(within), between, topical)
