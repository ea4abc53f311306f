"""From a forward pass on one text to the arrays of a trace."""

from collections.abc import Sequence

import numpy as np

from explorer.attention.masks import Mask
from explorer.attention.trace import AttentionMap
from explorer.models.multi_head import AttentionPass
from explorer.models.transformer import TransformerPass


def attention_map(
    layers: Sequence[AttentionPass], queries: list[str], keys: list[str], mask: Mask
) -> AttentionMap:
    return AttentionMap(
        weights=np.stack([layer.weights for layer in layers]),
        query_tokens=queries,
        key_tokens=keys,
        queries=np.stack([layer.queries for layer in layers]),
        keys=np.stack([layer.seen.keys for layer in layers]),
        values=np.stack([layer.seen.values for layer in layers]),
        mask=mask,
    )


def self_attention(result: TransformerPass, tokens: list[str], mask: Mask) -> AttentionMap:
    return attention_map([block.attention for block in result.blocks], tokens, tokens, mask)
