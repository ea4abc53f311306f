"""Two checks on an ordinary decoder: what a sink token saves, and that a fused kernel is exact."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch

from explorer.attention import masks
from explorer.attention.masks import Mask
from explorer.errors import InputError
from explorer.models.decoder import Decoder
from explorer.models.interface import Model


@dataclass(frozen=True)
class WindowLosses:
    """The mean loss for a token, by what the model may see."""

    everything: float
    window: float
    window_and_sink: float


def compare_windows(model: Model, ids: Sequence[int], window: int) -> WindowLosses:
    """The model was trained to see everything, and is given each mask only for this pass."""
    decoder = _as_decoder(model)

    def mean_loss(mask: Mask) -> float:
        predictions = decoder.predict(decoder.trace_ids(ids, mask), k=1)
        return float(np.mean([each.loss for each in predictions if each.loss is not None]))

    return WindowLosses(
        everything=mean_loss(masks.causal(len(ids))),
        window=mean_loss(masks.sliding_window(len(ids), window)),
        window_and_sink=mean_loss(masks.window_and_sink(len(ids), window)),
    )


@torch.no_grad()
def fused_difference(model: Model, ids: Sequence[int]) -> float:
    """The most that torch's fused attention changes any output, over the largest output."""
    network = _as_decoder(model).network
    text = torch.tensor([ids])
    mask = torch.from_numpy(masks.causal(len(ids)))
    plain = network(text, mask, fused=False).output
    fused = network(text, mask, fused=True).output
    return float((plain - fused).abs().max() / plain.abs().max())


def _as_decoder(model: Model) -> Decoder:
    if not isinstance(model, Decoder):
        raise InputError("This model's mask cannot be changed. Choose tiny-gpt.")
    return model
