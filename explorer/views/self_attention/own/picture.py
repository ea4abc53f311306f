"""Attention in the plane, for queries, keys and values of two numbers each."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from explorer.figures import safe
from explorer.figures.figure import Frame
from explorer.figures.panels import Arrows, Click, Dots
from explorer.views.self_attention.own.given import Given
from explorer.views.self_attention.own.matrices import Sheet, mix_name
from explorer.views.self_attention.own.steps import Cell
from explorer.views.self_attention.panels.movable_plane import Movable, MovablePlane

LABEL = "As a picture"
ORIGIN = np.zeros(2)


def fits_the_plane(sheet: Sheet) -> bool:
    return sheet.exercise.heads == 1 and sheet.d_head == sheet.solution.values.shape[1] == 2


def picture_frame(given: Given, sheet: Sheet, cell: Cell) -> Frame:
    """One query among the keys, and its mix among the values."""
    names = "Q", "K", "V", "Weights", mix_name(sheet.exercise)
    queries, keys, values, weights, mixed = sheet.in_head(0, *names)
    row, _ = cell.within(weights)
    query, shares, mix = queries.values[row], weights.values[row], mixed.values[row]

    def movable(name: str, rows: Sequence[int]) -> Movable | None:
        entry = given.entries.get(name)
        return Movable(name, entry.typed.cells, rows) if entry else None

    every_key = list(range(len(keys.rows)))
    asking = MovablePlane.around(
        [
            Dots(query[None], [f"query {queries.rows[row]}"], "query", strong=True),
            Dots(keys.values, [f"key {name}" for name in keys.rows], "key", strong=True),
        ],
        [
            Arrows.between(ORIGIN, keys.values, colour="key"),
            Arrows.between(ORIGIN, query, colour="query"),
        ],
        [movable("q", [row]), movable("k", every_key)],
        title="A query meets the keys",
    )
    labels = [
        f"{name}, {safe.percent(share)}" for name, share in zip(values.rows, shares, strict=True)
    ]
    mixing = MovablePlane.around(
        [
            Dots(mix[None], ["mix"], "accent", strong=True),
            Dots(values.values, labels, "value", strong=True),
        ],
        [Arrows.between(mix, values.values[shares > 0], colour="accent", head=False, dashed=True)],
        [None, movable("v", every_key)],
        title="The weights mix the values",
    )
    clicks = [Click("row")] if len(queries.rows) > 1 else []
    between = replace(weights, lit_row=row, clicks=clicks, hint="Click a row" if clicks else "")
    said = safe.fill(
        "The query {} scores highest with the keys that reach furthest in its direction. Its mix, "
        "({}, {}), is a weighted average of the values, so it always lies among them.",
        safe.word(queries.rows[row]),
        mixed.text(row, 0),
        mixed.text(row, 1),
    )
    return Frame([asking, between, mixing], said, LABEL)
