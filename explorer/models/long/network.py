"""Stacks of the long-context layers, which read a text in segments and carry on between them."""

from dataclasses import dataclass

import torch
from jaxtyping import Float, Int
from torch import Tensor
from torch.nn.functional import pad

from explorer.models.block import Block, BlockPass
from explorer.models.changes import UNCHANGED, Changes
from explorer.models.long.config import LongConfig
from explorer.models.long.memory import MemoryAttention
from explorer.models.long.recurrent import RecurrentBlock, RecurrentPass, WithState
from explorer.models.long.window import SegmentAttention, WindowAttention
from explorer.models.multi_head import KeyValues
from explorer.models.transformer import Transformer, TransformerPass

Carry = list[KeyValues]  # One for each layer.


@dataclass(frozen=True)
class Segment:
    output: Float[Tensor, "batch position d_model"]
    passes: list[TransformerPass]  # Padded to whole blocks. With feedback, one for each block.
    carry: Carry | None  # None if the segment stops inside a block, where no other can follow.


class LongTransformer(Transformer):
    config: LongConfig

    def make_block(self, layer: int, reads_source: bool) -> Block:
        config, special = self.config, layer == self.config.special_layer
        if special and config.kind == "recurrent":
            return RecurrentBlock(config)
        if special and config.kind == "memory":
            return Block(config, MemoryAttention(config))
        attention = SegmentAttention if config.kind == "xl" else WindowAttention
        return Block(config, attention(config), reads_source=reads_source)

    def read(
        self,
        ids: Int[Tensor, "batch position"],
        carry: Carry | None = None,
        changes: Changes = UNCHANGED,
    ) -> Segment:
        length = ids.shape[1]
        filler = -length % self.config.window  # It comes last, so no real token sees it.
        passes = self.run(pad(ids, (0, filler)), carry, changes)
        output = torch.cat([each.output for each in passes], dim=1)[:, :length]
        return Segment(output, passes, None if filler else self.carry_after(passes[-1]))

    def run(self, ids: Tensor, carry: Carry | None, changes: Changes) -> list[TransformerPass]:
        return [self(ids, carried=carry, changes=changes)]

    def carry_after(self, result: TransformerPass) -> Carry:
        def of(block: Block, done: BlockPass) -> KeyValues:
            assert isinstance(block.attention, WindowAttention)
            last = done.attention.seen[-block.attention.carries :]
            if isinstance(done, RecurrentPass):
                return WithState(last.keys, last.values, done.steps[-1].after)
            return last

        return list(map(of, self.blocks, result.blocks))  # type: ignore[arg-type]


class FeedbackTransformer(LongTransformer):
    """Every layer also reads the state, so the whole stack has to wait for each block in turn.

    The other layers read it after their own attention, as a translator's decoder reads its source.
    """

    def __init__(self, config: LongConfig) -> None:
        super().__init__(config, reads_source=True)

    def run(self, ids: Tensor, carry: Carry | None, changes: Changes) -> list[TransformerPass]:
        layer, passes = self.config.special_layer, []
        recurrent = self.blocks[layer]
        assert isinstance(recurrent, RecurrentBlock)
        for block in ids.split(self.config.window, dim=1):
            held = carry[layer] if carry else None
            first = recurrent.cell.first_state(len(ids))
            source = recurrent.cell.named(held.state if isinstance(held, WithState) else first)
            passes.append(self(block, carried=carry, source=source, changes=changes))
            carry = self.carry_after(passes[-1])
        return passes


def build(config: LongConfig) -> LongTransformer:
    return FeedbackTransformer(config) if config.feedback else LongTransformer(config)
