"""Panels for search: passages with their words marked, scores along a text, and pooling."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from jaxtyping import Bool, Float

from explorer.figures.panels import Panel, Rows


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

    def table(self) -> Rows:
        rows: Rows = [["list", "heading", "score", "text"]]
        for each in self.lists:
            for text in each.texts:
                score = "" if text.score is None else text.score
                rows.append([each.title, text.heading, score, "".join(text.pieces).strip()])
        return rows


@dataclass(frozen=True)
class ScoreLine(Panel):
    """A text from its start to its end, with a bar for each passage, as wide as that is long."""

    starts: Float[np.ndarray, " passage"]  # In words.
    sizes: Float[np.ndarray, " passage"]
    scores: Float[np.ndarray, " passage"]
    picked: Sequence[int]  # The best first.

    def table(self) -> Rows:
        columns = (self.starts.tolist(), self.sizes.tolist(), self.scores.tolist())
        return [["words before it", "words", "cosine"], *map(list, zip(*columns, strict=True))]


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

    def table(self) -> Rows:
        tokens = zip(self.tokens, self.weights.tolist(), self.vectors.tolist(), strict=True)
        return [
            ["token", "weight", *range(len(self.mean))],
            *([token, weight, *vector] for token, weight, vector in tokens),
            ["weighted mean", "", *self.mean.tolist()],
            ["at length 1", "", *self.unit.tolist()],
        ]
