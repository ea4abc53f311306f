"""Keeping a chosen token chosen while the text around it is edited.

An address names a token by its position, which an edit before it changes.
"""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

from explorer.visits.address import Address

Tokens = Sequence[Hashable]
LONGEST_WORD = 4  # In tokens. Where more were replaced, nothing stands for the chosen one.


@dataclass(frozen=True)
class Pin:
    tokens: Tokens
    position: int


@dataclass(frozen=True)
class _Drawn:
    """One parameter, as the last run left it."""

    occasion: tuple[str, str]  # The view, and the parameter's stamp.
    tokens: Tokens
    value: str | None
    pin: Pin | None  # Outlasts its token, which may be typed again.


def find(pin: Pin, tokens: Tokens) -> int | None:
    """Where the pinned token is now, or the word that took its place.

    >>> find(Pin(["saw", "Lily", "wave"], 2), ["saw", "P", "ri", "ya", "wave"])
    4
    """
    edits = SequenceMatcher(None, pin.tokens, tokens, autojunk=False).get_opcodes()
    for kind, start, end, new_start, new_end in edits:
        is_kept = kind == "equal" or (kind == "replace" and end - start <= LONGEST_WORD)
        if is_kept and start <= pin.position < end:
            return min(new_start + pin.position - start, new_end - 1)
    return None


def follow(here: Address, view: str, counted: Mapping[str, Tokens]) -> bool:
    """Move each parameter along with its token. Returns whether any has moved."""
    return any([_follow(here, view, name, tokens) for name, tokens in counted.items()])  # noqa: C419


def _follow(here: Address, view: str, name: str, tokens: Tokens) -> bool:
    drawn = here.pins
    last, given = drawn.get(name), here.values.get(name)
    if last is None or last.occasion != (view, here.stamp_of(name)):
        pin = _pin(tokens, given)  # It was set for this very text, as by a link.
    else:
        pin = last.pin if given == last.value else _pin(last.tokens, given)

    value = given
    if pin and pin.tokens != tokens:
        position = find(pin, tokens)
        value = None if position is None else str(position)
        if position is not None and tokens[position] == pin.tokens[pin.position]:
            pin = Pin(tokens, position)
    elif pin:
        value = str(pin.position)
    if value != given:
        here.write(name, value)
    drawn[name] = _Drawn((view, here.stamp_of(name)), tokens, value, pin)
    return value != given


def _pin(tokens: Tokens, value: str | None) -> Pin | None:
    positions = [str(position) for position in range(len(tokens))]
    return Pin(tokens, positions.index(value)) if value in positions else None
