"""Reading and moving many rows of a table at once. Nothing here is about word2vec.

Each function is one line of NumPy, written again so that it is quick on a batch in a browser.
"""

import numpy as np
from numpy.typing import ArrayLike

from explorer.shapes import Float

Table = Float[np.ndarray, "word dim"]


def mean_at(table: Table, rows: ArrayLike) -> Float[np.ndarray, "... dim"]:
    """`table[rows].mean(axis=-2)`."""
    named = table.take(np.asarray(rows), axis=0)
    count = named.shape[-2]
    return named[..., 0, :] if count == 1 else np.einsum("...rd->...d", named) / count


def subtract_at(table: Table, rows: ArrayLike, changes: Float[np.ndarray, "... dim"]) -> None:
    """`table[rows] -= changes`, except that a row that is named twice moves twice.

    That is `np.subtract.at`, which is quick only on a flat array. It is twice as quick again if
    each two neighbouring numbers are moved as one, and a complex number is such a pair.
    """
    changes = np.ascontiguousarray(changes, dtype=table.dtype)
    if table.shape[1] % 2 == 0:
        pair = np.promote_types(table.dtype, np.complex64)
        table, changes = table.view(pair), changes.view(pair)
    width = table.shape[1]
    places = np.reshape(rows, (-1, 1)) * np.intp(width) + np.arange(width)
    flat = np.frombuffer(table.data, table.dtype)  # The same memory: `reshape` might copy it.
    np.subtract.at(flat, places.ravel(), changes.ravel())
