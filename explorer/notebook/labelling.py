"""Fitting tokens to attention weights: one item of a batch, without its padding, and its mask."""

import operator
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from explorer.attention import masks
from explorer.attention.masks import Mask
from explorer.attention.readings import Weights
from explorer.errors import InputError
from explorer.figures import safe
from explorer.notebook import padding
from explorer.notebook.outputs import Wanted, read_output
from explorer.notebook.shares import is_looked_at
from explorer.notebook.token_labels import text_labels
from explorer.notebook.weights import GivenWeights
from explorer.text.bpe import readable

HIDDEN_STATES = (
    "These numbers have {rows:,} rows of {columns:,}, and some are negative, so they look like "
    "hidden states or logits. Call the model with output_attentions=True, and give its attentions. "
    "If they are scores between two texts, give the keys' text as key_tokens=."
)
TWO_TEXTS = (
    "The attention has {rows:,} queries and {columns:,} keys. If it joins two texts, or a cache "
    "held the earlier keys, give all the keys' tokens as key_tokens=. Of a Longformer, give the "
    "whole output."
)


@dataclass(frozen=True)
class Labelled:
    weights: Weights
    queries: list[str]
    keys: list[str]  # The same list, in self-attention.
    mask: Mask
    layers: list[int]  # Their numbers in the model.
    opened: int  # The place of the layer that was asked for.
    remarks: list[str]  # All that was assumed or left out.


def label_weights(
    attention: Any,  # noqa: ANN401
    tokens: Any,  # noqa: ANN401
    key_tokens: Any,  # noqa: ANN401
    *,
    layer: int,
    item: int | None,
    kind: str | None,
) -> Labelled:
    query_lists = _token_lists(tokens, "tokens")
    key_lists = _token_lists(key_tokens, "key_tokens")
    is_batched = item is not None or max(len(query_lists), len(key_lists)) > 1
    count = max(map(len, query_lists), default=None)
    batch = read_output(attention, Wanted(kind, count, bool(key_lists), is_batched))
    if batch.kind == "encoder":
        query_lists, key_lists = key_lists or query_lists, []
    if batch.kind == "decoder":
        key_lists = []

    numbers, opened, remarks = _layers_to_draw(batch, layer)
    size = len(batch.layers[numbers[0]])
    chosen = check_index("item", 0 if item is None else item, count=size)
    if size > 1 and item is None:
        remarks.append(f"This is item 0 of a batch of {size}. Choose another with item=.")
    weights = np.stack([batch.layers[number][chosen] for number in numbers])
    queries = _tokens_of(query_lists, chosen, size)
    keys = _tokens_of(key_lists, chosen, size)
    if batch.is_generated and queries and len(queries) > weights.shape[-2]:
        queries = queries[:-1]
        remarks.append("The last token was written and never read, so it has no weights.")

    rows, columns = weights.shape[-2:]
    if keys is None and rows == columns and batch.kind != "cross":
        if size > 1 and len(query_lists) == 1:
            _check_whose(query_lists[0], batch.layers[numbers[0]], chosen)
            remarks.append(f"The one list of tokens was taken for item {chosen}'s." * (chosen > 0))
        weights, queries = _within_one_text(weights, queries)
        keys = queries
    else:
        weights, queries, keys = _across_two_texts(weights, queries, keys, is_padded=size > 1)
    if left_out := max(rows - len(queries), columns - len(keys)):
        remarks.append(f"The padding is left out: {safe.count(left_out, 'token')}.")
    mask = _mask_of(weights, is_self_attention=keys is queries)
    return Labelled(weights, queries, keys, mask, numbers, opened, list(filter(None, remarks)))


def check_index(name: str, value: Any, count: int) -> int:  # noqa: ANN401
    """As in a Python list, −1 is the last. It may be a tensor, such as `argmax` gives."""
    try:
        return range(count)[operator.index(value)]
    except (TypeError, IndexError) as error:
        raise InputError(
            f"Give {name} as a whole number from 0 to {count - 1}, not {value!r}."
        ) from error


def _layers_to_draw(batch: GivenWeights, layer: int) -> tuple[list[int], int, list[str]]:
    """Their numbers, the place of the one that is open, and remarks. Some layers may be missing."""
    numbers = list(batch.layers)
    number = check_index("layer", layer, count=numbers[-1] + 1)
    if number == 0:
        number = numbers[0]
    if number not in numbers:
        raise InputError(f"Choose the layer from {', '.join(map(str, numbers))}, not {number}.")
    if len({each.shape for each in batch.layers.values()}) == 1:
        return numbers, numbers.index(number), list(batch.remarks)
    alone = f"The layers differ in shape, so only layer {number} is drawn. Choose with layer=."
    return [number], 0, [*batch.remarks, alone]


