"""The wiretap of a bundled transformer, whose forward pass already returns all that it did."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from explorer.attention.masks import Mask
from explorer.models.block import transformer_block
from explorer.models.changes import HeadEdit, LayerChanges
from explorer.models.config import TransformerConfig
from explorer.models.multi_head import AttentionPass, Stream
from explorer.models.transformer import Ids, TransformerPass, transformer
from explorer.models.weights import Weights
from explorer.models.wiretap import (
    Batch,
    Streams,
    TappedRun,
    Wiretap,
    Write,
    Writes,
    one_head_a_row,
)
from explorer.operations import linear


@dataclass(frozen=True)
class StackInput:
    """What the stack is given when the model reads a text."""

    ids: Ids
    mask: Mask | None = None
    source: Stream | None = None


class StackTap(Wiretap):
    def __init__(
        self, stack: Weights, config: TransformerConfig, prepare: Callable[[Ids], StackInput]
    ) -> None:
        self._stack = stack
        self._config = config
        self._prepare = prepare
        self.layers = config.layers
        self.heads = config.heads

    def read(self, batch: Batch) -> Streams:
        return self._run(self._prepare(np.array(batch))).output

    def record(self, ids: Sequence[int]) -> TappedRun:
        given = self._prepare(np.array(ids))
        result = self._run(given)

        def resume(first: int, x: Streams, edit_heads: HeadEdit | None) -> Streams:
            for layer in range(first, self.layers):
                changes = LayerChanges(edit_heads if layer == first else None)
                weights = self._stack.blocks[layer]
                x = transformer_block(
                    weights, self._config, x, given.mask, source=given.source, changes=changes
                ).output
            return x

        fetched = np.stack([block.attention.fetched for block in result.blocks])
        return TappedRun(np.stack(result.stages), fetched, resume)

    def writes(self, ids: Sequence[int], position: int) -> Writes:
        result = self._run(self._prepare(np.array(ids)))

        def by_head(weights: Weights, attention: AttentionPass) -> Write:
            return Write(linear(weights.to_output, one_head_a_row(attention.fetched[:, position])))

        in_order = []
        for weights, block in zip(self._stack.blocks, result.blocks, strict=True):
            in_order.append(by_head(weights.attention, block.attention))
            if block.cross:
                in_order.append(by_head(weights.cross, block.cross))
            in_order.append(Write(block.mlp.output[None, position]))
        return Writes(result.embedded[position], in_order, result.output[None])

    def _run(self, given: StackInput) -> TransformerPass:
        return transformer(self._stack, self._config, given.ids, given.mask, source=given.source)
