"""Words and their vectors, whatever made them."""

import difflib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from jaxtyping import Float, Int

from explorer.errors import InputError
from explorer.text.words import word_form


@dataclass(frozen=True, eq=False, repr=False)
class Vectors:
    words: list[str]  # The commonest first.
    matrix: Float[np.ndarray, "word dim"]
    counts: Int[np.ndarray, " word"] | None = None  # In the training text.

    def __repr__(self) -> str:
        return f"Vectors({len(self):,} words, {self.matrix.shape[1]} dimensions)"

    def __len__(self) -> int:
        return len(self.words)

    def __contains__(self, word: str) -> bool:
        return word in self._rows or word_form(word) in self._rows

    def __getitem__(self, word: str) -> Float[np.ndarray, " dim"]:
        return self.matrix[self.row(word)]

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {word: row for row, word in enumerate(self.words)}

    @cached_property
    def unit(self) -> Float[np.ndarray, "word dim"]:
        """The rows at length 1, where a dot product is a cosine."""
        return unit_rows(self.matrix)

    def row(self, word: str) -> int:
        """The row of `word` as written or, failing that, in lower case."""
        if word in self:
            return self._rows[word if word in self._rows else word_form(word)]
        near = self.near_spellings(word)
        advice = f"Did you mean {', '.join(near)}?" if near else "Try a commoner word."
        raise InputError(f"{word!r} is not among these {len(self):,} words. {advice}")

    def near_spellings(self, word: str, k: int = 5) -> list[str]:
        return difflib.get_close_matches(word_form(word)[:40], self.words, n=k, cutoff=0.7)

    def neighbours(self, word: str, k: int = 10) -> list[tuple[str, float]]:
        """The k other words whose vectors point most nearly the same way, with their cosines."""
        row = self.row(word)
        return self.nearest(self.unit[row], k, exclude=[row])

    def analogy(self, a: str, b: str, c: str, k: int = 5) -> list[tuple[str, float]]:
        """`a` is to `b` as `c` is to what? The three are left out: one is often the nearest."""
        rows = [self.row(word) for word in (a, b, c)]
        unit_a, unit_b, unit_c = self.unit[rows]
        return self.nearest(unit_rows(unit_b - unit_a + unit_c), k, exclude=rows)

    def cosines(self, words: Sequence[str]) -> Float[np.ndarray, "word word"]:
        """The cosine between every two of `words`."""
        unit = self.unit[[self.row(word) for word in words]]
        return unit @ unit.T

    def nearest(
        self, direction: Float[np.ndarray, " dim"], k: int, exclude: list[int]
    ) -> list[tuple[str, float]]:
        """The k words nearest to a vector of length 1, leaving out the rows in `exclude`."""
        if not isinstance(k, int | np.integer) or k < 0:
            raise InputError(f"Give k as a whole number of 0 or more, not {k!r}.")
        cosines = (self.unit @ direction).clip(-1, 1)
        cosines[exclude] = -np.inf
        best = top_k(cosines, min(k, len(self) - len(set(exclude))))
        return [(self.words[row], float(cosines[row])) for row in best]


def unit_rows(matrix: Float[np.ndarray, "*word dim"]) -> Float[np.ndarray, "*word dim"]:
    lengths = np.linalg.norm(matrix, axis=-1, keepdims=True)
    return matrix / np.where(lengths > 0, lengths, 1)


def top_k(scores: Float[np.ndarray, "*batch word"], k: int) -> Int[np.ndarray, "*batch k"]:
    """The columns of the k highest scores, highest first, without sorting the rest."""
    best = np.argpartition(-scores, max(k - 1, 0), axis=-1)[..., :k]
    order = np.argsort(-np.take_along_axis(scores, best, axis=-1), axis=-1, kind="stable")
    return np.take_along_axis(best, order, axis=-1)
