"""All that stays the same on a map when another word is chosen. It is worked out once."""

from dataclasses import dataclass

import numpy as np

from explorer.embeddings.vectors import Vectors
from explorer.projection.methods import Layout
from explorer.projection.orientation import frame_map, stretch_allowed
from explorer.views.map.projection import Placement, Projection, Words, way_up
from explorer.views.map.vector_choice import ChosenVectors
from explorer.views.page import Page


@dataclass(frozen=True)
class Outline:
    rows: Words  # Those that are always drawn. Earlier ones get their labels first.
    words: list[str]
    layout: Layout  # Of the whole vocabulary, turned the usual way up and fitted within ±1.
    extent: list[float]  # Half the width and height.
    stretch: float


def outline_of(
    page: Page,
    chosen: ChosenVectors,
    projection: Projection,
    placement: Placement,
    isolated: Words | None,
) -> Outline:
    def make() -> Outline:
        rows = telling_words_first(chosen.vectors, placement.rows)
        turned = placement.layout @ way_up(page, chosen, placement)
        layout, extent = frame_map(turned, rows, placement.method)
        return Outline(
            rows=rows,
            words=[chosen.vectors.words[row] for row in rows.tolist()],
            layout=layout.astype(np.float32),
            extent=extent.tolist(),
            stretch=stretch_allowed(placement.method, len(rows)),
        )

    which = projection.size if isolated is None else isolated.tobytes()
    options = tuple(projection.options.items())
    return page.compute(("outline", chosen.rows_key, placement.method, options, which), make)


def telling_words_first(vectors: Vectors, rows: Words) -> Words:
    """Labels go to earlier words first, and "the" or "was" would say little of its region."""
    lengths = np.array([len(vectors.words[row]) for row in rows.tolist()])
    is_dull = (rows < len(vectors) / 100) | (lengths < 4)
    return rows[np.argsort(is_dull, kind="stable")]
