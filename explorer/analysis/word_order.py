"""The word-order experiment: the same tokens in two orders, with positions off and then on."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import TYPE_CHECKING, TypeVar

import numpy as np
from jaxtyping import Float

from explorer.embeddings.vectors import unit_rows
from explorer.errors import InputError
from explorer.models.changes import Changes

if TYPE_CHECKING:
    from explorer.models.interface import Model

T = TypeVar("T")

MOST_WORDS = 7
MOST_PIECES = 6  # Of one word.


@dataclass(frozen=True)
class Outputs:
    # Between unit vectors: a row for each token in the first order, a column in the second.
    distances: Float[np.ndarray, "token token"]
    gap: float  # The mean distance between one token's two outputs.
    largest_gap: float


@dataclass(frozen=True)
class WordOrder:
    words: list[str]  # Those that were read.
    shortened: list[str]  # Those among them that were read only in part.
    tokens: list[str]  # In the first order, without the start token.
    order: list[int]  # For each token in the second order, its place in the first.
    without_positions: Outputs
    with_positions: Outputs
    reads_the_same: bool  # Whether the words that changed places have the same tokens.


def swap_ends(items: Sequence[T]) -> list[T]:
    """
    >>> swap_ends(["dog", "bites", "man"])
    ['man', 'bites', 'dog']
    """
    return [items[-1], *items[1:-1], items[0]]


def swap_words(model: "Model", words: Sequence[str]) -> WordOrder:
    """The first and last words change places. Each keeps its tokens, so only the order differs."""
    if len(words) < 2:
        raise InputError("Type at least two words, so that they can change places.")
    read = list(words[:MOST_WORDS])
    ids: list[int] = []
    places = []  # Of each word's tokens.
    shortened = []
    for word in read:
        pieces = model.encode(" " + word)
        if len(pieces) > MOST_PIECES:
            pieces = pieces[:MOST_PIECES]
            shortened.append(word)
        places.append(range(len(ids), len(ids) + len(pieces)))
        ids += pieces
    order = list(chain.from_iterable(swap_ends(places)))
    return WordOrder(
        words=read,
        shortened=shortened,
        tokens=model.labels(ids),
        order=order,
        without_positions=compare_orders(model, ids, order, Changes(positions_off=True)),
        with_positions=compare_orders(model, ids, order, Changes(positions_off=False)),
        reads_the_same=ids == [ids[place] for place in order],
    )


def compare_orders(model: "Model", ids: list[int], order: list[int], changes: Changes) -> Outputs:
    """How far each of the last layer's outputs is from each, when the tokens are reordered."""

    def outputs(tokens: list[int]) -> Float[np.ndarray, "token d_model"]:
        trace = model.trace_ids(model.frame(tokens), changes=changes)
        return unit_rows(trace.residual[-1, 1:])

    first = outputs(ids)
    second = outputs([ids[place] for place in order])
    distances = np.linalg.norm(first[:, None] - second, axis=-1)
    to_itself = np.linalg.norm(first[order] - second, axis=-1)
    return Outputs(distances, float(to_itself.mean()), float(to_itself.max()))
