"""The panel that draws one query as a ruler of scores, with the keys around it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from explorer.figures.panels import Panel
from explorer.figures.tables import Numbers
from explorer.shapes import Float


@dataclass(frozen=True)
class QueryPlane(Panel):
    query: str
    keys: Sequence[str]  # Earlier ones get their labels first.
    scores: Float[np.ndarray, " key"]
    across: Float[np.ndarray, " key"]  # Each key's place at right angles to the query.
    weights: Float[np.ndarray, " key"]

    def table(self) -> Numbers:
        columns = [self.keys, self.scores, self.across, self.weights]
        return Numbers(["key", "score", "across", "weight"], columns)
