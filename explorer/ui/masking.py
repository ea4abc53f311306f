"""Running a decoder under each of the masks that the lesson offers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from explorer.attention import masks
from explorer.attention.trace import AttentionMap, Prediction
from explorer.errors import InputError

if TYPE_CHECKING:
    from explorer.models.decoder import Decoder

MASKS = {
    "causal": "Causal",
    "bidirectional": "Bidirectional",
    "padding": "Padding",
    "prefix": "Prefix",
    "window": "Sliding window",
}
MAKERS: dict[str, Callable[..., masks.Mask]] = {
    "causal": masks.causal,
    "bidirectional": masks.bidirectional,
    "padding": masks.padding,
    "prefix": masks.prefix,
    "window": masks.sliding_window,
}
SIZES = {"padding": "Fillers", "prefix": "Prefix length", "window": "Window"}


@dataclass(frozen=True)
class Masked:
    attention: AttentionMap
    predictions: list[Prediction]


def run(model: "Decoder", ids: Sequence[int], kind: str, size: int) -> Masked:
    """`size` is the number of fillers, or the length of the prefix or the window."""
    real = len(ids)
    if kind == "padding":
        # Any token will do as filler, since nobody can see it.
        ids, size = [*ids, *[model.tokenizer.start_id] * size], real
    mask = MAKERS[kind](len(ids), size) if kind in SIZES else MAKERS[kind](len(ids))
    trace = model.trace_ids(ids, mask)
    tokens = trace.maps["self"].query_tokens[:real] + ["<pad>"] * (len(ids) - real)
    predictions = [
        each if position < real - 1 else replace(each, actual=None, loss=None)
        for position, each in enumerate(model.predict(trace))
    ]
    return Masked(replace(trace.maps["self"], query_tokens=tokens, key_tokens=tokens), predictions)


def edit(model: "Decoder", ids: Sequence[int], position: int, word: str) -> list[int]:
    """`ids` with one token replaced by `word`, cut to the old length so that rows line up."""
    if not word.strip():
        raise InputError("Type a word to put in that token's place.")
    new = model.tokenizer.encode((" " if position > 1 else "") + word.strip())
    return [*ids[:position], *new, *ids[position + 1 :]][: len(ids)]
