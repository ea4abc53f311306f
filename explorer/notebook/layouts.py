"""Weights that are not stored as a row for each query and a column for each key, put that way."""

from dataclasses import replace
from typing import Any

import numpy as np

from explorer.arrays import as_array
from explorer.errors import InputError
from explorer.notebook.weights import GivenWeights, Layer

NOT_STEPS = (
    "This holds several tuples of layers, but they are not the steps of one call of generate(). "
    "Give one of them."
)
BEAMS = "If generate() searched with beams, give its whole output, which says which beam is which."
UNFOLDED = "Each row held only a window of keys, as Longformer's do. They are put in their places."


def join_steps(steps: list[GivenWeights], beams: Any, kind: str) -> GivenWeights:  # noqa: ANN401
    """generate() reads the prompt in its first step, and one more token in each of the others."""
    if any(step.layers.keys() != steps[0].layers.keys() for step in steps):
        raise InputError(NOT_STEPS)
    layers = {number: [step.layers[number] for step in steps] for number in steps[0].layers}
    if beams is not None:
        layers = {number: _follow(beams, parts) for number, parts in layers.items()}
    first, *later = next(iter(layers.values()))
    remarks = [BEAMS] if not kind and len(first) > 1 else []
    # Under a causal mask, the first step sees no more keys than it has queries.
    sees_more = first[..., first.shape[-2] :].any()
    if not kind and sees_more and all(part.shape[-1] == first.shape[-1] for part in later):
        kind = "cross"
    joined = {number: _join(parts, is_cross=kind == "cross") for number, parts in layers.items()}
    return GivenWeights(joined, remarks, kind, is_generated=True)


def _follow(beams: Any, parts: list[Layer]) -> list[Layer]:  # noqa: ANN401
    """A sequence moves from beam to beam as it is written. After its end, its beam is −1."""
    rows = as_array(beams, "beam_indices").astype(int).T
    return [
        np.where(row[:, None, None, None] < 0, 0, part[row])
        for part, row in zip(parts, rows, strict=False)
    ]


def _join(parts: list[Layer], *, is_cross: bool) -> Layer:
    first, *later = parts
    prompt = first.shape[-2]
    for step, part in enumerate(later, start=1):
        # Without a cache, each step reads everything again.
        if part.shape[:2] != first.shape[:2] or part.shape[-2] not in (1, prompt + step):
            raise InputError(NOT_STEPS)
    blocks = [first, *(part[..., -1:, :] for part in later)]
    if is_cross:
        return np.concatenate(blocks, axis=-2)

    read = first.shape[-1] if first[..., prompt:].any() else prompt  # More, after an older cache.
    whole = np.zeros((*first.shape[:2], prompt + len(later), read + len(later)), np.float32)
    for step, block in enumerate(blocks):
        # A static cache has empty places at its end. A sliding one has lost its first keys.
        seen = block[..., : read + step]
        rows = slice(prompt + step - seen.shape[-2], prompt + step)
        whole[..., rows, read + step - seen.shape[-1] : read + step] = seen
    return whole


def is_band(batch: GivenWeights) -> bool:
    """Whether the weights are zero exactly where a window would reach beyond the text."""
    layer = next(iter(batch.layers.values()))
    *_, heads, queries, width = layer.shape
    if width % 2 == 0 or min(queries, width) < 3 or heads < 2:
        return False
    is_used = np.asarray(layer[0].any(axis=0))
    length = int(is_used.any(axis=1).sum())  # Padding's rows are empty.
    keys = _keys_in_band(length, width)
    return length > 1 and np.array_equal(is_used[:length], (keys >= 0) & (keys < length))


def _keys_in_band(queries: int, width: int) -> np.ndarray:
    """
    >>> _keys_in_band(2, 3).tolist()
    [[-1, 0, 1], [0, 1, 2]]
    """
    return np.arange(queries)[:, None] + np.arange(width) - width // 2


def unfold_bands(local: GivenWeights, wide: GivenWeights | None) -> GivenWeights:
    """`wide` has the rows of the global tokens, which see every key and which every query sees."""
    layers = {
        number: _unfold(band, band[..., :0] if wide is None else wide.layers[number])
        for number, band in local.layers.items()
    }
    return replace(local, layers=layers, remarks=[*local.remarks, UNFOLDED])


def _unfold(layer: Layer, wide: Layer) -> Layer:
    """A row is the weights on the global tokens, and then those in the window around its query."""
    length, count = layer.shape[-2], wide.shape[-1]
    band = layer[..., count:]
    keys = _keys_in_band(length, band.shape[-1])
    rows, columns = np.nonzero((keys >= 0) & (keys < length))
    whole = np.zeros((*layer.shape[:3], length), np.float32)
    whole[..., rows, keys[rows, columns]] = band[..., rows, columns]
    for item in range(len(layer)):
        # A global token's own window is empty. So is padding's, but nothing looks at padding.
        is_global = ~layer[item].any(axis=(0, 2)) & wide[item, :, :length].any(axis=(0, 2))
        for order, position in enumerate(np.flatnonzero(is_global)):
            whole[item, :, :, position] = layer[item, :, :, order]
        for order, position in enumerate(np.flatnonzero(is_global)):
            whole[item, :, position] = wide[item, :, :length, order]
    return whole
