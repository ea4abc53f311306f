"""The word-order experiment: the same tokens in two orders, with positions off and then on."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeVar

import numpy as np

from explorer.errors import InputError
from explorer.models.changes import Changes
from explorer.operations import unit_rows
from explorer.shapes import Float

if TYPE_CHECKING:
    from explorer.models.interface import Model

T = TypeVar("T")

MOST_WORDS = 7
MOST_PIECES = 6  # Of one word.
ROUNDING = 1e-4  # Sums in another order round differently, but by less than this.


@dataclass(frozen=True)
class Outputs:
    """The last layer's outputs in both orders. Row i is the same word in each."""

    first: Float[np.ndarray, "word d_model"]
    second: Float[np.ndarray, "word d_model"]

    @property
    def gaps(self) -> Float[np.ndarray, " word"]:
        """The distance between each word's two outputs, once both are scaled to length 1."""
        return np.linalg.norm(unit_rows(self.first) - unit_rows(self.second), axis=1)

    @property
    def are_same(self) -> list[bool]:
        return (self.gaps < ROUNDING).tolist()


@dataclass(frozen=True)
class WordOrder:
    words: list[str]  # Those that were read.
    shortened: list[str]  # Those among them that were read only in part.
    tokens: list[list[str]]  # Of each word.
    order: list[int]  # For each word in the second sentence, its place in the first.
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
    if len(words) > MOST_WORDS and read[-1] == read[0]:
        read.pop()  # The cut must not leave two equal words to change places.
    encoded = [model.encode(" " + word) for word in read]
    ids = [pieces[:MOST_PIECES] for pieces in encoded]
    order = swap_ends(range(len(read)))
    return WordOrder(
        words=read,
        shortened=[
            word for word, each in zip(read, encoded, strict=True) if len(each) > MOST_PIECES
        ],
        tokens=[model.labels(pieces) for pieces in ids],
        order=order,
        without_positions=compare_orders(model, ids, order, Changes(positions_off=True)),
        with_positions=compare_orders(model, ids, order, Changes(positions_off=False)),
        reads_the_same=ids[0] == ids[-1],
    )


def compare_orders(
    model: "Model", ids: list[list[int]], order: list[int], changes: Changes
) -> Outputs:
    """Read the words in both orders. A word's output is the mean of its tokens' outputs."""

    def outputs(sentence: Sequence[int]) -> Float[np.ndarray, "word d_model"]:
        tokens = [token for word in sentence for token in ids[word]]
        last_layer = model.trace_ids(model.frame(tokens), changes=changes).residual[-1]
        places = token_positions([len(pieces) for pieces in ids], sentence)
        return np.array([last_layer[place].mean(axis=0) for place in places])

    return Outputs(outputs(range(len(ids))), outputs(order))


def token_positions(counts: Sequence[int], order: Sequence[int]) -> list[list[int]]:
    """Where each word's tokens stand when the words are in this order. The start token has 0.

    >>> token_positions([1, 2, 1], order=[2, 1, 0])
    [[4], [2, 3], [1]]
    """
    places: list[list[int]] = [[] for _ in counts]
    start = 1
    for word in order:
        places[word] = list(range(start, start + counts[word]))
        start += counts[word]
    return places
