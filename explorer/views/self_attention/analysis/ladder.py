"""From averaging to attention, one idea at a time, on what one layer of an encoder is given."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from explorer.analysis.attention_flow import work_out_attention
from explorer.attention.dot_product import Steps, attend
from explorer.errors import InputError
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
    """Four ways to mix the same vectors. The last is the layer's own attention."""
    if model.family != "encoder":
        raise InputError("These steps have no mask, so they need a bundled encoder.")
    own = work_out_attention(model, model.trace_ids(ids), layer)
    x = own.x

    mean = attend(np.zeros_like(x), x, x)  # With nothing to ask, every score is the same.
    directions = unit_rows(x)
    similarity = attend(directions, directions, x, scale=False)
    unscaled = attend(own.queries, own.keys, own.values, scale=False)
    projected = own.joined @ own.learned.w_o
    return Ladder(x, own.queries, mean, similarity, unscaled, own.steps, own.joined, projected)
