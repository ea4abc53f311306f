"""Fitting tokens to attention weights: one item of a batch, without its padding, and its mask."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from explorer.attention import masks
from explorer.attention.masks import Mask
from explorer.attention.readings import Weights
from explorer.errors import InputError
from explorer.figures import safe
from explorer.notebook.weights import read_weights
from explorer.text.token_marks import SPECIAL, without_marks

PAD = re.compile(r"[<\[]\|?pad\|?[>\]]", re.IGNORECASE)


@dataclass(frozen=True)
class Labelled:
    weights: Weights
    queries: list[str]
    keys: list[str]  # The same list, in self-attention.
    mask: Mask
    remarks: list[str]  # All that was assumed or left out.


def label_weights(attention: Any, tokens: Any, key_tokens: Any, item: int | None) -> Labelled:  # noqa: ANN401
    query_lists = _token_lists(tokens, "tokens")
    key_lists = _token_lists(key_tokens, "key_tokens")
    batch = read_weights(attention, is_batched=item is not None or len(query_lists) > 1)
    size = batch.weights.shape[1]
    chosen = check_index("item", item or 0, count=size)
    remarks = [batch.assumed]
    if size > 1 and item is None:
        remarks.append(f"This is item 0 of a batch of {size}. Choose another with item=.")

    weights = batch.weights[:, chosen]
    queries = _tokens_of(query_lists, chosen, size)
    keys = _tokens_of(key_lists, chosen, size)
    rows, columns = weights.shape[-2:]
    if keys is None and rows == columns:
        kept, queries = _real_keys(weights, queries, "tokens")
        weights, keys = weights[..., kept, kept], queries
    else:
        if keys is None and queries is not None:
            raise InputError(
                f"The attention has {rows:,} queries and {columns:,} keys, so it joins two texts. "
                "Give the keys' text as key_tokens=."
            )
        kept_rows, queries = _real_queries(rows, queries, is_padded=size > 1)
        kept, keys = _real_keys(weights[..., kept_rows, :], keys, "key_tokens")
        weights = weights[..., kept_rows, kept]
    if padding := max(rows - len(queries), columns - len(keys)):
        remarks.append(f"The padding is left out: {safe.count(padding, 'token')}.")
    mask = _mask_of(weights, is_self_attention=keys is queries)
    return Labelled(weights, queries, keys, mask, [remark for remark in remarks if remark])


def check_index(name: str, value: object, count: int) -> int:
    """As in a Python list, −1 is the last."""
    if not isinstance(value, int | np.integer) or not -count <= value < count:
        raise InputError(f"Give {name} as a whole number from 0 to {count - 1}, not {value!r}.")
    return int(value) % count


def _token_lists(tokens: Any, name: str) -> list[list[str]]:  # noqa: ANN401
    """One list of tokens, or one for each item of a batch."""
    if tokens is None:
        return []
    advice = (
        f"Give {name} as a list of strings, such as tokenizer.convert_ids_to_tokens(ids) returns, "
        "or as one such list for each item of a batch."
    )
    if isinstance(tokens, str | Mapping) or not isinstance(tokens, Iterable):
        raise InputError(advice)
    given = list(tokens)
    is_nested = bool(given) and all(isinstance(each, list | tuple | np.ndarray) for each in given)
    lists = [list(each) for each in given] if is_nested else [given]
    if not all(isinstance(token, str) for each in lists for token in each):
        raise InputError(advice)
    return lists


def _tokens_of(lists: list[list[str]], item: int, size: int) -> list[str] | None:
    if len(lists) > 1 and len(lists) != size:
        raise InputError(f"The batch has {size:,} items, and there are {len(lists):,} token lists.")
    return lists[item if len(lists) > 1 else 0] if lists else None


def _real_keys(weights: Weights, tokens: list[str] | None, name: str) -> tuple[slice, list[str]]:
    """Padding lies at one end, and no head of the last query gives it any weight.

    A real key can look the same, so the tokens must agree: they lack it, or name it as special.
    """
    count = weights.shape[-1]
    if tokens is None:
        return slice(None), _numbered(count)
    seen = np.flatnonzero(weights[:, :, -1].any(axis=(0, 1)))
    real = slice(seen[0], seen[-1] + 1) if seen.size else slice(0, count)
    if len(tokens) == real.stop - real.start:
        return real, without_marks(tokens)
    _check_count(count, "keys" if name == "key_tokens" else "queries and keys", tokens, name)
    if all(map(SPECIAL.fullmatch, tokens[: real.start] + tokens[real.stop :])):
        return real, without_marks(tokens[real])
    return slice(None), without_marks(tokens)


def _real_queries(
    count: int, tokens: list[str] | None, *, is_padded: bool
) -> tuple[slice, list[str]]:
    """Across two texts, a padding query has weights like any other. Only its token tells."""
    if tokens is None:
        return slice(None), _numbered(count)
    if not (is_padded and 0 < len(tokens) < count):
        _check_count(count, "queries", tokens, "tokens")
    stop = len(tokens)
    while stop > 1 and PAD.fullmatch(tokens[stop - 1]):
        stop -= 1
    return slice(stop), without_marks(tokens[:stop])


def _check_count(count: int, axis: str, tokens: list[str], name: str) -> None:
    if len(tokens) != count:
        raise InputError(
            f"The attention has {count:,} {axis}, and {name} has {len(tokens):,}. Give every token "
            "that the model read, special ones too."
        )


def _numbered(count: int) -> list[str]:
    return [str(position) for position in range(count)]


def _mask_of(weights: Weights, *, is_self_attention: bool) -> Mask:
    """Weights do not carry their mask. Where no head ever looks ahead, it is taken as causal."""
    is_used = np.asarray(weights.any(axis=(0, 1)))
    if is_self_attention and not np.triu(is_used, k=1).any():
        return masks.causal(len(is_used))
    return masks.allow(np.ones_like(is_used))
