"""One word's uses as paths, which part as the word goes through the layers."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from explorer.figures.panels import Panel
from explorer.figures.tables import Numbers
from explorer.shapes import Float


@dataclass(frozen=True)
class Path:
    excerpt: tuple[str, str, str]  # What comes before the word, the word, and what comes after.
    heights: Float[np.ndarray, " stage"]
    colour: str
    strong: bool


@dataclass(frozen=True)
class Fork(Panel):
    stages: Sequence[str]
    paths: Sequence[Path]
    cosines: Float[np.ndarray, " stage"]  # Between the two strong paths.
    reached: int
    least: float  # The least that half the height stands for, so that a small gap looks small.

    def table(self) -> Numbers:
        rows = (["".join(path.excerpt), path.heights[None]] for path in self.paths)
        return Numbers(["use", self.stages], *rows, ["cosine", self.cosines[None]])
