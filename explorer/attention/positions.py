"""Ways to tell a transformer where a token stands (Vaswani et al. 2017, section 3.5).

Attention is a weighted sum, and a sum has no order. So each position gets a vector, which is
added to the word's. Two obvious schemes fail, and are here to show how.
"""

import math
from dataclasses import dataclass

import numpy as np

from explorer.errors import InputError
from explorer.operations import unit_rows
from explorer.shapes import Float

BASE = 10_000.0


def sinusoidal(
    length: int, d_model: int, *, base: float = BASE
) -> Float[np.ndarray, "position d_model"]:
    """PE[p, 2i] = sin(p / base^(2i/d)) and PE[p, 2i+1] = cos(the same), in radians.

    >>> sinusoidal(4, 3)[3].round(5).tolist()
    [0.14112, -0.98999, 0.00646]
    """
    _check(length, d_model, base)
    angle = angles(length, d_model, base)
    return np.where(np.arange(d_model) % 2 == 0, np.sin(angle), np.cos(angle))


def angles(length: int, d_model: int, base: float = BASE) -> Float[np.ndarray, "position d_model"]:
    """A pair of columns shares one angle, which grows more slowly than the last pair's."""
    position = np.arange(length)[:, None]
    pair = np.arange(d_model) // 2  # An odd width ends on a sine with no cosine beside it.
    return position / base ** (2 * pair / d_model)


def by_index(length: int, d_model: int) -> Float[np.ndarray, "position d_model"]:
    """Write p in every column. It grows without bound, and soon drowns the word."""
    return np.tile(np.arange(length, dtype=float)[:, None], d_model)


def by_fraction(length: int, d_model: int) -> Float[np.ndarray, "position d_model"]:
    """Write p / (N - 1). It is bounded, but one position has another value for each length N."""
    return by_index(length, d_model) / max(length - 1, 1)


def similarity(
    encoding: Float[np.ndarray, "position d_model"],
) -> Float[np.ndarray, "position position"]:
    """The cosine between the vectors of every two positions."""
    unit = unit_rows(encoding)
    return unit @ unit.T


def alibi(length: int, heads: int) -> Float[np.ndarray, "head query key"]:
    """A penalty on scores that grows with distance, at its own slope in each head (Press et al.).

    >>> alibi(3, 8)[0, 2].tolist()
    [-1.0, -0.5, 0.0]
    """
    slopes = 2.0 ** (-8 * np.arange(1, heads + 1) / heads)
    query, key = np.indices((length, length))
    return slopes[:, None, None] * (key - query)


def offset_rotation(angle: float) -> Float[np.ndarray, "2 2"]:
    """Turns one pair of columns, (sin, cos), from any position to the one `angle` further on."""
    return np.array([[math.cos(angle), math.sin(angle)], [-math.sin(angle), math.cos(angle)]])


@dataclass(frozen=True)
class Cell:
    """The arithmetic behind one cell of the sinusoidal table."""

    position: int
    column: int
    d_model: int
    base: float = BASE

    @property
    def pair(self) -> int:
        return self.column // 2

    @property
    def function(self) -> str:
        return "cos" if self.column % 2 else "sin"

    @property
    def divisor(self) -> float:
        return math.pow(self.base, 2 * self.pair / self.d_model)

    @property
    def angle(self) -> float:
        return self.position / self.divisor

    @property
    def wavelength(self) -> float:
        """How many positions this column takes to repeat."""
        return math.tau * self.divisor

    @property
    def value(self) -> float:
        return self.at(self.position)

    def at(self, position: float) -> float:
        """This column's wave anywhere, between whole positions too."""
        return (math.cos if self.column % 2 else math.sin)(position / self.divisor)


def _check(length: int, d_model: int, base: float) -> None:
    for name, size, least in [("length", length, 0), ("d_model", d_model, 1)]:
        if not isinstance(size, int | np.integer) or size < least:
            raise InputError(f"Give {name} as a whole number of {least} or more, not {size!r}.")
    if not 0 < base < math.inf:
        raise InputError(f"Give a base above 0, such as 10000, not {base!r}.")
