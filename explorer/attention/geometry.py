"""A head's keys in the plane that keeps one query's scores exactly."""

import numpy as np

from explorer.shapes import Float


def along_query(
    query: Float[np.ndarray, " d_head"], keys: Float[np.ndarray, "key d_head"]
) -> Float[np.ndarray, "key 2"]:
    """Each key's reach along the query, and across it in the direction where the keys differ most.

    In this plane the query is (its length, 0). So a key's score, query · key, is its first
    coordinate times that length, and nothing that the plane leaves out can change it.

    >>> along_query(np.array([0.0, 2.0]), np.array([[1.0, 3.0], [-1.0, 5.0]])).tolist()
    [[3.0, 1.0], [5.0, -1.0]]
    """
    direction = query.astype(float) / (np.linalg.norm(query) or 1)
    along = keys @ direction
    rest = keys - np.outer(along, direction)
    rest -= rest.mean(axis=0)
    _, _, directions = np.linalg.svd(rest, full_matrices=False)
    across = rest @ directions[0]
    if across[0] < 0:  # The sign is arbitrary. Fixing it keeps the picture from flipping over.
        across = -across
    return np.column_stack([along, across])
