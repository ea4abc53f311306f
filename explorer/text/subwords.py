"""Character n-grams, as fastText cuts them (Bojanowski et al. 2017)."""

from collections import Counter
from collections.abc import Iterable

SHORTEST, LONGEST = 3, 6


def ngrams(word: str, shortest: int = SHORTEST, longest: int = LONGEST) -> list[str]:
    """The brackets mark the word's ends, so `her` alone differs from `her` inside `where`.

    >>> ngrams("her")
    ['<he', 'her', 'er>', '<her', 'her>', '<her>']
    """
    marked = f"<{word[:100]}>"
    return [
        marked[start : start + length]
        for length in range(shortest, longest + 1)
        for start in range(len(marked) - length + 1)
    ]


def shared_ngrams(words: Iterable[str], fewest: int = 3) -> list[str]:
    """Those in at least `fewest` of the words. The commonest come first."""
    counts = Counter(piece for word in words for piece in dict.fromkeys(ngrams(word)))
    return [piece for piece, count in counts.most_common() if count >= fewest]


def fnv_hash(piece: str) -> int:
    """fastText finds an n-gram's row by this, and lets rows collide. We keep a list instead.

    >>> fnv_hash("her"), fnv_hash("北海道")
    (4105473420, 4096045468)
    """
    value = 2166136261
    for byte in piece.encode(errors="replace"):
        signed = byte - 256 if byte > 127 else byte  # As C reads a char.
        value = ((value ^ signed) * 16777619) % 2**32
    return value
