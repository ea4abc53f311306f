"""Two checks on an ordinary decoder: what a sink token saves, and that a fused kernel is exact."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from explorer.attention import masks
from explorer.attention.masks import Mask
from explorer.models.interface import Model


@dataclass(frozen=True)
class WindowLosses:
    """The mean loss for a token, by what the model may see."""

    everything: float
    window: float
    window_and_sink: float


def compare_windows(model: Model, ids: Sequence[int], window: int) -> WindowLosses:
    """The model was trained to see everything, and is given each mask only for this pass."""

    def mean_loss(mask: Mask) -> float:
        predictions = model.predict(model.trace_under(ids, mask), k=1)
        return float(np.mean([each.loss for each in predictions if each.loss is not None]))

    return WindowLosses(
        everything=mean_loss(masks.causal(len(ids))),
        window=mean_loss(masks.sliding_window(len(ids), window)),
        window_and_sink=mean_loss(masks.window_and_sink(len(ids), window)),
    )


def fused_difference(model: Model, ids: Sequence[int]) -> float:
    """The most that fused attention changes any output, over the largest output."""
    plain = model.run_layers(ids).output
    fused = model.run_layers(ids, fused=True).output
    return float(np.abs(plain - fused).max() / np.abs(plain).max())
