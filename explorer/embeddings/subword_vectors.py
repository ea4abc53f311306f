"""fastText's vectors: a word is the mean of its own row and its n-grams' rows."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from explorer.embeddings.vectors import Vectors
from explorer.errors import InputError
from explorer.operations import unit_rows
from explorer.shapes import Float, Int
from explorer.sparse import Sparse
from explorer.text.subwords import ngrams
from explorer.text.words import word_form


def input_rows(
    words: list[str], pieces: list[str]
) -> tuple[Int[np.ndarray, " part"], Int[np.ndarray, " word+1"]]:
    """Every word's rows end to end, and where each word's begin. N-grams follow the words."""
    index = {piece: row for row, piece in enumerate(pieces, start=len(words))}
    rows = (
        [[own, *(index[p] for p in ngrams(word) if p in index)] for own, word in enumerate(words)]
        if pieces
        else [[own] for own in range(len(words))]
    )
    flat = np.array([row for each in rows for row in each], dtype=np.uint32)
    return flat, np.cumsum([0, *map(len, rows)])


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class SubwordVectors(Vectors):
    """`in` and `words` cover the training vocabulary, but other words have vectors too."""

    pieces: list[str]
    table: Float[np.ndarray, "row dim"]

    @classmethod
    def of(
        cls, words: list[str], counts: np.ndarray, pieces: list[str], table: np.ndarray
    ) -> "SubwordVectors":
        rows, starts = input_rows(words, pieces)
        shares = np.repeat(1 / np.diff(starts), np.diff(starts)).astype(np.float32)
        means = Sparse(starts, rows.astype(np.int32), shares, width=len(table))
        return cls(words, means @ table, counts, pieces=pieces, table=table)

    @cached_property
    def _piece_rows(self) -> dict[str, int]:
        return {piece: row for row, piece in enumerate(self.pieces, start=len(self.words))}

    def parts(self, word: str) -> list[tuple[str | None, int]]:
        """The rows that make up `word`, by n-gram. Its own row, if it has one, is under None."""
        own = [(None, self.row(word))] if word in self else []
        return [
            *own,
            *((p, self._piece_rows[p]) for p in ngrams(word_form(word)) if p in self._piece_rows),
        ]

    def __getitem__(self, word: str) -> Float[np.ndarray, " dim"]:
        if not (rows := [row for _, row in self.parts(word)]):
            raise InputError(f"No piece of {word!r} was seen in training. Try another spelling.")
        return self.table[rows].mean(axis=0)

    def _query(self, word: str) -> tuple[np.ndarray, list[int]]:
        return super()._query(word) if word in self else (unit_rows(self[word]), [])
