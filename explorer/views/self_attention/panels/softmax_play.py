"""Scores that can be dragged, beside their powers and their shares."""

from collections.abc import Sequence
from dataclasses import dataclass

from explorer.figures.panels import Panel, Rows
from explorer.views.self_attention.analysis.softmax_steps import WorkedSoftmax


@dataclass(frozen=True)
class SoftmaxPlay(Panel):
    """While a score is dragged, the browser works `worked` out anew."""

    params = ("scores",)

    words: Sequence[str]
    scores: Sequence[float]
    reach: float  # How far from 0 a score may be.
    divisor: float
    seen: int  # The words after so many are masked.
    worked: WorkedSoftmax

    def table(self) -> Rows:
        body = zip(self.words, self.scores, self.worked.powers, self.worked.shares, strict=True)
        return [["word", "score", "power", "share"], *map(list, body)]
