"""The pattern of every head, at one moment of a training run."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from explorer.figures.panels import Panel
from explorer.figures.tables import Named, Numbers
from explorer.shapes import Float


@dataclass(frozen=True)
class HeadGrid(Panel):
    """Every head on the same tokens. Cells that hold NaN are masked."""

    weight_fields = ("weights",)

    weights: Float[np.ndarray, "layer head query key"]
    tokens: Sequence[str]
    layers: int
    lit: tuple[int, int] | None = None  # The layer and head to frame.
    cells: Sequence[tuple[int, int]] = ()  # The query and key of each cell to outline in that head.
    faded: Sequence[int] = ()  # Queries that do not matter in the last layer.

    def table(self) -> Numbers:
        layers, heads, queries = np.indices(self.weights.shape[:3]).reshape(3, -1)
        weights = self.weights.reshape(-1, len(self.tokens))
        columns = [layers, heads, Named(self.tokens, queries), weights]
        return Numbers(["layer", "head", "query", self.tokens], columns)
