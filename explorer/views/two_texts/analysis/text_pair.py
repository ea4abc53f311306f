"""Two texts with one numbering of their words, and each of them cut into random halves.

Any two samples of text differ by chance. Two halves of one text differ by chance alone, so they
show how large a difference must be before it means something.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from explorer.shapes import Bool, Float, Int
from explorer.text.vocabulary import EncodedText

RATE_IN = 10_000  # A rate is a word's uses in this many words.
PASSAGE_WORDS = 200
FEWEST_PASSAGES = 40  # A short text is cut into shorter passages, to make this many.
# The three ways to make two halves of four quarters.
HALVINGS = [((0, 1), (2, 3)), ((0, 2), (1, 3)), ((0, 3), (1, 2))]


@dataclass(frozen=True, eq=False)
class TextPair:
    texts: tuple[EncodedText, EncodedText]  # They have the same `words`.

    @property
    def words(self) -> list[str]:
        """Of either text. The sum of its two rates gives each its place, the commonest first."""
        return self.texts[0].words

    @cached_property
    def counts(self) -> Int[np.ndarray, "text word"]:
        return np.array([text.counts for text in self.texts])

    @property
    def sizes(self) -> list[int]:
        return [len(text.ids) for text in self.texts]

    def rates(self, row: int) -> Float[np.ndarray, " text"]:
        return RATE_IN * self.counts[:, row] / self.sizes


def pair_up(a: EncodedText, b: EncodedText) -> TextPair:
    """
    >>> from explorer.text.vocabulary import encode
    >>> pair = pair_up(encode([["a", "b", "b"]]), encode([["c", "b"]]))
    >>> pair.words, pair.counts.tolist()
    (['b', 'c', 'a'], [[2, 0, 1], [1, 1, 0]])
    """
    shares: dict[str, float] = defaultdict(float)
    for text in (a, b):
        for word, share in zip(text.words, (text.counts / len(text.ids)).tolist(), strict=True):
            shares[word] += share
    words = sorted(shares, key=lambda word: (-shares[word], word))
    rows = {word: row for row, word in enumerate(words)}

    def renumber(text: EncodedText) -> EncodedText:
        ids = np.array([rows[word] for word in text.words], dtype=np.int32)[text.ids]
        return EncodedText(words, np.bincount(ids, minlength=len(words)), ids, text.bounds)

    return TextPair((renumber(a), renumber(b)))


def quarters(text: EncodedText, seed: int = 0) -> Sequence[EncodedText]:
    """Deal the text's passages at random into four heaps.

    Sentences that follow each other share their subject. Dealt one by one, they would make the
    heaps more alike than two separate samples are.
    """
    length = int(np.clip(len(text.ids) // FEWEST_PASSAGES, 1, PASSAGE_WORDS))
    _, passage_of = np.unique(text.bounds[:-1] // length, return_inverse=True)
    heaps = np.random.default_rng(seed).permutation(passage_of[-1] + 1) % 4
    return [_only(text, heaps[passage_of] == heap) for heap in range(4)]


def _only(text: EncodedText, kept: Bool[np.ndarray, " sentence"]) -> EncodedText:
    lengths = np.diff(text.bounds)
    ids = text.ids[np.repeat(kept, lengths)]
    counts = np.bincount(ids, minlength=len(text.words))
    return replace(text, counts=counts, ids=ids, bounds=np.append(0, np.cumsum(lengths[kept])))
