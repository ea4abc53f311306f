"""Words and their vectors, whatever made them."""

import difflib
import gzip
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from pathlib import Path

import numpy as np

from explorer.arrays import top_k
from explorer.drawable import Drawable
from explorer.embeddings.exports import export
from explorer.errors import InputError
from explorer.operations import unit_rows
from explorer.shapes import Float, Int
from explorer.text.words import word_form

TIE = 1e-13  # Cosines so close are equal but for rounding, which differs between processors.


def top_cosines(cosines: Float[np.ndarray, "... word"], k: int) -> Int[np.ndarray, "... k"]:
    """Vectors of counts are often equally near. Of those, the commoner word comes first.

    >>> top_cosines(np.array([0.3, 0.1 + 0.2, 0.5]), 2).tolist()
    [2, 0]
    """
    return top_k(cosines - TIE * np.arange(cosines.shape[-1], dtype=cosines.dtype), k)


@dataclass(frozen=True, eq=False, repr=False)
class Vectors(Drawable):
    drawn_by = "show_vectors"

    words: list[str]  # The commonest first.
    matrix: Float[np.ndarray, "word dim"]
    counts: Int[np.ndarray, " word"] | None = None  # In the training text.
    notes: list[str] = field(default_factory=list, kw_only=True)  # What reading a file assumed.
    # Ready-made maps of all the words at seed 0, by method. Only the bundled vectors have any.
    layouts: dict[str, Float[np.ndarray, "word 2"]] = field(default_factory=dict, kw_only=True)

    def __repr__(self) -> str:
        return f"Vectors({len(self):,} words, {self.matrix.shape[1]} dimensions)"

    def _repr_html_(self) -> str | None:
        """One word makes no map."""
        return super()._repr_html_() if len(self._rows) > 1 else None

    def __len__(self) -> int:
        return len(self.words)

    def __contains__(self, word: str) -> bool:
        return word in self._rows or word_form(word) in self._rows

    def __getitem__(self, word: str) -> Float[np.ndarray, " dim"]:
        return self.matrix[self.row(word)]

    @cached_property
    def _rows(self) -> dict[str, int]:
        """A label that repeats, as the Projector's may, stands for its first row."""
        return {word: row for row, word in reversed(list(enumerate(self.words)))}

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

    def part(self, rows: list[int]) -> "Vectors":
        """Only these words, each with its own vector."""
        return Vectors(
            [self.words[row] for row in rows],
            self.matrix[rows],
            None if self.counts is None else self.counts[rows],
        )

    def near_spellings(self, word: str, k: int = 5) -> list[str]:
        return difflib.get_close_matches(word_form(word)[:40], self.words, n=k, cutoff=0.7)

    def _query(self, word: str) -> tuple[np.ndarray, list[int]]:
        """The word's direction, and the rows to leave out of its answers."""
        return self.unit[self.row(word)], [self.row(word)]

    def neighbours(self, word: str, k: int = 10) -> list[tuple[str, float]]:
        """The k other words whose vectors point most nearly the same way, with their cosines."""
        direction, own = self._query(word)
        return self.nearest(direction, k, exclude=own)

    def closest(self, word: str, k: int = 10) -> list[tuple[str, float]]:
        """The same by Euclidean distance, in which a vector's length counts too."""
        distances = np.linalg.norm(self.matrix - self[word], axis=1)
        distances[self._query(word)[1]] = np.inf
        return [
            (self.words[row], float(distances[row]))
            for row in top_k(-distances, min(k, len(self) - 1))
        ]

    def analogy(self, a: str, b: str, c: str, k: int = 5) -> list[tuple[str, float]]:
        """`a` is to `b` as `c` is to what? The three are left out: one is often the nearest."""
        (unit_a, unit_b, unit_c), own = zip(*map(self._query, (a, b, c)), strict=True)
        return self.nearest(unit_rows(unit_b - unit_a + unit_c), k, exclude=[*chain(*own)])

    def axis(self, pairs: Sequence[tuple[str, str]]) -> Float[np.ndarray, " dim"]:
        """The mean direction from each pair's first word to its second, at length 1."""
        return unit_rows(np.mean([self._query(b)[0] - self._query(a)[0] for a, b in pairs], axis=0))

    def save(self, path: str | Path, format: str = "text") -> None:
        """Write word2vec's "text" or "binary", or "projector": NAME.tsv and NAME_metadata.tsv."""
        path = Path(path)
        paths = path, path.with_name(f"{path.name.partition('.')[0]}_metadata.tsv")
        try:
            for place, data in zip(paths, export(self.words, self.matrix, format), strict=False):
                place.write_bytes(gzip.compress(data) if place.suffix == ".gz" else data)
        except OSError as error:
            raise InputError(f"{error.filename}: {error.strerror}. Check the path.") from error

    def cosines(self, words: Sequence[str]) -> Float[np.ndarray, "word word"]:
        """The cosine between every two of `words`."""
        unit = np.array([self._query(word)[0] for word in words])
        return unit @ unit.T

    def nearest(
        self, direction: Float[np.ndarray, " dim"], k: int, exclude: list[int]
    ) -> list[tuple[str, float]]:
        """The k words nearest to a vector of length 1, leaving out the rows in `exclude`."""
        if not isinstance(k, int | np.integer) or k < 0:
            raise InputError(f"Give k as a whole number of 0 or more, not {k!r}.")
        cosines = (self.unit @ direction).clip(-1, 1)
        cosines[exclude] = -np.inf
        best = top_cosines(cosines, min(k, len(self) - len(set(exclude))))
        return [(self.words[row], float(cosines[row])) for row in best]
