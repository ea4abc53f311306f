"""Axes made from pairs of words, such as "he she", and where other words fall along them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from explorer.embeddings.vectors import Vectors
from explorer.errors import InputError
from explorer.shapes import Float

Pairs = Sequence[tuple[str, str]]


@dataclass(frozen=True)
class PlacedWords:
    words: list[str]
    xy: Float[np.ndarray, "word 2"]  # Below 0 is the side of the pairs' first words.
    between_axes: float  # Their cosine. The picture draws them at right angles, whatever it is.


def place_on_axes(vectors: Vectors, words: Sequence[str], across: Pairs, up: Pairs) -> PlacedWords:
    """A word's place along an axis is its cosine with that axis."""
    for pairs in (across, up):
        _check_direction(vectors, pairs)
    axes = np.array([vectors.axis(across), vectors.axis(up)])
    unit = vectors.unit[[vectors.row(word) for word in words]]
    return PlacedWords(list(words), unit @ axes.T, float(axes[0] @ axes[1]))


def _check_direction(vectors: Vectors, pairs: Pairs) -> None:
    ends = vectors.unit[[[vectors.row(word) for word in pair] for pair in pairs]]
    if np.linalg.norm((ends[:, 1] - ends[:, 0]).mean(axis=0)) < 1e-6:
        raise InputError(
            "One axis has no direction: its pairs cancel out, or their words point the same way. "
            "Put like words first in every pair, as in “he she, man woman”."
        )
