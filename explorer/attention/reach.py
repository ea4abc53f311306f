"""Who can see whom in each kind of long-context layer, and how far a stack of them reaches."""

import numpy as np

from explorer.shapes import Bool

KINDS = {
    "full": "Full",
    "window": "Sliding window",
    "xl": "Transformer-XL",
    "memory": "Memorizing",
    "recurrent": "Block-recurrent",
}
Seen = Bool[np.ndarray, "query key"]


def direct(kind: str, length: int, window: int) -> Seen:
    """What attention itself covers, in every layer."""
    query, key = np.indices((length, length))
    if kind == "xl":  # Its own segment so far, and all of the one before.
        return (key <= query) & (key // window >= query // window - 1)
    return (key <= query) & ((kind == "full") | (key > query - window))


def indirect(kind: str, length: int, window: int, memory: int) -> Seen:
    """What the one special layer can also draw on: its memory, or all that its state has read."""
    query, key = np.indices((length, length))
    block = query // window * window
    oldest = {"memory": block - memory, "recurrent": 0 * block}.get(kind, block)
    return (key < block) & (key >= oldest)


def reach(
    kind: str, length: int, window: int, layers: int, token: int, *, memory: int, special: int
) -> Bool[np.ndarray, "layer key"]:
    """From the top layer down: the positions that can affect `token` through that many layers."""
    reached, rows = np.arange(length) == token, []
    for layer in reversed(range(layers)):
        seen = direct(kind, length, window) | (layer == special) & indirect(
            kind, length, window, memory
        )
        reached = seen[reached].any(axis=0)
        rows.append(reached)
    return np.array(rows)


def scores_computed(
    kind: str, length: int, window: int, layers: int, *, memory: int, states: int
) -> int:
    """Query-key products in one head of every layer, the masked ones in a tile included."""
    if kind == "full":
        return layers * length**2
    cell = 2 * length * states + -(-length // window) * states**2
    return layers * length * 2 * window + {"memory": length * memory, "recurrent": cell}.get(
        kind, 0
    )


def cache_bytes(length: int, layers: int, key_heads: int, d_head: int) -> int:
    """The keys and values that a decoder keeps while it writes, at two bytes a number."""
    return 2 * 2 * length * layers * key_heads * d_head
