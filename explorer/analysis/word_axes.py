"""Axes made from pairs of words, such as "he she", and where other words fall along them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from jaxtyping import Float

from explorer.embeddings.vectors import Vectors

Pairs = Sequence[tuple[str, str]]


@dataclass(frozen=True)
class PlacedWords:
    words: list[str]
    xy: Float[np.ndarray, "word 2"]  # Below 0 is the side of the pairs' first words.
    between_axes: float  # Their cosine. The picture draws them at right angles, whatever it is.


def place_on_axes(vectors: Vectors, words: Sequence[str], across: Pairs, up: Pairs) -> PlacedWords:
    """A word's place along an axis is its cosine with that axis."""
    axes = np.array([vectors.axis(across), vectors.axis(up)])
    unit = vectors.unit[[vectors.row(word) for word in words]]
    return PlacedWords(list(words), unit @ axes.T, float(axes[0] @ axes[1]))
