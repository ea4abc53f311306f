"""The map: words or passages as dots to pan and zoom, with named regions and a list beside them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from explorer.figures.panels import Panel, Points
from explorer.figures.tables import Live, Named, Numbers
from explorer.shapes import Int

GREY = "9"  # For the dots that belong to no group of their own.

ByDot = Int[np.ndarray, " dot"]


@dataclass(frozen=True)
class Naming:
    """The regions at one level of detail."""

    regions: ByDot
    names: Sequence[str]  # A few words each, between commas.


@dataclass(frozen=True)
class Colouring:
    title: str  # Of the legend. It is empty for the wide regions, whose names are on the map.
    groups: ByDot
    names: Sequence[str]
    # A number is a category of the palette, and from 10 on a deeper shade of one. If the groups
    # are `ordered`, it is a step of the scale. A string is a colour as any panel takes it.
    colours: Sequence[int | str]
    ordered: bool = False
    cells: Sequence[str] = ()  # Each dot's own value, where a group may gather several.


@dataclass(frozen=True, kw_only=True)
class PointMap(Panel):
    noun: str = "word"  # What a dot is. Anything but a word is a passage, such as a "sentence".
    texts: Sequence[str]  # Earlier ones get their labels first.
    xy: Points
    extent: Sequence[float]  # Half the width and height of the whole map.
    colouring: Colouring
    levels: Sequence[Naming] = ()  # The wide regions, and the narrow ones.

    # So many of the last dots came with the chosen one. They shape neither regions nor land.
    added: int = 0

    sources: Sequence[str] = ()  # Where the dots come from, and where they were counted.
    source_of: ByDot | None = None  # Without it, all come from the first.
    counts: ByDot | None = None

    chosen: Sequence[int] = ()  # One dot, or a word's dot in each of two texts.
    flags: Sequence[str] = ()  # What is written at each of those.
    near: Sequence[int | None] = ()  # The neighbours' dots. None is one that is off the map.
    lit: Sequence[int] = ()  # If there are any, all the other dots are dim.
    joined: Sequence[tuple[int, int]] = ()  # A faint line runs between each pair.

    subject: str | None = None  # Whose neighbours are listed. Without one there is no list.
    neighbours: Sequence[tuple[str, float]] = ()
    measure: str = "cosine"  # What their numbers are.

    approach: bool = False  # Whether to open on the chosen dot, and not on the whole map.
    # From afar it may be stretched so many times, to fill its room. That fades as one zooms in.
    stretch: float = 1

    # A click sets `passage` to the dot's number or, if there are none, `word` to its text.
    numbers: ByDot | None = None
    # A dragged box sets `only` to its words ("isolate"), or `box` to its edges ("list").
    selecting: Literal["", "isolate", "list"] = ""
    stamp: int = 0  # Tells this layout from others. A box holds only on the one it was drawn on.

    @property
    def params(self) -> tuple[str, ...]:  # type: ignore[override]
        clicked = "word" if self.numbers is None else "passage"
        dragged = {"": [], "isolate": ["only"], "list": ["box"]}[self.selecting]
        return clicked, "camera", "cluster", *dragged

    def table(self) -> Numbers:
        """Every dot, and then any neighbour that is listed but has no place on this map."""
        colouring = self.colouring
        columns: dict[str, object] = {}
        if self.source_of is not None:
            columns["source"] = Named(self.sources, self.source_of)
        if self.counts is not None:
            columns["uses"] = self.counts
        group = colouring.cells or Named(colouring.names, colouring.groups)
        headings = [self.noun, *columns, "x", "y", colouring.title or "group"]
        dots = [self.texts, *columns.values(), self.xy, group]
        if self.subject is None:
            return Numbers(headings, dots, name="Map")
        blanks = [None] * (len(headings) - 1)
        off_the_map = (
            [text, *blanks, place + 1, value]
            for place, (text, value) in enumerate(self.neighbours)
            if self.near[place] is None
        )
        headings += ["neighbour rank", self.measure]
        return Numbers(headings, [*dots, *self.nearness()], *off_the_map, name="Map")

    def further_tables(self) -> list[Numbers]:
        """The list by rank, where a cell means the nearest word whatever word is chosen."""
        if not self.neighbours:
            return []
        texts, values = map(list, zip(*self.neighbours, strict=True))
        return [Numbers([self.noun, self.measure], [texts, values], name="The nearest")]

    def nearness(self) -> Sequence[dict[int, float] | Live]:
        """The neighbours' ranks and their values, each by dot."""
        places = {dot: place for place, dot in enumerate(self.near) if dot is not None}
        return (
            {dot: place + 1 for dot, place in places.items()},
            {dot: self.neighbours[place][1] for dot, place in places.items()},
        )
