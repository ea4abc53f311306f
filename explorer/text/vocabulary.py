"""Words as numbers: the vocabulary, commonest word first, and the text as its ids."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, repeat

import numpy as np

from explorer.shapes import Int


@dataclass(frozen=True, eq=False)
class EncodedText:
    words: list[str]
    counts: Int[np.ndarray, " word"]
    ids: Int[np.ndarray, " position"]
    bounds: Int[np.ndarray, " sentence+1"]  # Sentence s is ids[bounds[s] : bounds[s + 1]].


def encode(
    sentences: Sequence[Sequence[str]], min_count: int = 1, max_words: int | None = None
) -> EncodedText:
    """Number the words by frequency, and drop from the text those that get no number.

    >>> text = encode([["a", "b", "a"], ["c", "b", "a"]], min_count=2)
    >>> text.words, text.ids.tolist(), text.bounds.tolist()
    (['a', 'b'], [0, 1, 0, 1, 0], [0, 3, 5])
    """
    ranked = Counter(chain.from_iterable(sentences)).most_common(max_words)
    counts = {word: count for word, count in ranked if count >= min_count}
    index = {word: number for number, word in enumerate(counts)}
    ids = np.fromiter(map(index.get, chain.from_iterable(sentences), repeat(-1)), np.int32)
    dropped = np.flatnonzero(ids < 0)
    bounds = np.cumsum([0, *map(len, sentences)])
    return EncodedText(
        words=list(counts),
        counts=np.array(list(counts.values()), dtype=np.int64),
        ids=ids[ids >= 0],
        bounds=bounds - np.searchsorted(dropped, bounds),
    )