def _token_lists(tokens: Any, name: str) -> list[list[str]]:  # noqa: ANN401
    """One list of tokens, or one for each item of a batch."""
    if tokens is None:
        return []
    advice = (
        f"Give {name} as a list of strings, such as tokenizer.convert_ids_to_tokens(ids) returns, "
        "or as one such list for each item of a batch."
    )
    if isinstance(tokens, str | Mapping | set) or not isinstance(tokens, Iterable):
        raise InputError(advice)
    given = list(tokens)
    is_nested = bool(given) and all(isinstance(each, list | tuple | np.ndarray) for each in given)
    lists = [list(each) for each in given] if is_nested else [given]
    if all(isinstance(token, bytes) for each in lists for token in each):  # As tiktoken gives them.
        return [readable(each) for each in lists]
    if not all(isinstance(token, str) for each in lists for token in each):
        raise InputError(advice)
    return [[str(token) for token in each] for each in lists]


def _tokens_of(lists: list[list[str]], item: int, size: int) -> list[str] | None:
    if len(lists) > 1 and len(lists) != size:
        raise InputError(f"The batch has {size:,} items, and there are {len(lists):,} token lists.")
    return lists[item if len(lists) > 1 else 0] if lists else None


def _check_whose(tokens: list[str], layer: np.ndarray, item: int) -> None:
    """Words where this item has padding, and another item has none, are that other item's."""
    if len(tokens) != layer.shape[-1]:
        return
    unseen = [set(padding.unseen(is_looked_at(each))) for each in layer]
    names = [tokens[position] for position in sorted(unseen[item] - set.intersection(*unseen))]
    is_one_filler = len(names) > 1 and len(set(names)) == 1
    if not is_one_filler and not all(map(padding.may_be_padding, names)):
        raise InputError(
            f"Item {item} of the batch has padding where the tokens have {names[0]!r}, so they "
            "belong to another item. Give this item's own tokens, or a list for each item."
        )


def _within_one_text(weights: Weights, tokens: list[str] | None) -> tuple[Weights, list[str]]:
    count = weights.shape[-1]
    kept = _found(padding.real_tokens(is_looked_at(weights), tokens), count, tokens, "tokens")
    return weights[..., kept, kept], _labels(tokens, kept, count)


def _across_two_texts(
    weights: Weights, queries: list[str] | None, keys: list[str] | None, *, is_padded: bool
) -> tuple[Weights, list[str], list[str]]:
    rows, columns = weights.shape[-2:]
    if keys is None and queries is not None:
        advice = HIDDEN_STATES if (weights < 0).any() else TWO_TEXTS
        raise InputError(advice.format(rows=rows, columns=columns))
    found = padding.real_queries(rows, queries, is_padded=is_padded)
    kept_rows = _found(found, rows, queries, "tokens", axis="queries")
    found = padding.real_keys(is_looked_at(weights[..., kept_rows, :]), keys)
    kept = _found(found, columns, keys, "key_tokens", axis="keys")
    labels = _labels(queries, kept_rows, rows), _labels(keys, kept, columns)
    return weights[..., kept_rows, kept], *labels


def _found(
    kept: slice | None,
    count: int,
    tokens: list[str] | None,
    name: str,
    axis: str = "queries and keys",
) -> slice:
    if kept is None or kept.start == kept.stop:
        raise InputError(
            f"The attention has {count:,} {axis}, and {name} has {len(tokens or ()):,}. Give every "
            "token that the model read, special ones too."
        )
    return kept


def _labels(tokens: list[str] | None, kept: slice, count: int) -> list[str]:
    if tokens is None:
        return [str(position) for position in range(count)]
    return text_labels(tokens if len(tokens) == kept.stop - kept.start else tokens[kept])


def _mask_of(weights: Weights, *, is_self_attention: bool) -> Mask:
    """Weights do not carry their mask. Where no head ever looks ahead, it is taken as causal."""
    is_used = np.asarray(weights.any(axis=(0, 1)))
    if is_self_attention and not np.triu(is_used, k=1).any():
        return masks.causal(len(is_used))
    return masks.allow(np.ones_like(is_used))
