"""A feed-forward network from top to bottom: words, their vectors, a hidden layer, and scores."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from explorer.figures.panels import Panel
from explorer.figures.tables import Numbers
from explorer.shapes import Float


@dataclass(frozen=True)
class WordFunnel(Panel):
    """The first few numbers of each vector are drawn, and all are saved."""

    words: Sequence[str]
    embedded: Float[np.ndarray, "position d_model"]
    hidden: Float[np.ndarray, " d_hidden"]
    best: Sequence[str]
    scores: Float[np.ndarray, " best"]
    vocab: int

    def table(self) -> Numbers:
        widest = max(self.embedded.shape[1], len(self.hidden))
        return Numbers(
            ["part", "word", [str(place) for place in range(1, widest + 1)]],
            ["embedding", self.words, self.embedded],
            ["hidden", "", self.hidden[None]],
            ["score", self.best, self.scores],
        )
