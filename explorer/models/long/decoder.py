"""A long-context network with its tokenizer: reading, tracing by block, and writing."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

import numpy as np
import torch
from jaxtyping import Float
from torch import Tensor
from torch.nn.functional import cross_entropy

from explorer.attention import masks, reach
from explorer.attention.masks import Mask
from explorer.attention.trace import AttentionMap, Trace
from explorer.errors import InputError
from explorer.models import recording
from explorer.models.changes import UNCHANGED, Changes
from explorer.models.decoder import Decoder
from explorer.models.long.network import Carry, LongTransformer
from explorer.models.long.recurrent import CellStep, RecurrentBlock, RecurrentPass, WithState
from explorer.text.token_marks import as_one_text

TRACED_WHOLE = 1024  # Tokens. A square of weights for more would take gigabytes.


@dataclass(frozen=True)
class Reading:
    steps: list[CellStep]  # One for each block, if the model has a state.
    losses: Float[np.ndarray, " position"]  # For each token after the first.


class LongDecoder(Decoder):
    network: LongTransformer

    def trace(
        self,
        text: str | Sequence[str],
        *,
        start: int | None = None,
        second: str = "",
        block: int | None = None,
    ) -> Trace:
        """With `block`, the text is read from its beginning and only that block is kept."""
        if block is None:
            return super().trace(text, start=start, second=second)
        ids = self.frame(self.encode(as_one_text(text))[start or 0 :])
        size = self.network.config.window
        if not (isinstance(block, int) and 0 <= block * size < len(ids)):
            raise InputError(f"Choose a block from 0 to {(len(ids) - 1) // size}, not {block!r}.")
        return self._trace(ids[: (block + 1) * size], block * size, UNCHANGED)

    def trace_ids(
        self, ids: Sequence[int], mask: Mask | None = None, *, changes: Changes = UNCHANGED
    ) -> Trace:
        if mask is not None:
            raise InputError(
                "A long-context model has its own mask. Choose tiny-gpt to try others."
            )
        if len(ids) > TRACED_WHOLE:
            blocks = -(-len(ids) // self.network.config.window)
            raise InputError(
                f"A text of {len(ids):,} tokens is traced by block. Give block=, from 0 to "
                f"{blocks - 1}."
            )
        return self._trace(ids, 0, changes)

    @torch.no_grad()
    def _trace(self, ids: Sequence[int], first: int, changes: Changes) -> Trace:
        """Queries run from `first`, which begins a block. Keys go back as far as those can see."""
        config, labels = self.network.config, self.labels(ids)
        size, memory = config.window, config.memory * (config.kind == "memory")
        carry = (
            self.network.read(torch.tensor([ids[:first]]), None, changes).carry if first else None
        )
        (result,) = self.network.read(torch.tensor([ids[first:]]), carry, changes).passes
        count, tokens = len(ids) - first, labels[first:]
        passes = [block.attention for block in result.blocks]

        def spread(layers: Sequence[Any], columns: slice, back: int) -> AttentionMap:
            """From tiles, whose first column lies `back` tokens before each block, to a matrix."""
            tiles, held = (
                recording.stack([each.weights[..., columns] for each in layers]),
                min(first, back),
            )
            dense = np.zeros((*tiles.shape[:3], back + tiles.shape[2] + size), np.float32)
            for at in range(0, tiles.shape[2], size):
                dense[:, :, at : at + size, at : at + tiles.shape[3]] = tiles[:, :, at : at + size]
            seen = [each.seen[-(held + tiles.shape[2]) :][: held + count] for each in layers]
            lead = -(-held // size) * size  # Whole blocks, so that the pattern lines up.
            pattern = (
                reach.direct(config.kind, lead + count, size)
                if columns.stop is None
                else reach.indirect(config.kind, lead + count, size, memory)
            )
            return AttentionMap(
                dense[:, :, :count, back - held : back + count],
                tokens,
                labels[first - held :] if held else tokens,
                recording.stack([each.queries[:, :, :count] for each in layers]),
                recording.stack([each.keys for each in seen]),
                recording.stack([each.values for each in seen]),
                masks.allow(pattern[lead:, lead - held :]),
                scaled=False,
            )

        maps = {"self": spread(passes, slice(-2 * size, None), size)}
        if memory:
            maps["memory"] = spread([passes[config.special_layer]], slice(0, memory), memory)
        if isinstance(special := result.blocks[config.special_layer], RecurrentPass):
            steps, states = special.steps, [f"state {n}" for n in range(config.states)]
            weights, asked = (
                torch.cat(each, dim=2)[:, :, :count].numpy()
                for each in zip(
                    *((s.tokens_to_state.weights, s.read_queries) for s in steps), strict=True
                )
            )
            own = steps[-1].own  # Each block meets its own state. This is the last one's.
            maps["state"] = AttentionMap(
                weights,
                tokens,
                states,
                asked,
                own.keys.numpy(),
                own.values.numpy(),
                np.zeros(weights.shape[2:], np.float32),
                scaled=False,
            )
        return Trace(maps, list(ids[first:]), recording.residual(result)[:, :count], tokens)

    @torch.no_grad()
    def read(
        self, ids: Sequence[int], *, wipe: int | None = None, freeze: int | None = None
    ) -> Reading:
        """At block `wipe` the state starts afresh. From block `freeze` on, it stays as it was."""
        config, text = self.network.config, torch.tensor(ids)
        blocks = -(-len(ids) // config.window)
        cuts = {
            *range(0, blocks, 16),
            *([] if wipe is None else [wipe]),
            *range(blocks if freeze is None else freeze, blocks),
        }
        edges, carry, steps, losses = sorted(cuts | {blocks}), None, [], []
        for first, stop in pairwise(edges):
            if carry and first == wipe:
                recurrent = self.network.blocks[config.special_layer]
                assert isinstance(recurrent, RecurrentBlock)
                carry = self._with_state(carry, recurrent.cell.first_state(1))
            if carry and freeze is not None and first > freeze:
                carry = self._with_state(carry, steps[freeze].before)
            part = slice(first * config.window, stop * config.window)
            segment = self.network.read(text[None, part], carry)
            specials = (each.blocks[config.special_layer] for each in segment.passes)
            steps += [
                step for each in specials if isinstance(each, RecurrentPass) for step in each.steps
            ]
            targets, carry = text[1:][part], segment.carry
            losses.append(
                cross_entropy(
                    self.logits(segment.output[0, : len(targets)]), targets, reduction="none"
                )
            )
        return Reading(steps, torch.cat(losses).numpy())

    def _with_state(self, carry: Carry, state: Tensor) -> Carry:
        return [
            replace(each, state=state) if isinstance(each, WithState) else each for each in carry
        ]

    def read_on(self, ids: list[int], carried: Any) -> tuple[Tensor, Any]:  # noqa: ANN401
        """Only whole blocks can be carried, so the block under way is read again for each token."""
        carry, open_block = carried or (None, [])
        unread = [*open_block, *ids]
        whole = (len(unread) - 1) // self.network.config.window * self.network.config.window
        if whole:
            carry = self.network.read(torch.tensor([unread[:whole]]), carry).carry
        output = self.network.read(torch.tensor([unread[whole:]]), carry).output
        return self.logits(output[0, -1]), (carry, unread[whole:])
