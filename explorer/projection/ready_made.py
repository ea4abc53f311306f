"""The maps that are stored with a model's vectors: two for each method.

A layout of all the words gives most of its room to the rare ones, and squeezes the common ones into
its middle. So a smaller map is no part of it, but has a layout of its own, in which each rare word
stands by the common words that are most like it.
"""

from collections.abc import Mapping

import numpy as np

from explorer.operations import unit_rows
from explorer.projection.landmarks import place_by_landmarks
from explorer.projection.methods import Layout, Points, project

COMMON_WORDS = 5_000


def lay_out_common(matrix: Points, method: str) -> dict[str, Layout]:
    """The layout for smaller maps, under its name. The commonest words are the first rows."""
    if len(matrix) <= COMMON_WORDS:
        return {}
    common = np.arange(COMMON_WORDS)
    layout = place_by_landmarks(unit_rows(matrix), common, project(matrix[common], method))
    return {f"{method}-common": layout}


def ready_layout(layouts: Mapping[str, Layout], method: str, drawn: int) -> Layout:
    """The one that suits a map of so many words. Either has a place for every word."""
    whole = layouts[method]
    return layouts.get(f"{method}-common", whole) if drawn <= COMMON_WORDS else whole
