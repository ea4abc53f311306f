"""The map's named regions, and the groups that its colours stand for."""

from itertools import pairwise

import numpy as np

from explorer.analysis.map_regions import Regions, find_regions
from explorer.figures import safe
from explorer.figures.point_map import Colouring
from explorer.views.common.maps import by_category
from explorer.views.map.stored_regions import load_regions
from explorer.views.map.vector_choice import ChosenVectors
from explorer.views.page import Page

RANK_EDGES = (30, 100, 300, 1_000, 3_000, 10_000)


def regions_of(page: Page, chosen: ChosenVectors) -> Regions:
    like = regions_of(page, chosen.twin) if chosen.twin else None

    def find() -> Regions:
        stored = load_regions(chosen.vectors) if chosen.is_whole_and_bundled else None
        return stored or find_regions(chosen.vectors, chosen.rows, like)

    return page.compute_for_any_host(("regions", chosen.rows_key), find)


def choose_colouring(page: Page, chosen: ChosenVectors) -> Colouring:
    """For every word of the vocabulary."""
    columns = {f"label{number}": name for number, name in enumerate(chosen.labels)}
    order = "Frequency" if chosen.is_by_frequency else "Order in the table"
    options = {"cluster": "Region", "frequency": order}
    options |= {option: safe.shorten(name) for option, name in columns.items()}
    colour = page.menu("colour", "Colour by", options, resets=["cluster"])
    if colour == "cluster":
        regions = regions_of(page, chosen)
        return Colouring("", regions.wide.labels, regions.wide.titles, regions.colours)
    if colour == "frequency":
        groups, names = _by_rank(chosen)
        return Colouring(order, groups, names, range(len(names))[::-1], ordered=True)
    return by_category(options[colour], chosen.labels[columns[colour]])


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
