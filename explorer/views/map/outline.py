"""All that stays the same on a map when another word is chosen. It is worked out once."""

from dataclasses import dataclass

import numpy as np

from explorer.embeddings.vectors import Vectors
from explorer.figures.point_map import mainland_of
from explorer.projection.methods import Layout
from explorer.projection.orientation import fit_in_frame
from explorer.views.map.colours import regions_of
from explorer.views.map.projection import Placement, Projection, Words, way_up
from explorer.views.map.vector_choice import ChosenVectors
from explorer.views.page import Page


@dataclass(frozen=True)
class Outline:
    rows: Words  # Those that are always drawn. Earlier ones get their labels first.
    words: list[str]
    layout: Layout  # Of the whole vocabulary, turned the usual way up and fitted within ±1.
    extent: list[float]  # Half the width and height.
    mainland: list[list[float]]  # Two corners of the part that the map opens on.


def outline_of(
    page: Page,
    chosen: ChosenVectors,
    projection: Projection,
    placement: Placement,
    isolated: Words | None,
) -> Outline:
    regions = regions_of(page, chosen)

    def make() -> Outline:
        rows = telling_words_first(chosen.vectors, placement.rows)
        layout, extent = fit_in_frame(placement.layout @ way_up(page, chosen, placement), rows)
        return Outline(
            rows=rows,
            words=[chosen.vectors.words[row] for row in rows.tolist()],
            layout=layout.astype(np.float32),
            extent=extent.tolist(),
            mainland=mainland_of(layout[rows], regions.wide.labels[rows]),
        )

    which = projection.size if isolated is None else isolated.tobytes()
    options = tuple(projection.options.items())
    return page.compute(("outline", chosen.rows_key, placement.method, options, which), make)


def telling_words_first(vectors: Vectors, rows: Words) -> Words:
    """Labels go to earlier words first, and "the" or "was" would say little of its region."""
    lengths = np.array([len(vectors.words[row]) for row in rows.tolist()])
    is_dull = (rows < len(vectors) / 100) | (lengths < 4)
    return rows[np.argsort(is_dull, kind="stable")]
