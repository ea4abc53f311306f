"""Masks: which keys each query may see.

A mask holds 0 where looking is allowed and -inf where it is not, and is added to the scores
before the softmax. Since exp(-inf) = 0, a hidden key gets exactly no weight, and the visible
ones still sum to 1. Rows are queries and columns are keys. Adding two masks applies both.
"""

import numpy as np

from explorer.errors import InputError
from explorer.shapes import Bool, Float

Mask = Float[np.ndarray, "query key"]


def causal(length: int) -> Mask:
    """Each token sees itself and the past, so it cannot read the word that it must predict.

    >>> causal(2).tolist()
    [[0.0, -inf], [0.0, 0.0]]
    """
    query, key = np.indices((length, length))
    return allow(key <= query)


def bidirectional(length: int) -> Mask:
    """Every token sees every token, as in an encoder such as BERT."""
    return allow(np.ones((length, length), dtype=bool))


def padding(length: int, real: int) -> Mask:
    """Nobody sees the filler after the first `real` tokens. It hides columns, not the future."""
    if real < 1:
        raise InputError("A padding mask must leave at least one real token.")
    _, key = np.indices((length, length))
    return allow(key < real)


def prefix(length: int, size: int) -> Mask:
    """The first `size` tokens (a prompt) see each other both ways; the rest are causal."""
    query, key = np.indices((length, length))
    return allow((key <= query) | (key < size))


def sliding_window(length: int, size: int) -> Mask:
    """Each token sees the last `size` tokens, itself included."""
    if size < 1:
        raise InputError("A window must hold at least one token: the token itself.")
    query, key = np.indices((length, length))
    return allow((key <= query) & (key > query - size))


def window_and_sink(length: int, size: int) -> Mask:
    """A window that also keeps the first token, where heads park weight (Xiao et al. 2023)."""
    return np.maximum(sliding_window(length, size), padding(length, 1))


def allow(visible: Bool[np.ndarray, "query key"]) -> Mask:
    return np.where(visible, 0, -np.inf).astype(np.float32)
