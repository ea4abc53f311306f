"""Every n-gram of a text, counted with arrays.

An n-gram is one number: the index of its first n − 1 words among the shorter n-grams, times the
size of the vocabulary, plus its last word. Each length keeps its numbers sorted, so finding one
is a binary search, and all that follow one context lie together.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, repeat

import numpy as np

from explorer.shapes import Int

START, END, UNKNOWN = SPECIALS = ("<s>", "</s>", "<UNK>")
Ids = Int[np.ndarray, " position"]


@dataclass(frozen=True, eq=False)
class Level:
    """The n-grams of one length."""

    keys: Int[np.ndarray, " ngram"]
    counts: Int[np.ndarray, " ngram"]
    totals: Int[np.ndarray, " context"]  # The sum of the counts after each context.

    @classmethod
    def of(cls, keys: np.ndarray, counts: np.ndarray, vocab: int, contexts: int) -> "Level":
        return cls(
            keys,
            counts.astype(np.int32),
            np.bincount(keys // vocab, counts, contexts).astype(np.int32),
        )

    def find(self, keys: np.ndarray) -> np.ndarray:
        """The index of each key, or −1."""
        if not len(self.keys):
            return np.full(len(keys), -1, dtype=np.int64)
        at = np.searchsorted(self.keys, keys).clip(max=len(self.keys) - 1)
        return np.where(self.keys[at] == keys, at, -1).astype(np.int64)


@dataclass(frozen=True, eq=False)
class NgramCounts:
    words: list[str]
    levels: list[Level]  # By length, from 1.
    # The same but for the longest, counting distinct words before each n-gram, not occurrences.
    continuations: list[Level]

    @property
    def order(self) -> int:
        return len(self.levels)

    @cached_property
    def index(self) -> dict[str, int]:
        return {word: number for number, word in enumerate(self.words)}

    def ids(self, words: Sequence[str]) -> Ids:
        return np.array([self.index.get(word, self.index[UNKNOWN]) for word in words], np.int64)

    def pruned(self, fewest: int) -> "NgramCounts":
        """Without the rare among the longest n-grams. Totals stay, so their share backs off."""
        top = self.levels[-1]
        kept = top.counts >= fewest
        return replace(
            self, levels=[*self.levels[:-1], Level(top.keys[kept], top.counts[kept], top.totals)]
        )


def pad(
    sentences: Sequence[Sequence[str]], index: dict[str, int], before: int, after: int
) -> tuple[Ids, Ids]:
    """All the ids in a row, with marks around each sentence, and each id's place in its own."""
    lengths = np.fromiter(map(len, sentences), np.int64, len(sentences))
    padded = lengths + before + after
    places = np.arange(padded.sum()) - np.repeat(np.cumsum(padded) - padded, padded)
    ids = np.where(places < before, index.get(START, 0), index.get(END, 0))
    inside = (places >= before) & (places < np.repeat(lengths + before, padded))
    ids[inside] = np.fromiter(
        map(index.get, chain.from_iterable(sentences), repeat(index[UNKNOWN])), np.int64
    )
    return ids, places


def count_ngrams(
    sentences: Sequence[Sequence[str]], order: int, known: Sequence[str]
) -> NgramCounts:
    """As in NLTK, order − 1 marks go on both ends. Words that are not `known` become <UNK>."""
    words = list(dict.fromkeys([*(SPECIALS if order > 1 else [UNKNOWN]), *known]))
    vocab = len(words)
    ids, places = pad(sentences, {word: n for n, word in enumerate(words)}, order - 1, order - 1)
    levels, continuations = (
        [Level.of(np.arange(vocab), np.bincount(ids, minlength=vocab), vocab, 1)],
        [],
    )
    # At each position, the index of the n-gram that ends there. Keys are made of it, and they
    # outgrow the 32 bits that NumPy's integers have in a browser.
    ending = ids.astype(np.int64)
    for length in range(2, order + 1):
        at, shorter = np.flatnonzero(places >= length - 1), levels[-1]
        keys, longer, counts = np.unique(
            ending[at - 1] * vocab + ids[at], return_inverse=True, return_counts=True
        )
        tails = np.empty(len(keys), dtype=np.int64)
        tails[longer] = ending[at]  # Each n-gram without its first word.
        distinct = np.bincount(tails, minlength=len(shorter.keys))
        continuations.append(Level.of(shorter.keys, distinct, vocab, len(shorter.totals)))
        levels.append(Level.of(keys, counts, vocab, len(shorter.keys)))
        ending = np.full(len(ids), -1, dtype=np.int64)
        ending[at] = longer
    return NgramCounts(words, levels, continuations)
