"""Named regions for a map of words: a few dozen wide ones, each cut into narrower ones.

They are found by k-means among the full vectors, not on the map, so every projection has the same
regions. Each vector is first blended with its neighbours', so that a border seldom runs between two
words which any good map will put side by side.

Numerals and the commonest words would name a region without saying what it is about. So numerals
get a region of their own, and the commonest words join one without shaping or naming it.
"""

import math
from dataclasses import dataclass

import numpy as np

from explorer.arrays import top_k
from explorer.embeddings.vectors import Vectors
from explorer.operations import unit_rows
from explorer.shapes import Float, Int

FITTED_ON = 5_000
LEFT_OUT = 150  # The commonest words. A short list loses only its first tenth.
MOST_WIDE = 40
MOST_TRIED = 300  # As first centres.
ROUNDS = 20  # Of k-means, at most.
BLENDED_WITH = 10  # Neighbours, at most. They are few beside a region's words.
BLENDINGS = 2
GROUPS_SEARCHED = 6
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
    fitted = common[~is_numeral[common]]
    telling = fitted[min(LEFT_OUT, len(fitted) // 10) :]
    # What all the words have in common tells none of them apart.
    directions = unit_rows(vectors.unit - vectors.unit[telling].mean(axis=0))

    count = min(MOST_WIDE, round(math.sqrt(len(telling) / 3)))
    blended = directions.copy()
    blended[fitted] = blend(directions[fitted], find_neighbours(vectors.unit[fitted], count))
    if like is None:
        centres = k_means(blended[telling], count)
    else:
        start = _means(blended[telling], like.wide.labels[telling], len(like.colours) - 1)
        centres = k_means(blended[telling], start)
    labels = (blended @ centres.T).argmax(axis=1).astype(np.int16)  # A site has to send them.
    labels[is_numeral] = len(centres)

    names = [
        name_of(vectors, directions, telling[labels[telling] == n]) for n in range(len(centres))
    ]
    wide = RegionLevel(labels, [*names, [NUMERALS]])
    naming = np.concatenate([telling, common[is_numeral[common]]])
    narrow = _cut_up(vectors, directions, wide, naming)
    return Regions(wide, narrow, like.colours if like else [*colour_apart(centres), COLOURS])


def blend(points: Directions, neighbours: Int[np.ndarray, "word k"]) -> Directions:
    """Replace each point by the mean of its neighbours, a few times over."""
    for _ in range(BLENDINGS):
        points = unit_rows(sum(points[column] for column in neighbours.T))
    return points


def find_neighbours(points: Directions, groups: int) -> Int[np.ndarray, "word k"]:
    """Each point's nearest, with itself among them.

    To try every pair would take a browser seconds. So the points are roughly grouped, and a group's
    neighbours are sought only among the points that have its centre among their nearest few.
    """
    k = 1 + min(BLENDED_WITH, len(points) // max(8 * groups, 1))
    nearest_centres = top_k(points @ k_means(points, groups).T, GROUPS_SEARCHED)
    neighbours = np.zeros((len(points), k), dtype=int)
    for group in np.unique(nearest_centres[:, 0]):
        members = np.flatnonzero(nearest_centres[:, 0] == group)
        nearby = np.flatnonzero((nearest_centres == group).any(axis=1))
        nearest = nearby[top_k(points[members] @ points[nearby].T, k)]
        neighbours[members] = nearest[:, np.arange(k) % len(nearby)]  # There may be fewer than k.
    return neighbours


def k_means(points: Directions, start: int | Directions) -> Directions:
    """The centres, at length 1. `start` is how many there are, or where they begin."""
    centres = first_centres(points, start) if isinstance(start, int) else start
    for _ in range(ROUNDS):
        # The squared distances, less each point's own squared length, which decides nothing.
        nearest = ((centres**2).sum(axis=1) - 2 * points @ centres.T).argmin(axis=1)
        has_members = np.isin(np.arange(len(centres)), nearest)
        moved = np.where(has_members[:, None], _means(points, nearest, len(centres)), centres)
        if np.array_equal(moved, centres):
            break
        centres = moved
    return unit_rows(centres)


def first_centres(points: Directions, count: int) -> Directions:
    """Up to `count` different points. Each is the one that brings the rest nearest to a centre.

    Points picked at random would split some topics in two, and leave others to share a centre.
    """
    tried = points[np.random.default_rng(0).permutation(len(points))[:MOST_TRIED]]
    squares = (points**2).sum(axis=1, keepdims=True) + (tried**2).sum(axis=1) - 2 * points @ tried.T
    picked = [squares.sum(axis=0).argmin()]
    while len(picked) < count:
        now = squares[:, picked].min(axis=1, keepdims=True)
        gains = (now - squares).clip(min=0).sum(axis=0)
        if gains.max() < 1e-5:  # No other point differs from those picked.
            break
        picked.append(gains.argmax())
    return tried[picked]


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
    labels = np.zeros(len(vectors), dtype=np.int16)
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
