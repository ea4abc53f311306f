"""An English sentence between two French ones, with a line for each attention weight."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from explorer.figures.panels import Panel
from explorer.figures.tables import Numbers
from explorer.shapes import Float


@dataclass(frozen=True)
class Writer:
    name: str
    written: Sequence[str]
    scores: Float[np.ndarray, "step key"]
    weights: Float[np.ndarray, "step key"]
    candidates: Sequence[str]  # For each step, its likeliest tokens in words.


@dataclass(frozen=True)
class Translating(Panel):
    source: Sequence[str]
    writers: tuple[Writer, Writer]  # Above the English, and below it.
    step: int

    def table(self) -> Numbers:
        blocks = ([writer.name, writer.written, writer.weights] for writer in self.writers)
        return Numbers(["model", "writing", self.source], *blocks)
