"""First steps with vectors: the cosine worked out, and a few words in fewer or plainer numbers."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from numpy.typing import ArrayLike

from explorer.embeddings.vectors import Vectors
from explorer.shapes import Float, Int

Rows = Float[np.ndarray, "word dim"]
NEAR_IDS = 6  # So many words count as a word's neighbours by id.


@dataclass(frozen=True)
class WorkedCosine:
    products: Float[np.ndarray, " dim"]
    dot: float
    lengths: tuple[float, float]
    cosine: float | None  # None if a vector is all zeros, and so has no direction.


@dataclass(frozen=True)
class FewerNumbers:
    rows: Rows
    kept: float  # The share of the words' variance that these numbers hold.


@dataclass(frozen=True)
class OneHot:
    """Only the columns in which some word has its 1. Every other column is all zeros."""

    columns: Int[np.ndarray, " column"]
    rows: Float[np.ndarray, "word column"]


def work_out_cosine(first: ArrayLike, second: ArrayLike) -> WorkedCosine:
    """Multiply the numbers in pairs, add the products, and divide by both lengths.

    >>> worked = work_out_cosine([3, 4], [4, 3])
    >>> worked.dot, worked.lengths, worked.cosine
    (24.0, (5.0, 5.0), 0.96)
    """
    a = np.asarray(first, dtype=float)
    b = np.asarray(second, dtype=float)
    products = a * b
    dot = float(products.sum())
    length_a = math.sqrt((a * a).sum())
    length_b = math.sqrt((b * b).sum())
    cosine = None
    if length_a * length_b > 0:
        cosine = float(np.clip(dot / (length_a * length_b), -1, 1))  # Rounding can pass 1.
    return WorkedCosine(products, dot, (length_a, length_b), cosine)


def cosines_with(rows: Rows, chosen: int) -> Float[np.ndarray, " word"]:
    return np.array([work_out_cosine(rows[chosen], row).cosine or 0.0 for row in rows])


def boil_down(rows: Rows, count: int) -> FewerNumbers:
    """PCA: each word's place along the `count` directions in which these words differ most."""
    centred = rows.astype(float) - rows.mean(axis=0, dtype=float)
    _, spreads, directions = np.linalg.svd(centred, full_matrices=False)
    found = centred @ directions[:count].T
    # A direction's sign is arbitrary. This choice makes the first word's numbers positive.
    found *= np.where(found[0] < 0, -1, 1)
    places = np.pad(found, [(0, 0), (0, count - found.shape[1])])
    variance = spreads**2
    kept = variance[:count].sum() / variance.sum() if variance.any() else 1.0
    return FewerNumbers(places, float(kept))


def nearest_row(rows: Rows, chosen: int) -> int:
    distances = np.linalg.norm(rows - rows[chosen], axis=1)
    distances[chosen] = np.inf
    return int(distances.argmin())


def most_parted(fewer: Rows, more: Rows) -> tuple[int, int, float]:
    """The two words whose distance grows most when they get more numbers, and by how much."""

    def growth(pair: tuple[int, int]) -> float:
        i, j = pair
        return float(np.linalg.norm(more[i] - more[j]) - np.linalg.norm(fewer[i] - fewer[j]))

    first, second = max(combinations(range(len(fewer)), 2), key=growth)
    return first, second, growth((first, second))


def one_hot(ids: Sequence[int]) -> OneHot:
    """
    >>> one_hot([7, 2]).rows.tolist()
    [[0.0, 1.0], [1.0, 0.0]]
    """
    columns = np.unique(ids)
    return OneHot(columns, (np.array(ids)[:, None] == columns).astype(float))


def example_pairs(vectors: Vectors, candidates: Sequence[str], count: int) -> list[str]:
    """Up to `count` pairs of like words, each unlike the pairs before it.

    The first candidate opens the list.
    """
    words = list(dict.fromkeys(candidates))
    cosines = vectors.cosines(words)
    taken: list[int] = []
    while len(taken) < min(2 * count, len(words)):
        free = [place for place in range(len(words)) if place not in taken]
        if len(taken) % 2:
            taken.append(max(free, key=lambda place: cosines[taken[-1], place]))
        else:
            taken.append(min(free, key=lambda place: cosines[taken, place].max(initial=-1)))
    return [words[place] for place in taken]


def misleading_ids(vectors: Vectors, candidates: Sequence[str], count: int) -> list[str]:
    """A word, one like it whose id is far off, and unlike ones of which the first has a near id.

    The word is the first candidate that has such company. If none has, they are as they came.
    """
    words = list(dict.fromkeys(candidates))
    ids = np.array([vectors.row(word) for word in words])
    for first, cosines in enumerate(vectors.cosines(words)):
        gaps = np.abs(ids - ids[first])
        reach = np.sort(gaps)[: NEAR_IDS + 1].max()
        unlike_first = [at for at in np.argsort(cosines).tolist() if at != first]
        near = [at for at in unlike_first if gaps[at] <= reach]
        far = [at for at in unlike_first if gaps[at] > reach]
        if far and cosines[far[-1]] > cosines[near[0]]:
            return [words[at] for at in [first, far[-1], near[0], *far[:-1]][:count]]
    return words[:count]
