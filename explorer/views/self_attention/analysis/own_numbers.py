"""Attention on matrices that someone gives, with tokens as rows: Q = X·W_Q."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from explorer.attention import masks
from explorer.attention.dot_product import Steps, attend
from explorer.shapes import Bool, Float

# By their names in an address. Either "x", perhaps with "wq", "wk" and "wv", or else "q", "k" and
# "v". There may also be a "wo".
Matrices = Mapping[str, np.ndarray]
SYMBOLS = {
    "x": "X",
    "wq": "W_Q",
    "wk": "W_K",
    "wv": "W_V",
    "q": "Q",
    "k": "K",
    "v": "V",
    "wo": "W_O",
}


@dataclass(frozen=True)
class Exercise:
    given: Matrices
    seen: Bool[np.ndarray, "query key"]
    scale: bool = True
    heads: int = 1


@dataclass(frozen=True)
class Solution:
    queries: Float[np.ndarray, "query d_key"]
    keys: Float[np.ndarray, "key d_key"]
    values: Float[np.ndarray, "key d_value"]
    steps: Steps  # Each has the heads as its first axis.
    joined: Float[np.ndarray, "query d_value"]
    output: Float[np.ndarray, "query d_out"]


def solve(exercise: Exercise) -> Solution:
    """
    >>> x = np.array([[1.0, 0], [0, 1], [1, 1]])
    >>> solve(Exercise({"x": x}, np.full((3, 3), True), scale=False)).output[-1].round(4).tolist()
    [0.7881, 0.7881]
    """
    given = exercise.given
    queries, keys, values = project(given)
    q, k, v = (split_heads(each, exercise.heads) for each in (queries, keys, values))
    steps = attend(q, k, v, masks.allow(exercise.seen), scale=exercise.scale)
    joined = np.hstack(list(steps.output))
    output = joined @ given["wo"] if "wo" in given else joined
    return Solution(queries, keys, values, steps, joined, output)


def project(given: Matrices) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The queries, keys and values. With no weights, X is all three."""
    if "x" not in given:
        return given["q"], given["k"], given["v"]
    x = given["x"]
    if "wq" not in given:
        return x, x, x
    return x @ given["wq"], x @ given["wk"], x @ given["wv"]


def split_heads(
    matrix: Float[np.ndarray, "row column"], heads: int
) -> Float[np.ndarray, "head row d_head"]:
    """The first head takes the first columns, and so on."""
    return np.stack(np.hsplit(matrix, heads))


def seen_keys(mask: str, queries: int, keys: int, padded: int = 0) -> Bool[np.ndarray, "query key"]:
    """Under "causal" the queries are the first of the tokens, and under "cached" the last.

    >>> seen_keys("cached", queries=2, keys=3).astype(int).tolist()
    [[1, 1, 0], [1, 1, 1]]
    """
    query, key = np.indices((queries, keys))
    if mask == "causal":
        return key <= query
    if mask == "cached":
        return key <= query + keys - queries
    return key < keys - padded
