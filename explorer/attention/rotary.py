"""Rotary positions (Su et al. 2021): turn queries and keys instead of adding to the words.

Pairs are neighbouring columns, as in the paper. Llama pairs column i with column i + d_head/2.
"""

from functools import lru_cache

import numpy as np

from explorer.attention.positions import sinusoidal
from explorer.operations import Array, like
from explorer.shapes import Float

QUARTER_TURN = np.array([[0.0, 1.0], [-1.0, 0.0]])  # It takes (x, y) to (−y, x).


def rotate(
    vectors: Float[Array, "*batch position d_head"], first_position: int = 0
) -> Float[Array, "*batch position d_head"]:
    """Turn pair i at position p by p / 10000^(2i/d_head), so scores depend on offsets alone.

    Turned by an angle, (x, y) becomes cos · (x, y) + sin · (−y, x).
    """
    length, d_head = vectors.shape[-2:]
    sin, cos, quarter_turn = (
        like(vectors, each) for each in _turns(first_position, length, d_head)
    )
    return cos * vectors + sin * (vectors @ quarter_turn)


@lru_cache(maxsize=8)
def _turns(first_position: int, length: int, d_head: int) -> tuple[np.ndarray, ...]:
    """Each column's sine and cosine, and the matrix that gives every pair a quarter turn."""
    waves = sinusoidal(first_position + length, d_head)[first_position:]
    sin = waves[:, 0::2].repeat(2, axis=1)
    cos = waves[:, 1::2].repeat(2, axis=1)
    return sin, cos, np.kron(np.eye(d_head // 2), QUARTER_TURN)
