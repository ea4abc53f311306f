"""One layer of self-attention, worked out again from its weights, with every matrix kept."""

from dataclasses import dataclass

import numpy as np

from explorer.attention.dot_product import Steps, attend
from explorer.attention.rotary import rotate
from explorer.attention.trace import Trace
from explorer.models.interface import Model
from explorer.models.parts import HeadMatrices
from explorer.shapes import Float

Rows = Float[np.ndarray, "position d_model"]
ByHead = Float[np.ndarray, "head position d_head"]


@dataclass(frozen=True)
class AttentionFlow:
    learned: HeadMatrices
    stream: Rows  # As it enters the layer.
    x: Rows  # The same after the layer's norm, if it has one.
    queries: ByHead
    keys: ByHead
    values: ByHead
    turned: tuple[ByHead, ByHead] | None  # The queries and the keys, under rotary positions.
    steps: Steps
    joined: Rows
    updated: Rows
    final: Rows  # After all the rest of the model, if there is any.
    w_u: Float[np.ndarray, "d_model vocab"]
    logits: Float[np.ndarray, "position vocab"]


def work_out_attention(model: Model, trace: Trace, layer: int) -> AttentionFlow:
    """Every head of one layer, from the words' vectors to the scores for the guess."""
    parts = model.layer_parts(layer)
    learned = parts.attention
    stream = trace.residual[layer]
    x = parts.attention_norm(stream) if parts.attention_norm else stream
    mask = (trace.maps.get("self") or trace.maps["decoder"]).mask

    queries = x @ learned.w_q
    keys = x @ learned.w_k
    values = x @ learned.w_v
    turned = (rotate(queries), rotate(keys)) if parts.rotates else None
    steps = attend(*(turned or (queries, keys)), values, mask)
    joined = np.concatenate(steps.output, axis=-1)
    updated = stream + joined @ learned.w_o

    readout = model.readout()
    final = readout.norm(trace.residual[-1]) if readout.norm else trace.residual[-1]
    w_u = readout.rows.T
    logits = final @ w_u
    return AttentionFlow(
        learned,
        stream,
        x,
        queries,
        keys,
        values,
        turned,
        steps,
        joined,
        updated,
        final,
        w_u,
        logits,
    )
