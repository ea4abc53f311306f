"""Scores that can be dragged, beside their powers and their shares."""

from collections.abc import Sequence
from dataclasses import dataclass

from explorer.figures.panels import Panel
from explorer.figures.tables import Live, Numbers
from explorer.views.self_attention.analysis.softmax_steps import WorkedSoftmax


@dataclass(frozen=True)
class SoftmaxPlay(Panel):
    """While a score is dragged, the browser works `worked` out anew."""

    params = ("scores",)

    words: Sequence[str]
    scores: Sequence[float]
    reach: float  # How far from 0 a score may be.
    temperature: float
    seen: int  # The words after so many are masked.
    worked: WorkedSoftmax

    def table(self) -> Numbers:
        steps = [Live("powers", self.worked.powers), Live("shares", self.worked.shares)]
        columns = [self.words, Live("scores", self.scores), *steps]
        return Numbers(["word", "score", "power", "share"], columns, name="A softmax")
