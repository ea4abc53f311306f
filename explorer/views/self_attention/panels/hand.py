"""Attention by hand: a query, keys and values that can be dragged, beside their arithmetic."""

from collections.abc import Sequence
from dataclasses import dataclass

from explorer.figures.panels import Panel, Rows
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

    def table(self) -> Rows:
        output_x, output_y = self.worked.output
        query_x, query_y = self.query
        return [
            ["quantity", *self.names, "query", "output"],
            ["key x", *self.keys[0::2], query_x, ""],
            ["key y", *self.keys[1::2], query_y, ""],
            ["query · key", *self.worked.scores, "", ""],
            ["÷ √2", *self.worked.scaled, "", ""],
            ["weight", *self.worked.weights, "", ""],
            ["value x", *self.values[0::2], "", output_x],
            ["value y", *self.values[1::2], "", output_y],
        ]
