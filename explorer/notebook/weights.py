"""Attention weights in the shapes that libraries give them, brought to one shape."""

import re
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from explorer.arrays import as_array
from explorer.errors import InputError
from explorer.notebook.shares import are_shares, is_softmaxed
from explorer.shapes import Float

AXES = ("layer", "batch", "head", "query", "key")
# What the axes before the last two are taken to be, by how many there are.
USUAL_AXES = {0: (), 1: ("head",), 2: ("layer", "head"), 3: ("layer", "batch", "head")}
BATCHED_AXES = {0: (), 1: ("batch",), 2: ("batch", "head"), 3: ("layer", "batch", "head")}
NO_WEIGHTS = (
    "There are no attention weights in this. In transformers, load the model with "
    'attn_implementation="eager" and call it with output_attentions=True. Call '
    "nn.MultiheadAttention with need_weights=True."
)
AVERAGED = (
    "There is one map and no axis of heads. nn.MultiheadAttention gives the mean of the heads, "
    "unless it is called with average_attn_weights=False."
)

Layer = Float[np.ndarray, "batch head query key"]


@dataclass(frozen=True)
class GivenWeights:
    layers: dict[int, Layer]  # By their numbers in the model.
    remarks: list[str] = field(default_factory=list)  # What was assumed.
    kind: str = ""  # Where it is known: "self", "encoder", "decoder" or "cross".
    is_generated: bool = False  # Then the last token was written, and never read.


def read_weights(attention: Any, *, is_batched: bool) -> GivenWeights:  # noqa: ANN401
    """`is_batched` says that the caller spoke of a batch, so a bare array begins with that axis."""
    if attention is None:
        raise InputError(NO_WEIGHTS)
    if hasattr(attention, "items") and not hasattr(attention, "shape"):
        return _from_dictionary(dict(attention.items()), is_batched=is_batched)
    if not _holds_arrays(attention):
        return _from_array(as_array(attention, "the attention"), is_batched=is_batched)
    if pair := output_and_weights(attention):
        return _from_one_call(*pair)
    if len(attention) == 2 and attention[1] is None:  # An output, and no weights.
        raise InputError(NO_WEIGHTS)
    return _from_layers(dict(enumerate(attention)), is_batched=is_batched)


def is_matrices(part: object) -> bool:
    return len(getattr(part, "shape", ())) >= 2


def _holds_arrays(given: object) -> bool:
    """A list of layers or of heads, and not a matrix that is written as lists of numbers."""
    return isinstance(given, tuple | list) and all(
        part is None or is_matrices(part) or _holds_arrays(part) for part in given
    )


def output_and_weights(given: object) -> tuple[np.ndarray, np.ndarray] | None:
    """What one attention layer returns, in either order. Two layers' weights are no such pair."""
    if not isinstance(given, tuple | list) or len(given) != 2 or not all(map(is_matrices, given)):
        return None
    first, second = (as_array(part, "the attention") for part in given)
    for output, weights in ((first, second), (second, first)):
        is_signed = (output < 0).any() and not (weights < 0).any()
        if is_signed or (is_softmaxed(weights) and not are_shares(output)):
            return output, weights
    # With values that are all positive, or scores in place of weights, only the shapes tell.
    has_same_queries = first.shape[:-1] == second.shape[:-1]
    return (first, second) if has_same_queries and first.shape != second.shape else None


def _from_one_call(output: np.ndarray, weights: np.ndarray) -> GivenWeights:
    """The output has a batch axis exactly when the weights have one."""
    if output.ndim > 3:  # Its heads are still apart, as in a function for `check_attention`.
        return GivenWeights({0: _with_all_axes(weights, ("batch", "head"))[0]})
    batch = ("batch",) if output.ndim == 3 else ()
    if weights.ndim > output.ndim:
        return GivenWeights({0: _with_all_axes(weights, (*batch, "head"))[0]})
    return GivenWeights({0: _with_all_axes(weights, batch)[0]}, [AVERAGED])


