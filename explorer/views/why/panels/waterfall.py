"""A sum as a staircase: each term starts where the one before it ended."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Literal

from explorer.figures.panels import Panel
from explorer.figures.tables import Numbers


@dataclass(frozen=True)
class Stair:
    name: str
    share: float
    kind: Literal["head", "mlp", "other"]
    layer: int | None = None
    head: int | None = None


@dataclass(frozen=True)
class Waterfall(Panel):
    stairs: Sequence[Stair]
    total: float  # Measured on its own, and drawn as a last bar from zero.
    chosen: int

    def table(self) -> Numbers:
        names = [stair.name for stair in self.stairs]
        shares = [stair.share for stair in self.stairs]
        stairs = [names, shares, list(accumulate(shares))]
        return Numbers(["part", "share", "sum so far"], stairs, ["Lead", self.total, self.total])
