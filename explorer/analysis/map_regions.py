"""Named regions for a map of words: a few dozen wide ones, each cut into narrower ones.

They are found by k-means among the full vectors, not on the map, so every projection has the same
regions. Numerals and the commonest words would name a region without saying what it is about. So
numerals get a region of their own, and the commonest words join one without shaping or naming it.
"""

import math
from dataclasses import dataclass

import numpy as np

from explorer.embeddings.vectors import Vectors
from explorer.operations import unit_rows
from explorer.shapes import Float, Int

FITTED_ON = 5_000
LEFT_OUT = 150  # The commonest words. A short list loses only its first tenth.
MOST_WIDE = 40
ROUNDS = 20  # Of k-means, at most.
NARROW_SIZE = 28  # About so many of the fitted words make a narrow region.
NAME_LENGTH = 3
STEM = 5  # Words that begin with the same five letters count as one in a name.
COLOURS = 9  # The tenth, grey, is for the numerals.
NUMERALS = "numbers"

Rows = Int[np.ndarray, " word"]
Directions = Float[np.ndarray, "word dim"]


@dataclass(frozen=True)
class RegionLevel:
    labels: Int[np.ndarray, " word"]  # The region of every word of the vocabulary.
    names: list[list[str]]  # For each region, the words that stand for it.

    @property
    def titles(self) -> list[str]:
        return [", ".join(words) for words in self.names]


@dataclass(frozen=True)
class Regions:
    wide: RegionLevel  # Its last region is the numerals', even if there are none.
    narrow: RegionLevel
    colours: list[int]  # For each wide region.


def find_regions(vectors: Vectors, rows: Rows, like: Regions | None = None) -> Regions:
    """Group the words in `rows`, commonest first. Every other word joins the nearest group.

    `like` holds the regions of another model of the same words. The search then starts from them,
    so that a region keeps its number and its colour from one model to the other.
    """
    is_numeral = np.array([word[:1].isdecimal() for word in vectors.words])
    common = rows[:FITTED_ON]
    if is_numeral[common].mean() > 0.5:  # Then they are what the map is of.
        is_numeral[:] = False
    telling = common[~is_numeral[common]]
    telling = telling[min(LEFT_OUT, len(telling) // 10) :]
    # What all the words have in common tells none of them apart.
    directions = unit_rows(vectors.unit - vectors.unit[telling].mean(axis=0))

    if like is None:
        count = min(MOST_WIDE, round(math.sqrt(len(telling) / 3)))
        centres = k_means(directions[telling], count)
    else:
        start = _means(directions[telling], like.wide.labels[telling], len(like.colours) - 1)
        centres = k_means(directions[telling], start)
    labels = (directions @ centres.T).argmax(axis=1)
    labels[is_numeral] = len(centres)

    names = [
        name_of(vectors, directions, telling[labels[telling] == n]) for n in range(len(centres))
    ]
    wide = RegionLevel(labels, [*names, [NUMERALS]])
    naming = np.concatenate([telling, common[is_numeral[common]]])
    narrow = _cut_up(vectors, directions, wide, naming)
    return Regions(wide, narrow, like.colours if like else [*colour_apart(centres), COLOURS])


def k_means(points: Directions, start: int | Directions) -> Directions:
    """The centres, at length 1. `start` is how many there are, or where they begin."""
    if isinstance(start, int):
        different = np.unique(points, axis=0)
        count = min(max(start, 1), len(different))
        start = np.random.default_rng(0).choice(different, count, replace=False)
    centres = start
    for _ in range(ROUNDS):
        # The squared distances, less each point's own squared length, which decides nothing.
        nearest = ((centres**2).sum(axis=1) - 2 * points @ centres.T).argmin(axis=1)
        has_members = np.isin(np.arange(len(centres)), nearest)
        moved = np.where(has_members[:, None], _means(points, nearest, len(centres)), centres)
        if np.array_equal(moved, centres):
            break
        centres = moved
    return unit_rows(centres)


def name_of(vectors: Vectors, directions: Directions, members: Rows) -> list[str]:
    """The words nearest to the members' centre, among their commoner half. The commonest leads."""
    if not len(members):
        return []
    familiar = members[: max(len(members) // 2, 12)]
    nearness = directions[familiar] @ directions[members].mean(axis=0)
    words = [vectors.words[row] for row in familiar]
    name: list[int] = []
    for place in np.argsort(-nearness):
        if not any(_look_alike(words[place], words[taken]) for taken in name):
            name.append(place)
        if len(name) == NAME_LENGTH:
            break
    return [words[place] for place in sorted(name)]


def _look_alike(first: str, second: str) -> bool:
    shortest = min(len(first), len(second), STEM)
    return first == second or (shortest >= 3 and first[:shortest] == second[:shortest])


def colour_apart(centres: Directions) -> list[int]:
    """As in an atlas, each region takes the colour whose nearest other use is furthest away."""
    nearness = centres @ centres.T
    colours: list[int] = []
    for region in range(len(centres)):
        nearest_use = np.full(COLOURS, -np.inf)
        np.maximum.at(nearest_use, np.array(colours, dtype=int), nearness[region, :region])
        colours.append(int(nearest_use.argmin()))
    return colours


def _means(points: Directions, labels: Rows, count: int) -> Directions:
    is_member = (labels == np.arange(count)[:, None]).astype(points.dtype)
    return is_member @ points / is_member.sum(axis=1, keepdims=True).clip(min=1)


def _cut_up(
    vectors: Vectors, directions: Directions, wide: RegionLevel, naming: Rows
) -> RegionLevel:
    labels = np.zeros(len(vectors), dtype=int)
    names: list[list[str]] = []
    for region in range(len(wide.names)):
        inside = wide.labels == region
        members = naming[inside[naming]]
        if len(members) < 1.5 * NARROW_SIZE:
            labels[inside] = len(names)
            names.append(wide.names[region])
            continue
        centres = k_means(directions[members], round(len(members) / NARROW_SIZE))
        labels[inside] = len(names) + (directions[inside] @ centres.T).argmax(axis=1)
        for part in range(len(names), len(names) + len(centres)):
            names.append(name_of(vectors, directions, members[labels[members] == part]))
    return RegionLevel(labels, names)