def _from_dictionary(entries: dict[Any, Any], *, is_batched: bool) -> GivenWeights:
    """Hooks save layers by name, often among other activations."""
    entries = {name: part for name, part in entries.items() if _is_layer(part)}
    weights = {name: part for name, part in entries.items() if _has_weights(part)} or entries
    if not weights:
        raise InputError(NO_WEIGHTS)
    numbers = _layer_numbers([str(name) for name in weights])
    named = sorted(zip(numbers, weights, strict=True))
    if len(weights) == 1 and _holds_arrays(only := weights[named[0][1]]):
        return read_weights(only, is_batched=is_batched)
    batch = _from_layers({number: weights[name] for number, name in named}, is_batched=is_batched)
    ends = (f"layer {number} is “{name}”" for number, name in dict.fromkeys([named[0], named[-1]]))
    return replace(batch, remarks=[f"In the dictionary, {' and '.join(ends)}.", *batch.remarks])


def _is_layer(part: Any) -> bool:  # noqa: ANN401
    if isinstance(part, tuple | list):
        return bool(part) and (_holds_arrays(part) or isinstance(part[0], list))
    return is_matrices(part)


def _has_weights(part: Any) -> bool:  # noqa: ANN401
    if _holds_arrays(part):
        return any(_has_weights(each) for each in part if each is not None)
    return is_softmaxed(as_array(part, "the attention"))


def _layer_numbers(names: list[str]) -> list[int]:
    """The one number in which the names differ, or else their order.

    >>> _layer_numbers(["h.10.attn1", "h.2.attn1"]), _layer_numbers(["early", "late"])
    ([10, 2], [0, 1])
    """
    if len({re.sub(r"\d+", "#", name) for name in names}) == 1:
        for numbers in zip(*(re.findall(r"\d+", name) for name in names), strict=True):
            if len(set(numbers)) == len(names):
                return [int(number) for number in numbers]
    return list(range(len(names)))


def _from_layers(parts: dict[int, Any], *, is_batched: bool) -> GivenWeights:
    """A layer that has no attention may be None, and any may come with its output."""
    layers, remarks = {}, []
    for number, part in parts.items():
        if part is None:
            continue
        if pair := output_and_weights(part):
            batch = _from_one_call(*pair)
        elif _holds_arrays(part) and (not part or any(each is None for each in part)):
            raise InputError(NO_WEIGHTS)
        else:
            batch = _from_layer(as_array(part, "the attention"), is_batched=is_batched)
        layers[number] = batch.layers[0]
        remarks += batch.remarks
    if not layers:
        raise InputError(NO_WEIGHTS)
    return GivenWeights(layers, list(dict.fromkeys(remarks))[:1])


def _from_layer(array: np.ndarray, *, is_batched: bool) -> GivenWeights:
    names = BATCHED_AXES if is_batched or array.ndim == 4 else USUAL_AXES
    layer = _with_all_axes(array, names.get(array.ndim - 2, ()) if array.ndim < 5 else ())[0]
    if array.ndim != 3 or len(array) == 1 or is_batched:
        return GivenWeights({0: layer})
    assumed = "Each layer was read as (head, query, key). If it begins with a batch, give item=."
    return GivenWeights({0: layer}, [assumed])


def _from_array(array: np.ndarray, *, is_batched: bool) -> GivenWeights:
    names = (BATCHED_AXES if is_batched else USUAL_AXES).get(array.ndim - 2, ())
    layers = dict(enumerate(_with_all_axes(array, names)))
    if array.ndim == 2 or array.shape[0] == 1 or is_batched:
        return GivenWeights(layers)
    assumed = f"The shape {array.shape} was read as ({', '.join(names)}, query, key)."
    if "batch" not in names:
        assumed += " If it begins with a batch, choose one with item=."
    return GivenWeights(layers, [assumed])


def _with_all_axes(array: np.ndarray, names: tuple[str, ...]) -> np.ndarray:
    if array.ndim != len(names) + 2 or not array.size:
        raise InputError(
            f"The attention has the shape {array.shape}. Give two to five axes, none of them "
            "empty, of which the last two are the queries and the keys."
        )
    missing = [place for place, name in enumerate(AXES[:3]) if name not in names]
    return np.expand_dims(array, missing)
