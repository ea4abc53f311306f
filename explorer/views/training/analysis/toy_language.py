"""A language of 20 words, in which words of one kind are used in exactly the same places."""

from collections.abc import Sequence
from itertools import product

import numpy as np

from explorer.shapes import Float

KINDS = {
    "animals": ["cat", "dog", "fox"],
    "people": ["girl", "boy", "king"],
    "foods": ["fish", "bread", "cake"],
    "places": ["park", "town", "house"],
}
# The name of a kind stands for any of its words.
PATTERNS = [
    ("wild", "animals", "hunts", "foods", "daily"),
    ("kind", "people", "cooks", "foods", "daily"),
    ("wild", "animals", "roams", "places", "tonight"),
    ("kind", "people", "visits", "places", "tonight"),
]


def toy_sentences() -> list[list[str]]:
    """Every sentence of the language.

    >>> " ".join(toy_sentences()[0])
    'wild cat hunts fish daily'
    """
    sentences = []
    for pattern in PATTERNS:
        choices = [KINDS.get(slot, [slot]) for slot in pattern]
        sentences += [list(sentence) for sentence in product(*choices)]
    return sentences


def rows_by_kind(words: Sequence[str]) -> list[list[int]]:
    """For each kind, where its words stand in `words`."""
    return [[row for row, word in enumerate(words) if word in kind] for kind in KINDS.values()]


def count_gathered(words: Sequence[str], vectors: Float[np.ndarray, "word dim"]) -> int:
    """How many words of the four kinds have, as their nearest word, one of their own kind."""
    distances = np.linalg.norm(vectors[:, None] - vectors, axis=-1)
    np.fill_diagonal(distances, np.inf)
    nearest = distances.argmin(axis=1)
    return sum(nearest[row] in rows for rows in rows_by_kind(words) for row in rows)
