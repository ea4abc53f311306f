"""A decoder run under each of the masks, and what an edit does to its attention."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from explorer.attention import masks, readings
from explorer.attention.trace import ROUNDING, AttentionMap, Prediction
from explorer.errors import InputError
from explorer.models.interface import Model
from explorer.shapes import Float

MAKERS: dict[str, Callable[..., masks.Mask]] = {
    "causal": masks.causal,
    "bidirectional": masks.bidirectional,
    "padding": masks.padding,
    "prefix": masks.prefix,
    "window": masks.sliding_window,
}
FILLER = "<pad>"
MOST_PIECES = 16  # In a replacement.


@dataclass(frozen=True)
class MaskChoice:
    kind: str  # One of `MAKERS`.
    size: int = 0  # The number of fillers, or the length of the prefix or the window.


@dataclass(frozen=True)
class MaskedRun:
    attention: AttentionMap
    predictions: list[Prediction]  # At every position, the fillers' too.
    length: int  # Without the fillers.

    @property
    def losses(self) -> list[float]:
        """Of every guess that has an answer in the text."""
        return [each.loss for each in self.predictions if each.loss is not None]

    @property
    def mean_loss(self) -> float:
        return sum(self.losses) / len(self.losses)

    @property
    def leaks(self) -> int:
        """How many of those guesses are made by a token that can see the next one."""
        sees_next = np.isfinite(np.diagonal(self.attention.mask, 1))
        return int(sees_next[: self.length - 1].sum())


@dataclass(frozen=True)
class EditEffect:
    tokens: list[str]  # After the edit.
    change: Float[np.ndarray, "query key"]  # In each weight. NaN where the mask hides the key.
    earlier_rows_changed: int

    @property
    def moved(self) -> Float[np.ndarray, " query"]:
        """The share of each token's attention that went to other keys than before."""
        return np.nansum(np.abs(self.change), axis=1) / 2


def run_masked(model: Model, ids: Sequence[int], choice: MaskChoice) -> MaskedRun:
    """One pass, with the chosen mask in every layer."""
    length = len(ids)
    fillers = choice.size if choice.kind == "padding" else 0
    # Any token will do as filler, since nobody can see it.
    padded = [*ids, *[ids[0]] * fillers]
    trace = model.trace_under(padded, make_mask(choice, length))
    tokens = trace.tokens[:length] + [FILLER] * fillers
    predictions = [
        each if position < length - 1 else replace(each, actual=None, loss=None)
        for position, each in enumerate(model.predict(trace))
    ]
    attention = replace(trace.maps["self"], query_tokens=tokens, key_tokens=tokens)
    return MaskedRun(attention, predictions, length)


def make_mask(choice: MaskChoice, length: int) -> masks.Mask:
    """For a text of `length` tokens, and any fillers after it."""
    if choice.kind == "padding":
        return masks.padding(length + choice.size, real=length)
    if choice.kind in ("prefix", "window"):
        return MAKERS[choice.kind](length, choice.size)
    return MAKERS[choice.kind](length)


def spell_replacement(model: Model, word: str, position: int) -> list[int]:
    """The tokens of `word`, after a space unless it opens the text or is punctuation."""
    word = word.strip()
    if not word:
        raise InputError("Type a word to put in that token's place.")
    space = " " if position > 1 and word[0].isalnum() else ""
    pieces = model.encode(space + word[:1000])
    if len(pieces) > MOST_PIECES:
        raise InputError(f"That takes more than {MOST_PIECES} tokens. Type something shorter.")
    return pieces


def measure_edit(
    model: Model,
    ids: Sequence[int],
    pieces: Sequence[int],
    *,
    position: int,
    choice: MaskChoice,
    head: tuple[int, int],
) -> EditEffect:
    """How one head's weights change when `pieces` take the place of the token at `position`.

    Several pieces are read as one afterwards, so that the rows and columns still line up.
    """
    edited = [*ids[:position], *pieces, *ids[position + 1 :]]
    before = run_masked(model, ids, choice).attention
    after = run_masked(model, edited, choice).attention
    weights = after.weights[head]
    tokens = after.query_tokens
    if len(pieces) > 1:
        groups = [[place] for place in range(len(tokens))]
        stop = position + len(pieces)
        groups[position:stop] = [list(range(position, stop))]
        weights = readings.regroup(weights[None, None], groups, groups)[0, 0]
        tokens = readings.group_labels(tokens, groups)

    change = weights - before.weights[head]
    if len(pieces) > 1:
        change[np.abs(change) < ROUNDING] = 0
    earlier_rows_changed = int(change[:position].any(axis=1).sum())
    change[np.isinf(before.mask)] = np.nan
    return EditEffect(tokens, change, earlier_rows_changed)
