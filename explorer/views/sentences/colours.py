"""What the colours on the map of passages stand for."""

from itertools import pairwise

import numpy as np

from explorer.figures import safe
from explorer.figures.point_map import GREY, Colouring
from explorer.shapes import Int
from explorer.text.cell_values import Scale, as_labels, as_scale
from explorer.text.corpus import Corpus
from explorer.text.passages import Passages
from explorer.views.common.maps import BLANK, by_category
from explorer.views.page import Page
from explorer.views.sentences.analysis.passage_regions import PassageRegions

REGION = "region"
COLUMN = "column:"  # Before a column's heading, which may be "file" or "place" too.
MOST_STEPS = 10  # Of the scale. Numbers or dates with more values are put into ranges.
RANGES = 5
UNREAD = "(blank, or other)"

Groups = Int[np.ndarray, " passage"]


def choose_colour(page: Page, corpus: Corpus) -> str:
    options = {REGION: "Region", "file": "File", "place": "Place in the text"}
    options |= {COLUMN + name: safe.shorten(name) for name in corpus.column_names}
    return page.menu("colour", "Colour by", options, resets=["cluster"], width=11)


def colour_passages(colour: str, passages: Passages, regions: PassageRegions) -> Colouring:
    corpus = passages.corpus
    if colour == REGION:
        names = [title or "(no name)" for title in regions.wide.titles]
        return Colouring("", regions.wide.labels, names, regions.colours)
    if colour == "place":
        return by_place(passages)
    if colour == "file":
        return by_category("File", [corpus.origins[n].name for n in files_of(passages).tolist()])
    heading = colour.removeprefix(COLUMN)
    column = corpus.column(heading)
    cells = [column[document] for document in passages.documents.tolist()]
    if scale := as_scale(cells):
        return by_size(safe.shorten(heading), cells, scale)
    return by_category(safe.shorten(heading), as_labels(cells))


def files_of(passages: Passages) -> Groups:
    starts = [origin.documents.start for origin in passages.corpus.origins]
    return np.searchsorted(starts, passages.documents, side="right") - 1


def by_place(passages: Passages) -> Colouring:
    tenths = 10 * passages.word_starts // passages.corpus.size
    names = [f"{10 * tenth}–{10 * tenth + 10}%" for tenth in range(10)]
    return Colouring("Place in the text", tenths, names, list(range(10)), ordered=True)


def by_size(title: str, cells: list[str], scale: Scale) -> Colouring:
    """A step of the scale for each value or, if they are many, for ranges of about equal counts."""
    values = scale.values
    is_blank = np.isnan(values)
    different = np.unique(values[~is_blank])
    lowest = different
    if len(different) > MOST_STEPS:
        shares = np.arange(RANGES) / RANGES
        lowest = np.unique(np.quantile(values[~is_blank], shares, method="lower"))
    written = scale.written
    names = []
    for low, beyond in pairwise([*lowest, np.inf]):
        high = different[different < beyond][-1]
        names.append(written[low] if low == high else f"{written[low]} to {written[high]}")
    groups = np.where(is_blank, len(names), lowest.searchsorted(values, side="right") - 1)
    colours: list[int | str] = list(range(len(names)))
    if is_blank.any():
        has_others = any(cells[at] for at in np.flatnonzero(is_blank))
        names.append(UNREAD if has_others else BLANK)
        colours.append(GREY)
    return Colouring(title, groups, names, colours, ordered=True, cells=cells)
