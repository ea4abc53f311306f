"""How far two sets of vectors for the same words agree.

Their coordinates cannot be compared: each run lands in its own rotation of space. Their lists of
neighbours can.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from explorer.embeddings.vectors import TIE, Vectors, top_cosines
from explorer.shapes import Float, Int

NEIGHBOURS = 10
MOST_NEIGHBOURS = 25  # The longest list that a visitor can ask for.

NeighbourTable = Int[np.ndarray, "word k"]


def neighbour_table(vectors: Vectors, k: int = NEIGHBOURS) -> NeighbourTable:
    """The rows of every word's k nearest."""
    return np.concatenate(list(neighbour_blocks(vectors, k)))


def neighbour_blocks(
    vectors: Vectors, k: int = NEIGHBOURS, size: int = 250
) -> Iterator[NeighbourTable]:
    """That table, for `size` words at a time, which keeps memory small."""
    for first in range(0, len(vectors), size):
        cosines = vectors.unit[first : first + size] @ vectors.unit.T
        np.fill_diagonal(cosines[:, first:], -np.inf)
        yield top_cosines(cosines, min(k, len(vectors) - 1)).astype(np.int32)


def overlap(first: NeighbourTable, second: NeighbourTable) -> Int[np.ndarray, " word"]:
    """How many of each word's neighbours are in both lists.

    >>> overlap(np.array([[1, 2, 3]]), np.array([[3, 1, 4]])).tolist()
    [2]
    """
    return (first[:, :, None] == second[:, None, :]).sum(axis=(1, 2))


@dataclass(frozen=True)
class Neighbour:
    word: str
    rank: int  # From 1.
    cosine: float
    other_rank: int  # Its rank in the other model, however far down.


def ranked_neighbours(vectors: Vectors, other: Vectors, word: str, k: int) -> list[Neighbour]:
    """The neighbours of `word` in one model, and where the other model puts each of them."""
    row = other.row(word)
    cosines = other.unit @ other.unit[row]
    cosines[row] = -np.inf
    return [
        Neighbour(near, rank, cosine, 1 + int((cosines > cosines[other.row(near)] + TIE).sum()))
        for rank, (near, cosine) in enumerate(vectors.neighbours(word, k), start=1)
    ]


@dataclass(frozen=True)
class Band:
    """The words whose counts lie in one range, and their overlaps."""

    least: int
    most: int
    typical: float  # The median count.
    words: int
    mean: float
    lower_quartile: float
    upper_quartile: float


def frequency_bands(
    counts: Int[np.ndarray, " word"], overlaps: Int[np.ndarray, " word"], fewest: int = 10
) -> list[Band]:
    """Group words by each doubling of their count, rarest first, at least `fewest` to a band."""
    doublings = np.log2(counts).astype(int)
    while len(sizes := np.unique_counts(doublings).counts) > 1 and sizes.min() < fewest:
        levels, small = np.unique(doublings), int(np.flatnonzero(sizes < fewest)[-1])
        doublings[doublings == levels[small]] = levels[small - 1 if small else 1]
    bands = []
    for level in np.unique(doublings):
        inside, shared = counts[doublings == level], overlaps[doublings == level]
        lower, upper = np.percentile(shared, [25, 75]).tolist()
        least, most, typical = int(inside.min()), int(inside.max()), float(np.median(inside))
        bands.append(Band(least, most, typical, len(inside), float(shared.mean()), lower, upper))
    return bands


def align(moving: Vectors, fixed: Vectors, fitted_on: int = 5_000) -> Float[np.ndarray, "dim dim"]:
    """The rotation that best lays one space on the other, by their commonest words (Procrustes).

    It changes no angle, so every word keeps its neighbours.
    """
    left, _, right = np.linalg.svd(moving.unit[:fitted_on].T @ fixed.unit[:fitted_on])
    return left @ right
