"""What the pages' maps share: their parameters, and colouring by a column of labels."""

from collections import Counter

import numpy as np

from explorer.analysis.map_regions import MOST_WIDE
from explorer.figures import safe
from explorer.figures.point_map import GREY, Colouring
from explorer.views.page import Page
from explorer.views.params import IntParam, NumbersParam

COLOURS = [*range(9), *range(10, 19)]  # The palette's nine hues, and a deeper shade of each.
BLANK = "(blank)"
CAMERA = NumbersParam("camera", "The middle of the picture and its zoom: x, y, zoom", default=())
CLUSTER = IntParam(
    "cluster", "The one group that is lit, or −1 for all", -1, least=-1, most=MOST_WIDE
)


def read_map_params(page: Page) -> None:
    """Only the browser uses their values."""
    page.read(CAMERA)
    page.read(CLUSTER)


def by_category(title: str, cells: list[str]) -> Colouring:
    """The commonest values get a colour each. The rest, and the blanks, are grey."""
    counts = Counter(filter(None, cells))
    coloured = sorted(value for value, _ in counts.most_common(len(COLOURS)))
    places = {value: place for place, value in enumerate(coloured)}
    names = [safe.shorten(value) for value in coloured]
    colours: list[int | str] = [*COLOURS[: len(coloured)]]
    if others := len(counts) - len(coloured):
        places |= dict.fromkeys(counts.keys() - places.keys(), len(names))
        names.append(safe.count(others, "other"))
        colours.append(GREY)
    if "" in cells:
        places[""] = len(names)
        names.append(BLANK)
        colours.append(GREY)
    groups = np.array([places[cell] for cell in cells])
    return Colouring(title, groups, names, colours, cells=cells)
