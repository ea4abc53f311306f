"""Experiments on a model for the length of one pass. The weights are never touched."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from explorer.operations import Array, like
from explorer.shapes import Float

HeadOutputs = Float[Array, "*batch head position d_head"]
HeadEdit = Callable[[HeadOutputs], HeadOutputs]


@dataclass(frozen=True)
class LayerChanges:
    edit_heads: HeadEdit | None = None  # It gets what the heads fetched, before they are joined.
    # With no residual connection, a part's output replaces the stream and is not added to it.
    attention_replaces: bool = False
    mlp_replaces: bool = False


@dataclass(frozen=True)
class Changes:
    heads_off: frozenset[tuple[int, int]] = frozenset()  # (layer, head): they write nothing.
    residual_off: int | None = None  # This layer's attention replaces the stream, not adds to it.
    all_residuals_off: bool = False  # Every attention and every MLP does.
    positions_off: bool = False

    def in_layer(self, layer: int) -> LayerChanges:
        heads = [head for at, head in self.heads_off if at == layer]
        return LayerChanges(
            edit_heads=partial(silence, heads) if heads else None,
            attention_replaces=self.all_residuals_off or self.residual_off == layer,
            mlp_replaces=self.all_residuals_off,
        )


def silence(heads: list[int], outputs: HeadOutputs) -> HeadOutputs:
    is_on = np.ones((outputs.shape[-3], 1, 1))
    is_on[heads] = 0
    return outputs * like(outputs, is_on)


UNCHANGED = Changes()
LAYER_UNCHANGED = LayerChanges()
