"""The map's named regions, and the groups that its colours stand for."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from jaxtyping import Int

from explorer.analysis.map_regions import Regions, find_regions
from explorer.figures import safe
from explorer.views.map.vector_choice import ChosenVectors
from explorer.views.page import Page

RANK_EDGES = (30, 100, 300, 1_000, 3_000, 10_000)
MOST_LABELS = 9  # The tenth colour is for all the others.


@dataclass(frozen=True)
class Colouring:
    id: str
    title: str  # Of the legend. Regions need none, as their names are on the map.
    groups: Int[np.ndarray, " word"]  # For every word of the vocabulary.
    names: list[str]
    colours: list[int]  # For each group, a category of the palette.
    cells: Sequence[str] = ()  # Each word's own label, since one group gathers the rarer ones.


def regions_of(page: Page, chosen: ChosenVectors) -> Regions:
    like = regions_of(page, chosen.twin) if chosen.twin else None
    key = ("regions", chosen.rows_key)
    return page.compute(key, lambda: find_regions(chosen.vectors, chosen.rows, like))


def choose_colouring(page: Page, chosen: ChosenVectors) -> Colouring:
    columns = {f"label{number}": name for number, name in enumerate(chosen.labels)}
    order = "Frequency" if chosen.is_by_frequency else "Order in the table"
    options = {"cluster": "Region", "frequency": order}
    options |= {option: safe.shorten(name) for option, name in columns.items()}
    colour = page.menu("colour", "Colour by", options, resets=["cluster"])
    if colour == "cluster":
        regions = regions_of(page, chosen)
        return Colouring(colour, "", regions.wide.labels, regions.wide.titles, regions.colours)
    cells = [] if colour == "frequency" else chosen.labels[columns[colour]]
    groups, names = _by_label(cells) if cells else _by_rank(chosen)
    return Colouring(colour, options[colour], groups, names, list(range(len(names))), cells)


def _by_rank(chosen: ChosenVectors) -> tuple[np.ndarray, list[str]]:
    count = len(chosen.rows)
    edges = [0, *(edge for edge in RANK_EDGES if edge < count), count]
    names = [
        f"rank {high:,}" if high == low + 1 else f"ranks {low + 1:,} to {high:,}"
        for low, high in pairwise(edges)
    ]
    if count < len(chosen.vectors):  # The chosen word's neighbours are drawn too.
        names.append("not in the text")
    groups = np.full(len(chosen.vectors), len(names) - 1)
    groups[chosen.rows] = np.searchsorted(edges, np.arange(count), side="right") - 1
    return groups, names


def _by_label(labels: list[str]) -> tuple[np.ndarray, list[str]]:
    commonest = [label for label, _ in Counter(labels).most_common(MOST_LABELS)]
    group_of = {label: group for group, label in enumerate(commonest)}
    groups = np.array([group_of.get(label, MOST_LABELS) for label in labels])
    names = [safe.shorten(label) or "(blank)" for label in commonest]
    if groups.max() == MOST_LABELS:
        names.append("others")
    return groups, names
