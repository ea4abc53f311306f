"""Attention weights in the shapes that libraries give them, brought to one shape."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from jaxtyping import Float

from explorer.arrays import as_array
from explorer.errors import InputError

AXES = ("layer", "batch", "head", "query", "key")
# What the axes before the last two are taken to be, by how many there are.
USUAL_AXES = {0: (), 1: ("head",), 2: ("layer", "head"), 3: ("layer", "batch", "head")}
BATCHED_AXES = {0: (), 1: ("batch",), 2: ("batch", "head"), 3: ("layer", "batch", "head")}
NO_WEIGHTS = (
    "There are no attention weights in this. In transformers, load the model with "
    'attn_implementation="eager" and call it with output_attentions=True. Call '
    "nn.MultiheadAttention with need_weights=True."
)
FROM_GENERATE = (
    "This holds a tuple of layers for each step, as generate() returns. Give its first step, which "
    "read the prompt, or run the model once on the whole text."
)


@dataclass(frozen=True)
class Batch:
    weights: Float[np.ndarray, "layer batch head query key"]
    assumed: str = ""  # How the axes were read, where another reading was possible.


def read_weights(attention: Any, *, is_batched: bool) -> Batch:  # noqa: ANN401
    """`is_batched` says that the caller spoke of a batch, so a bare array begins with that axis."""
    attention = getattr(attention, "attentions", attention)  # A transformers model's whole output.
    if hasattr(attention, "cross_attentions"):
        raise InputError(
            "This model has three kinds of attention. Give its encoder_attentions, "
            "decoder_attentions or cross_attentions."
        )
    is_sequence = isinstance(attention, tuple | list)
    parts = list(attention) if is_sequence else [attention]
    if not parts or any(part is None for part in parts):
        raise InputError(NO_WEIGHTS)
    if all(isinstance(part, tuple) and part and _is_matrices(part[0]) for part in parts):
        raise InputError(FROM_GENERATE)
    if is_sequence and all(map(_is_matrices, parts)):
        arrays = [as_array(part, "the attention") for part in parts]
        if _is_output_and_weights(arrays):
            return _from_multihead_attention(*arrays)
        return _from_layers(arrays, is_batched=is_batched)
    return _from_array(as_array(attention, "the attention"), is_batched=is_batched)


def _is_matrices(part: object) -> bool:
    return len(getattr(part, "shape", ())) >= 2


def _is_output_and_weights(arrays: list[np.ndarray]) -> bool:
    """Two layers have one shape, and are alike in having negative numbers or none."""
    if len(arrays) != 2:
        return False
    first, second = arrays
    if first.ndim > 3 and first.shape[:-1] != second.shape[:-1]:
        return False
    return first.shape != second.shape or first.min(initial=0) < 0 <= second.min(initial=0)


def _from_multihead_attention(output: np.ndarray, weights: np.ndarray) -> Batch:
    """The output has a batch axis exactly when the weights have one."""
    if output.ndim > 3:  # Its heads are still apart, as in a function for `check_attention`.
        return Batch(_with_all_axes(weights, ("batch", "head")))
    batch = ("batch",) if output.ndim == 3 else ()
    if weights.ndim > output.ndim:
        return Batch(_with_all_axes(weights, (*batch, "head")))
    averaged = (
        "This is the mean of the heads. Call nn.MultiheadAttention with "
        "average_attn_weights=False to see each."
    )
    return Batch(_with_all_axes(weights, batch), averaged)


def _from_layers(layers: list[np.ndarray], *, is_batched: bool) -> Batch:
    shapes = dict.fromkeys(layer.shape for layer in layers)
    if len(shapes) > 1:
        raise InputError(f"The layers must have one shape, and they have {_listed(*shapes)}.")
    inner = {2: (), 3: ("batch",) if is_batched else ("head",), 4: ("batch", "head")}
    return Batch(_with_all_axes(np.stack(layers), ("layer", *inner.get(layers[0].ndim, ()))))


def _from_array(array: np.ndarray, *, is_batched: bool) -> Batch:
    names = (BATCHED_AXES if is_batched else USUAL_AXES).get(array.ndim - 2, ())
    weights = _with_all_axes(array, names)
    if array.ndim == 2 or array.shape[0] == 1 or is_batched:
        return Batch(weights)
    assumed = f"The shape {array.shape} was read as ({', '.join(names)}, query, key)."
    if "batch" not in names:
        assumed += " If it begins with a batch, choose one with item=."
    return Batch(weights, assumed)


def _with_all_axes(array: np.ndarray, names: tuple[str, ...]) -> np.ndarray:
    if array.ndim != len(names) + 2 or not array.size:
        raise InputError(
            f"The attention has the shape {array.shape}. Give two to five axes, none of them "
            "empty, of which the last two are the queries and the keys."
        )
    missing = [place for place, name in enumerate(AXES[:3]) if name not in names]
    return np.expand_dims(array, missing)


def _listed(*shapes: tuple[int, ...]) -> str:
    return " and ".join(map(str, shapes))
