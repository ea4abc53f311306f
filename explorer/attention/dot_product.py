"""Scaled dot-product attention (Vaswani et al. 2017, equation 1), with every step kept."""

import math
from dataclasses import dataclass

from explorer.attention.trace import AttentionMap
from explorer.errors import InputError
from explorer.operations import Array, library_of, softmax
from explorer.shapes import Float


@dataclass(frozen=True)
class Steps:
    scores: Float[Array, "*batch query key"]
    scaled: Float[Array, "*batch query key"]
    masked: Float[Array, "*batch query key"]
    weights: Float[Array, "*batch query key"]
    output: Float[Array, "*batch query d_head"]


def attend(
    queries: Float[Array, "*batch query d_head"],
    keys: Float[Array, "*batch key d_head"],
    values: Float[Array, "*batch key d_head"],
    mask: Float[Array, "... query key"] | None = None,
    *,
    scale: bool = True,
) -> Steps:
    """softmax(QKᵀ / √d_head + mask) V. The mask must leave every query at least one key."""
    d_head = queries.shape[-1]
    scores = queries @ keys.mT  # How well does each key answer each query?
    scaled = scores / math.sqrt(d_head) if scale else scores  # Longer sums spread wider.
    masked = scaled if mask is None else scaled + mask
    weights = softmax(masked)  # Each row is now positive and sums to 1.
    output = weights @ values
    return Steps(scores, scaled, masked, weights, output)


def replay(attention: AttentionMap, layer: int, head: int) -> Steps:
    """One head's steps, worked out again from the queries, keys and values in a trace."""
    if not attention.queries.size:
        raise InputError("This model gives only attention weights, with no queries or keys.")
    parts = (attention.queries, attention.keys, attention.values)
    queries, keys, values = (part[layer, head] for part in parts)
    added = attention.mask
    if attention.bias is not None:
        added = added + attention.bias[head]
    if attention.cap:
        added = added + capping(attend(queries, keys, values).scaled, attention.cap)
    return attend(queries, keys, values, added, scale=attention.scaled)


def capping(scaled: Array, cap: float) -> Array:
    """What to add to scaled scores to keep them within ±cap, as Gemma 2 does. Their order stays."""
    return cap * library_of(scaled).tanh(scaled / cap) - scaled
