"""Panels for search: passages with their words marked, scores along a text, and pooling."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from explorer.figures.panels import Panel
from explorer.figures.tables import Numbers
from explorer.shapes import Bool, Float


@dataclass(frozen=True)
class MarkedText:
    heading: str
    score: float | None
    pieces: Sequence[str]  # Words, and what stands between them.
    shares: Sequence[float]  # Each piece's part of the score.
    unknown: Sequence[int] = ()  # Pieces.
    is_lit: bool = False


@dataclass(frozen=True)
class MarkedList:
    title: str
    texts: Sequence[MarkedText]
    measure: str = "cosine"  # What its scores are.
    unknown_means: str = "has no vector"
    remark: str = ""  # Under the texts, or in their place.


@dataclass(frozen=True)
class MarkedTexts(Panel):
    """Lists side by side, with their rows level. The stronger a word's mark, the more it added."""

    lists: Sequence[MarkedList]

    def table(self) -> Numbers:
        rows = (
            [each.title, text.heading, text.score, "".join(text.pieces).strip()]
            for each in self.lists
            for text in each.texts
        )
        return Numbers(["list", "heading", "score", "text"], *rows)


@dataclass(frozen=True)
class ScoreLine(Panel):
    """A text from its start to its end, with a bar for each passage, as wide as that is long."""

    starts: Float[np.ndarray, " passage"]  # In words.
    sizes: Float[np.ndarray, " passage"]
    scores: Float[np.ndarray, " passage"]
    picked: Sequence[int]  # The best first.

    def table(self) -> Numbers:
        return Numbers(
            ["words before it", "words", "cosine"], [self.starts, self.sizes, self.scores]
        )


@dataclass(frozen=True)
class PooledRows(Panel):
    """Each token's weight times its vector, their sum, and that at length 1."""

    tokens: Sequence[str]
    known: Bool[np.ndarray, " token"]
    weights: Float[np.ndarray, " token"]
    vectors: Float[np.ndarray, "token dim"]  # Only the first few of their numbers.
    mean: Float[np.ndarray, " dim"]
    unit: Float[np.ndarray, " dim"]
    dimensions: int  # Of the whole vectors.

    def table(self) -> Numbers:
        return Numbers(
            ["token", "weight", range(len(self.mean))],
            [self.tokens, self.weights, self.vectors],
            ["weighted mean", "", self.mean[None]],
            ["at length 1", "", self.unit[None]],
        )
