"""Words as numbers: the vocabulary, commonest word first, and the text as its ids."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
from numpy.typing import ArrayLike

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
    seen: dict[str, int] = {}
    ids = [seen.setdefault(word, len(seen)) for word in chain.from_iterable(sentences)]
    bounds = np.cumsum([0, *map(len, sentences)])
    return renumber(list(seen), ids, bounds, min_count, max_words)


def renumber(
    words: Sequence[str], ids: ArrayLike, bounds: ArrayLike, min_count: int, max_words: int | None
) -> EncodedText:
    """The same for a text whose words have numbers already, as a `PackedText`'s have."""
    ids, bounds = np.asarray(ids, dtype=np.int64), np.asarray(bounds, dtype=np.int64)
    counts = np.bincount(ids, minlength=len(words)).astype(np.int64)
    ranked = np.argsort(-counts, kind="stable")[:max_words]
    ranked = ranked[counts[ranked] >= min_count]
    numbers = np.full(len(words), -1, dtype=np.int32)
    numbers[ranked] = np.arange(len(ranked))
    new_ids = numbers[ids]
    dropped = np.flatnonzero(new_ids < 0)
    return EncodedText(
        words=[words[old] for old in ranked.tolist()],
        counts=counts[ranked],
        ids=new_ids[new_ids >= 0],
        bounds=bounds - np.searchsorted(dropped, bounds),
    )
