"""Finding the padding at either end of a text.

No real query looks at padding. But a real key can go unseen too, so the tokens must agree: they
lack the padding, or name it as a special token.
"""

import re
from collections.abc import Callable
from itertools import takewhile

import numpy as np

from explorer.shapes import Bool
from explorer.text.token_marks import SPECIAL

PAD = re.compile(r"[<\[]\|?pad(ding)?\|?[>\]]|(?-i:PAD)|_+pad_*|", re.IGNORECASE)
NEVER_PADDING = ("[CLS]", "[SEP]", "[MASK]", "<mask>")

Looks = Bool[np.ndarray, "query key"]  # Whether any head gives the key some of the query's weight.


def real_tokens(looks: Looks, tokens: list[str] | None) -> slice | None:
    """Where the text lies, in self-attention. None if no padding makes the tokens fit."""
    count = len(looks)
    if tokens is None:
        return slice(0, count)
    stop = _seen_by_last(looks)
    if len(tokens) != count:
        start = stop - len(tokens)
        return slice(start, stop) if start == 0 or (start > 0 and _is_cut(looks, start)) else None

    # Under a sliding window, late padding sees no real key, and spreads its weight over all.
    named = count - _run(tokens[::-1], PAD.fullmatch)
    if named and not looks[:named, named:].any():
        stop = min(stop, named)
    stop = max(stop, count - _run(tokens[::-1], may_be_padding), 1)
    starts = range(min(_run(tokens, may_be_padding), stop - 1), 0, -1)
    return slice(next((start for start in starts if _is_cut(looks[:stop], start)), 0), stop)


def unseen(looks: Looks) -> list[int]:
    """The positions at the ends that the weights alone would call padding."""
    stop = _seen_by_last(looks)
    start = max((at for at in range(1, stop) if _is_cut(looks[:stop], at)), default=0)
    return [*range(start), *range(stop, len(looks))]


def real_keys(looks: Looks, tokens: list[str] | None) -> slice | None:
    """The same for the keys of cross-attention."""
    count = looks.shape[1]
    seen = np.flatnonzero(looks.any(axis=0))
    if tokens is None or not seen.size:
        return slice(0, count) if tokens is None or len(tokens) == count else None
    start, stop = int(seen[0]), int(seen[-1]) + 1
    if len(tokens) != count:
        return slice(start, stop) if len(tokens) == stop - start else None
    start = min(start, _run(tokens, may_be_padding))
    return slice(start, max(stop, count - _run(tokens[::-1], may_be_padding)))


def real_queries(count: int, tokens: list[str] | None, *, is_padded: bool) -> slice | None:
    """Across two texts, a padding query has weights like any other. Only its token tells."""
    if tokens is None:
        return slice(0, count)
    if len(tokens) != count and not (is_padded and 0 < len(tokens) < count):
        return None
    return slice(0, max(len(tokens) - _run(tokens[::-1], PAD.fullmatch), 1))


def may_be_padding(token: str) -> bool:
    """Many models pad with their mark for the end of a text."""
    is_special = SPECIAL.fullmatch(token) and token not in NEVER_PADDING
    return bool(is_special or PAD.fullmatch(token) or token in ("pad", "_"))


def _seen_by_last(looks: Looks) -> int:
    """One more than the last key that the last query sees. Padding's own row may be empty."""
    rows = np.flatnonzero(looks.any(axis=1))
    return int(np.flatnonzero(looks[rows[-1]])[-1]) + 1 if rows.size else len(looks)


def _is_cut(looks: Looks, start: int) -> bool:
    """Whether no query from `start` on looks back beyond it."""
    return not looks[start:, :start].any()


def _run(tokens: list[str], test: Callable[[str], object]) -> int:
    return len(list(takewhile(test, tokens)))
