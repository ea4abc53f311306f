"""From a forward pass's tensors to a trace's arrays."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from explorer.attention.masks import Mask
from explorer.attention.trace import AttentionMap
from explorer.models.multi_head import AttentionPass
from explorer.models.transformer import TransformerPass


def stack(layers: Sequence[Tensor | None]) -> np.ndarray:
    """Each layer holds a batch of one, so joining them makes the batch axis the layer axis."""
    return torch.cat([layer for layer in layers if layer is not None]).numpy()


def attention_map(
    layers: Sequence[AttentionPass], queries: list[str], keys: list[str], mask: Mask
) -> AttentionMap:
    return AttentionMap(
        weights=stack([layer.weights for layer in layers]),
        query_tokens=queries,
        key_tokens=keys,
        queries=stack([layer.queries for layer in layers]),
        keys=stack([layer.seen.keys for layer in layers]),
        values=stack([layer.seen.values for layer in layers]),
        mask=mask,
    )


def self_attention(result: TransformerPass, tokens: list[str], mask: Mask) -> AttentionMap:
    return attention_map([block.attention for block in result.blocks], tokens, tokens, mask)


def residual(result: TransformerPass) -> np.ndarray:
    return stack([result.embedded, *(block.output for block in result.blocks)])
