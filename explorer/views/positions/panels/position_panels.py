"""Panels about position: the waves that make its vector, and two orders of one sentence."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from explorer.figures.panels import Panel
from explorer.figures.tables import Numbers
from explorer.shapes import Float


@dataclass(frozen=True)
class WaveRows(Panel):
    """Waves one above another. A line at the chosen position reads a number off each."""

    names: Sequence[str]
    values: Float[np.ndarray, "wave position"]
    curves: Float[np.ndarray, "wave point"]  # From the first position to the last, finely.
    position: int
    lit: int  # A wave.

    def table(self) -> Numbers:
        return Numbers(["position", self.names], [range(self.values.shape[1]), self.values.T])


@dataclass(frozen=True)
class Ordering:
    """One sentence. Its outputs and tags are listed by word, whatever the order."""

    order: Sequence[int]
    outputs: Float[np.ndarray, "word d_model"]
    tags: Sequence[str]


@dataclass(frozen=True)
class TwoOrders(Panel):
    """Two sentences of the same words, with a line from each word's output to its other one."""

    words: Sequence[str]
    first: Ordering
    second: Ordering
    are_same: Sequence[bool]  # Each word's two outputs.

    def table(self) -> Numbers:
        blocks = (
            [number, [self.words[at] for at in each.order], each.outputs[list(each.order)]]
            for number, each in enumerate([self.first, self.second], start=1)
        )
        return Numbers(["sentence", "word", range(self.first.outputs.shape[1])], *blocks)
