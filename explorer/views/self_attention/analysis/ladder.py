"""From averaging to attention, one idea at a time, on what one layer of a model is given."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from explorer.analysis.attention_flow import work_out_attention
from explorer.attention.dot_product import Steps, attend
from explorer.models.interface import Model
from explorer.operations import unit_rows
from explorer.shapes import Float


@dataclass(frozen=True)
class Ladder:
    inputs: Float[np.ndarray, "position d_model"]
    queries: Float[np.ndarray, "head position d_head"]
    mean: Steps
    similarity: Steps
    unscaled: Steps  # This and the next have every head.
    scaled: Steps
    joined: Float[np.ndarray, "position d_model"]
    projected: Float[np.ndarray, "position d_model"]


def build_ladder(model: Model, ids: Sequence[int], layer: int = 0) -> Ladder:
    """Four ways to mix the same vectors, under its mask. The last is the layer's own attention."""
    trace = model.trace_ids(ids)
    own = work_out_attention(model, trace, layer)
    x, mask = own.x, trace.maps["self"].mask
    queries, keys = own.turned or (own.queries, own.keys)

    mean = attend(np.zeros_like(x), x, x, mask)  # With nothing to ask, every score is the same.
    directions = unit_rows(x)
    similarity = attend(directions, directions, x, mask, scale=False)
    unscaled = attend(queries, keys, own.values, mask, scale=False)
    projected = own.joined @ own.learned.w_o
    return Ladder(x, own.queries, mean, similarity, unscaled, own.steps, own.joined, projected)
