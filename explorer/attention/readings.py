"""Other ways to read attention weights. Each keeps every row summing to 1.

Every function takes weights and returns weights, so they can be used together.
"""

import re
from collections.abc import Sequence

import numpy as np

from explorer.shapes import Float

Weights = Float[np.ndarray, "layer head query key"]
Groups = list[list[int]]  # Positions that are read as one, in order.
LATER_BYTES = re.compile(r".\([2-4]/[2-4]\)")  # The rest of a character: see `bpe.readable`.


def mean_of_heads(weights: Weights) -> Weights:
    return weights.mean(axis=1, keepdims=True)


def rollout(weights: Weights) -> Weights:
    """How much of each input reaches each token, up to each layer (Abnar and Zuidema 2020).

    Half of every layer is taken to be its residual connection, which leaves a token where it is.
    That is a rough guess, and the MLPs are left out.
    """
    staying = np.eye(weights.shape[-1], dtype=weights.dtype)
    layers = [staying]
    for layer in mean_of_heads(weights):
        layers.append((layer + staying) / 2 @ layers[-1])
    return np.stack(layers[1:])


def group_tokens(tokens: Sequence[str], specials: set[str], *, merge: bool, hide: bool) -> Groups:
    """With `merge`, a token joins the last if letters meet; with `hide`, special ones are left out.

    >>> group_tokens(["<start>", "Z", "orbo", " ran", "."], {"<start>"}, merge=True, hide=True)
    [[1, 2], [3], [4]]
    """
    groups: Groups = []
    for position, token in enumerate(tokens):
        before = tokens[position - 1] if position else " "
        touching = (before[-1:].isalnum() or before.endswith(("'", "’"))) and token[:1].isalnum()
        if hide and token in specials:
            continue
        if merge and groups and (touching or LATER_BYTES.match(token)):
            groups[-1].append(position)
        else:
            groups.append([position])
    return groups or [[position] for position in range(len(tokens))]


def group_labels(tokens: Sequence[str], groups: Groups) -> list[str]:
    joined = ("".join(tokens[position] for position in group) for group in groups)
    return [
        re.sub(r"\(1/[2-4]\)", "", LATER_BYTES.sub("", each)) if len(group) > 1 else each
        for each, group in zip(joined, groups, strict=True)
    ]


def regroup(weights: Weights, queries: Groups, keys: Groups) -> Weights:
    """Add up a word's columns, and average its rows (Clark et al. 2019). Then renormalise.

    A row that gave everything to keys that were left out stays at 0.
    """
    gather, spread = _membership(queries, weights.shape[-2]), _membership(keys, weights.shape[-1])
    merged = np.empty((*weights.shape[:2], len(queries), len(keys)), dtype=np.float32)
    for layer, heads in enumerate(weights):
        summed = gather @ heads @ spread.T
        merged[layer] = summed / summed.sum(axis=-1, keepdims=True).clip(min=1e-30)
    return merged


def shrink(weights: Weights, side: int) -> Weights:
    """Thumbnails. Each cell is the largest that it covers, so that thin diagonals survive."""
    block = -(-max(weights.shape[-2:]) // side)
    for axis in (-2, -1):
        moved = np.moveaxis(weights, axis, 0)
        largest = moved[::block].copy()
        for offset in range(1, block):
            part = moved[offset::block]
            np.maximum(largest[: len(part)], part, out=largest[: len(part)])
        weights = np.moveaxis(largest, 0, axis)
    return weights


def _membership(groups: Groups, length: int) -> Float[np.ndarray, "group position"]:
    table = np.zeros((len(groups), length), dtype=np.float32)
    for row, positions in enumerate(groups):
        table[row, positions] = 1
    return table
