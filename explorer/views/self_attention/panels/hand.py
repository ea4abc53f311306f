"""Attention by hand: a query, keys and values that can be dragged, beside their arithmetic."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from explorer.figures.panels import Panel
from explorer.figures.tables import Live, Numbers
from explorer.views.self_attention.analysis.by_hand import WorkedAttention


@dataclass(frozen=True)
class Hand(Panel):
    """Points are listed as x, y, x, y… Once one is dragged, the browser works `worked` out anew."""

    params = ("query", "keys", "values")

    names: Sequence[str]
    reach: float  # How far from 0 a coordinate may be.
    query: Sequence[float]
    keys: Sequence[float]
    values: Sequence[float]
    worked: WorkedAttention

    def table(self) -> Numbers:
        query, keys, values = (
            Live(name, np.reshape(getattr(self, name), (-1, 2))) for name in self.params
        )
        steps = [Live(name, getattr(self.worked, name)) for name in ("scores", "scaled", "weights")]
        output = Live("output", np.array([self.worked.output]))
        return Numbers(
            ["point", "key x", "key y", "query · key", "÷ √2", "weight", "value x", "value y"],
            [self.names, keys, *steps, values],
            ["query", query, "", "", "", "", ""],
            ["output", "", "", "", "", "", output],
            name="Attention by hand",
        )
