"""Moving many rows of a table at once. Nothing here is about word2vec."""

import numpy as np
from numpy.typing import ArrayLike

from explorer.shapes import Float

FEW_NUMBERS = 2_000


def subtract_at(
    table: Float[np.ndarray, "word dim"], rows: ArrayLike, changes: Float[np.ndarray, "... dim"]
) -> None:
    """`table[rows] -= changes`, except that a row that is named twice moves twice.

    That is `np.subtract.at`, which is ten times slower on a batch. Here the changes are dealt
    into rounds: every row's first change, then every second change, and so on. With the most
    named rows in front, each round is one subtraction from the front of a block.
    """
    rows, changes = np.ravel(rows), changes.reshape(-1, table.shape[1])
    if changes.size < FEW_NUMBERS:
        np.subtract.at(table, rows, changes)
        return
    keys = rows - np.bincount(rows)[rows] * np.int64(len(table))
    order = keys.argsort(kind="stable")
    rounds = np.arange(len(rows)) - np.searchsorted(keys[order], keys[order])
    named = rows[order[rounds == 0]]
    dealt = changes.take(order[rounds.argsort(kind="stable")], axis=0)

    block, done = table.take(named, axis=0), 0
    for size in np.bincount(rounds).tolist():
        front = block[:size]
        front -= dealt[done : done + size]
        done += size
    table[named] = block
