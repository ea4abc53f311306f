"""What a block-recurrent cell does with each block of a text, and what tampering with it costs."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from explorer.errors import InputError
from explorer.models.interface import Model
from explorer.models.long.decoder import LongDecoder
from explorer.shapes import Float


@dataclass(frozen=True)
class Blocks:
    """The last block is filled up to its full size, so it has more columns than the text."""

    reading: Float[np.ndarray, "block head state token"]  # The tokens' weights on the state.
    writing: Float[np.ndarray, "block head state token"]  # The state's weights on the tokens.
    kept: Float[np.ndarray, "block d_model"]  # The share of the old state that the gate keeps.
    losses: Float[np.ndarray, " position"]  # For each token after the first.


@dataclass(frozen=True)
class Tampering:
    how: str  # "wipe" or "freeze".
    block: int
    size: int  # Of a block.
    usual: Float[np.ndarray, " position"]  # The loss of each token after the first.
    extra: Float[np.ndarray, " position"]  # What tampering adds to it.

    def span(self, block: int) -> slice:
        return slice(block * self.size, (block + 1) * self.size)

    @property
    def first_changed(self) -> int:
        """A block reads the state from before it, so a freeze shows only in the next one."""
        return self.block + 1 if self.how == "freeze" else self.block

    @property
    def extra_by_block(self) -> Float[np.ndarray, " block"]:
        blocks = range(count_blocks(len(self.extra), self.size))
        return np.array([self.extra[self.span(block)].mean() for block in blocks])


def count_blocks(tokens: int, size: int) -> int:
    """
    >>> count_blocks(64, 64), count_blocks(65, 64)
    (1, 2)
    """
    return -(-tokens // size)


def step_through(model: Model, ids: Sequence[int]) -> Blocks:
    """Read the text once, and keep what the cell did as small arrays."""
    read = _as_recurrent(model).read(ids)
    steps = read.steps
    return Blocks(
        reading=np.stack([step.tokens_to_state.weights.mT for step in steps]),
        writing=np.stack([step.state_to_tokens.weights for step in steps]),
        kept=np.stack([step.kept.mean(axis=0) for step in steps]),
        losses=read.losses,
    )


def strongest_links(weights: Float[np.ndarray, "state token"], count: int) -> list[tuple[int, int]]:
    """The tokens with the largest weights, in order, each after the state vector of that weight.

    >>> strongest_links(np.array([[0.1, 0.7, 0.2], [0.5, 0.4, 0.1]]), count=2)
    [(0, 1), (1, 0)]
    """
    tokens = np.argsort(-weights.max(axis=0), kind="stable")[:count]
    return [(int(weights[:, token].argmax()), int(token)) for token in tokens]


def tamper(
    model: Model, ids: Sequence[int], usual: Float[np.ndarray, " position"], how: str, block: int
) -> Tampering:
    """Read the text again, with the state wiped at `block`, or frozen from there on."""
    recurrent = _as_recurrent(model)
    if how == "wipe":
        losses = recurrent.read(ids, wipe=block).losses
    elif how == "freeze":
        losses = recurrent.read(ids, freeze=block).losses
    else:
        raise InputError(f"The state can be tampered with by wipe or freeze, not by {how!r}.")
    return Tampering(how, block, recurrent.config.window, usual, extra=losses - usual)


def _as_recurrent(model: Model) -> LongDecoder:
    if not (isinstance(model, LongDecoder) and model.config.kind == "recurrent"):
        raise InputError("This model has no recurrent state. Choose block-recurrent.")
    return model
