"""A long-context network with its tokenizer: reading, tracing by block, and writing."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from explorer.attention.trace import Trace
from explorer.errors import InputError
from explorer.models.changes import UNCHANGED, Changes
from explorer.models.generation import Generating
from explorer.models.interface import Logits, Vectors
from explorer.models.long.config import LongConfig
from explorer.models.long.network import Carry, Segment, read_segment, starting_state
from explorer.models.long.recurrent import CellStep
from explorer.models.long.tracing import trace_segment
from explorer.models.stack_model import Tokenizing
from explorer.models.transformer import score_tokens
from explorer.operations import cross_entropy
from explorer.shapes import Float
from explorer.text.token_marks import as_one_text

TRACED_WHOLE = 1024  # Tokens. A square of weights for more would take gigabytes.
BLOCKS_AT_ONCE = 16

OpenBlock = tuple[Carry | None, list[int]]  # What the whole blocks left, and the tokens since.


@dataclass(frozen=True)
class LongRun:
    steps: list[CellStep]  # One for each block, if the model has a state.
    losses: Float[np.ndarray, " position"]  # For each token after the first.


class LongDecoder(Tokenizing, Generating):
    config: LongConfig

    @property
    def end_id(self) -> int:  # type: ignore[override]
        return self.tokenizer.start_id

    def logits(self, stream: Vectors) -> Logits:
        return score_tokens(self.weights, stream)

    def spell(self, ids: Iterable[int]) -> str:
        return self.tokenizer.decode(ids)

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
        size = self.config.window
        if not (isinstance(block, int) and 0 <= block * size < len(ids)):
            raise InputError(f"Choose a block from 0 to {(len(ids) - 1) // size}, not {block!r}.")
        return self._trace(ids[: (block + 1) * size], block * size, UNCHANGED)

    def trace_ids(self, ids: Sequence[int], *, changes: Changes = UNCHANGED) -> Trace:
        if len(ids) > TRACED_WHOLE:
            raise InputError(
                f"A text of {len(ids):,} tokens is traced by block. Give block=, from 0 to "
                f"{(len(ids) - 1) // self.config.window}."
            )
        return self._trace(ids, 0, changes)

    def _trace(self, ids: Sequence[int], first: int, changes: Changes) -> Trace:
        carry = self._segment(ids[:first], None, changes).carry if first else None
        segment = self._segment(ids[first:], carry, changes)
        return trace_segment(self.config, segment, ids, self.labels(ids), first)

    def read(
        self, ids: Sequence[int], *, wipe: int | None = None, freeze: int | None = None
    ) -> LongRun:
        """At block `wipe` the state starts afresh. From block `freeze` on, it stays as it was."""
        size = self.config.window
        blocks = -(-len(ids) // size)
        edges = {*range(0, blocks, BLOCKS_AT_ONCE), blocks}
        if wipe is not None:
            edges.add(wipe)
        if freeze is not None:
            edges.update(range(freeze, blocks))

        carry = None
        steps: list[CellStep] = []
        losses = []
        for first, stop in pairwise(sorted(edges)):
            if carry and first == wipe:
                carry = replace(carry, state=starting_state(self.weights, self.config, batch=()))
            if carry and freeze is not None and first > freeze:
                carry = replace(carry, state=steps[freeze].before)
            part = slice(first * size, stop * size)
            segment = self._segment(ids[part], carry)
            carry = segment.carry
            steps += segment.steps
            targets = np.array(ids[1:][part], dtype=int)
            losses.append(cross_entropy(self.logits(segment.output[: len(targets)]), targets))
        return LongRun(steps, np.concatenate(losses))

    def read_on(self, ids: list[int], carried: OpenBlock | None) -> tuple[Logits, OpenBlock]:
        """Only whole blocks can be carried, so the block under way is read again for each token."""
        carry, open_block = carried or (None, [])
        unread = [*open_block, *ids]
        whole = (len(unread) - 1) // self.config.window * self.config.window
        if whole:
            carry = self._segment(unread[:whole], carry).carry
        output = self._segment(unread[whole:], carry).output
        return self.logits(output[-1]), (carry, unread[whole:])

    def _segment(
        self, ids: Sequence[int], carry: Carry | None, changes: Changes = UNCHANGED
    ) -> Segment:
        return read_segment(self.weights, self.config, np.array(ids), carry, changes)
