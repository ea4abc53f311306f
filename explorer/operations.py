"""What the networks need beyond the array API standard.

A network's forward pass is written once. It runs on NumPy's arrays for a page, and on torch's
tensors for training. Each function here spells out its formula for NumPy. It hands a tensor to
torch's own kernel, which is quicker and knows its gradient.
"""

import math
from importlib import import_module
from typing import Any

import numpy as np
from array_api_compat import array_namespace, is_torch_array

from explorer.shapes import Float, Int

Array = Any  # A NumPy array or a torch tensor.
Layer = Any  # Something with a `weight`, and perhaps a `bias`.

NORM_EPSILON = 1e-5  # It keeps a norm from dividing by zero.
KEYS_IN_A_TILE = 64


def library_of(x: Array) -> Any:  # noqa: ANN401
    """NumPy or torch, under the standard's names. By custom the result is called `xp`."""
    return array_namespace(x) if is_torch_array(x) else np


def like(x: Array, constant: np.ndarray) -> Array:
    """A constant, such as a mask, in the library of `x`, on its device and at its precision."""
    precision = x.dtype if constant.dtype.kind == "f" else None
    return library_of(x).asarray(constant, dtype=precision, device=x.device)


def no_gradient(x: Array) -> Array:
    """The same numbers, through which training does not reach back."""
    return x.detach() if is_torch_array(x) else x


def look_up(
    table: Float[Array, "row width"], ids: Int[np.ndarray, "..."], *, sparse: bool = False
) -> Float[Array, "... width"]:
    """The table's row for each id. With `sparse`, only those rows get a gradient."""
    if is_torch_array(table):
        return _kernels().embedding(like(table, ids), table, sparse=sparse)
    return table[ids]


def linear(layer: Layer, x: Float[Array, "... d_in"]) -> Float[Array, "... d_out"]:
    """x Wᵀ + b. The weight has a row for each output."""
    bias = getattr(layer, "bias", None)
    if is_torch_array(x):
        return _kernels().linear(x, layer.weight, bias)
    rows = x.reshape(-1, x.shape[-1])  # One large product is quicker than many small ones.
    y = np.dot(rows, layer.weight.T)  # In a browser, twice as quick as `@`.
    if bias is not None:
        y += bias
    return y.reshape(*x.shape[:-1], len(layer.weight))


def layer_norm(layer: Layer, x: Float[Array, "... d_model"]) -> Float[Array, "... d_model"]:
    """Give each vector a mean of 0 and a variance of 1, and then a learned gain and bias."""
    if is_torch_array(x):
        return _kernels().layer_norm(x, x.shape[-1:], layer.weight, layer.bias, NORM_EPSILON)
    centred = x - x.mean(axis=-1, keepdims=True)
    variance = (centred * centred).mean(axis=-1, keepdims=True)
    return centred / np.sqrt(variance + NORM_EPSILON) * layer.weight + layer.bias


def unit_rows(x: Float[Array, "... width"]) -> Float[Array, "... width"]:
    """Scale each vector to length 1. One of zeros stays as it is."""
    if is_torch_array(x):
        return _kernels().normalize(x, dim=-1)
    lengths = np.linalg.norm(x, axis=-1, keepdims=True)
    return x / np.where(lengths > 0, lengths, 1)


def softmax(x: Float[Array, "... choice"]) -> Float[Array, "... choice"]:
    """Along the last axis, make the numbers positive and their sum 1.

    >>> softmax(np.array([1.0, 1.0, 2.0])).round(4).tolist()
    [0.2119, 0.2119, 0.5761]
    """
    if is_torch_array(x):
        return x.softmax(dim=-1)
    powers = np.exp(x - x.max(axis=-1, keepdims=True))  # Less the largest, so none overflows.
    return powers / powers.sum(axis=-1, keepdims=True)


def log_softmax(x: Float[Array, "... choice"]) -> Float[Array, "... choice"]:
    if is_torch_array(x):
        return x.log_softmax(dim=-1)
    gaps = x - x.max(axis=-1, keepdims=True)
    return gaps - np.log(np.exp(gaps).sum(axis=-1, keepdims=True))


def cross_entropy(
    logits: Float[Array, "... choice"], targets: Int[np.ndarray, "..."]
) -> Float[Array, "..."]:
    """The loss of each row: −ln of the probability that it gives its target."""
    if is_torch_array(logits):
        rows = logits.reshape(-1, logits.shape[-1])
        flat_targets = like(logits, targets.astype(np.int64).ravel())
        return _kernels().cross_entropy(rows, flat_targets, reduction="none").reshape(targets.shape)
    return -np.take_along_axis(log_softmax(logits), targets[..., None], axis=-1)[..., 0]


def sigmoid(x: Array) -> Array:
    """1 / (1 + e^−x), in a form that cannot overflow."""
    if is_torch_array(x):
        return x.sigmoid()
    return (1 + np.tanh(x / 2)) / 2


def log_sigmoid(x: Array) -> Array:
    if is_torch_array(x):
        return _kernels().logsigmoid(x)
    return -np.logaddexp(0, -x)


def gelu(x: Array) -> Array:
    """x Φ(x), where Φ is the normal distribution: nearly 0 below zero, and nearly x above.

    NumPy has no Φ. This is Abramowitz and Stegun's 7.1.26, which is within 1e-7 of it.
    """
    if is_torch_array(x):
        return _kernels().gelu(x)
    size = np.abs(x)
    t = 1 / (1 + 0.3275911 / math.sqrt(2) * size)
    series = 1.061405429 * t
    for coefficient in (-1.453152027, 1.421413741, -0.284496736, 0.254829592):
        series += coefficient
        series *= t
    tail = series * np.exp(x * x * -0.5) * 0.5  # Φ(−|x|)
    return np.maximum(x, 0) - size * tail


def fused_attention(
    queries: Float[Array, "*batch query d_head"],
    keys: Float[Array, "*batch key d_head"],
    values: Float[Array, "*batch key d_head"],
    mask: Float[np.ndarray, "query key"] | None,
) -> Float[Array, "*batch query d_head"]:
    """Attention's output, without ever holding all of its weights (Dao et al. 2022).

    The keys are read a tile at a time. Each query keeps only its largest score so far, and two
    sums. When a larger score comes, both sums are scaled down to match it.
    """
    if is_torch_array(queries):
        added = None if mask is None else like(queries, mask)
        return _kernels().scaled_dot_product_attention(queries, keys, values, added)
    largest = np.full_like(queries[..., :1], np.finfo(queries.dtype).min)
    total = np.zeros_like(largest)
    weighted = np.zeros_like(largest)
    for first in range(0, keys.shape[-2], KEYS_IN_A_TILE):
        tile = slice(first, first + KEYS_IN_A_TILE)
        scores = queries @ keys[..., tile, :].mT / math.sqrt(queries.shape[-1])
        if mask is not None:
            scores += mask[..., tile]
        now_largest = np.maximum(largest, scores.max(axis=-1, keepdims=True))
        shrink = np.exp(largest - now_largest)
        powers = np.exp(scores - now_largest)
        total = shrink * total + powers.sum(axis=-1, keepdims=True)
        weighted = shrink * weighted + powers @ values[..., tile, :]
        largest = now_largest
    return weighted / total


def _kernels() -> Any:  # noqa: ANN401
    """Whoever has a tensor has already imported torch."""
    return import_module("torch.nn.functional")
