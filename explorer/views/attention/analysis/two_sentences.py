"""How attention differs between two sentences, and whether their endings reach their openings."""

from dataclasses import dataclass

import numpy as np
import regex

from explorer.attention import masks
from explorer.attention.trace import ROUNDING, AttentionMap
from explorer.shapes import Float


@dataclass(frozen=True)
class SharedOpening:
    length: int  # How many query tokens the two have in common, from the start.
    largest_change: float  # In any weight of those rows.
    is_causal: bool  # Whether the mask hides every later token.
    are_same: bool  # Whether neither has a query token beyond those.

    @property
    def has_changed(self) -> bool:
        return self.largest_change >= ROUNDING


def compare_openings(
    first: AttentionMap, second: AttentionMap, head: tuple[int, int]
) -> SharedOpening:
    same = [a == b for a, b in zip(first.query_tokens, second.query_tokens, strict=False)]
    length = [*same, False].index(False)
    width = min(len(first.key_tokens), len(second.key_tokens))
    change = first.weights[head][:length, :width] - second.weights[head][:length, :width]
    is_causal = all(
        np.array_equal(each.mask, masks.causal(len(each.mask))) for each in (first, second)
    )
    return SharedOpening(
        length=length,
        largest_change=float(np.abs(change).max(initial=0)),
        is_causal=is_causal,
        are_same=first.query_tokens == second.query_tokens,
    )


def weight_moved(
    first: AttentionMap, second: AttentionMap
) -> Float[np.ndarray, "layer head query"]:
    """How much of a row's weight leaves one key and arrives at another, between the two texts.

    The first key is left aside, since weight that is parked there says little.
    """
    rows, columns = np.minimum(first.mask.shape, second.mask.shape)
    change = first.weights[..., :rows, 1:columns] - second.weights[..., :rows, 1:columns]
    return np.minimum(change.max(axis=-1, initial=0), -change.min(axis=-1, initial=0))


def with_another_ending(text: str, word: str = "") -> str:
    """The text with its last word changed: to `word`, if one is given and it differs.

    >>> with_another_ending("He waved to Lily."), with_another_ending("I saw a cat")
    ('He waved to Ben.', 'I saw a dog')
    """
    opening = " ".join(text[:200].split()[:12])
    last = regex.search(r"\w+(?=\W*$)", opening)
    if not last:
        return opening
    choices = ["Ben", "Lily"] if last[0].istitle() else ["dog", "cat"]
    other = next(each for each in [word, *choices] if each not in ("", last[0]))
    return opening[: last.start()] + other + opening[last.end() :]
