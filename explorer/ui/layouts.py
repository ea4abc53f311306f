"""Where each word goes on the map: ready-made, by PCA at once, or from a worker."""

from dataclasses import dataclass
from functools import partial

import numpy as np
from jaxtyping import Int

from explorer.projection.methods import Layout, project
from explorer.ui import cache, waiting
from explorer.ui.jobs import tasks
from explorer.ui.spaces import Space

MOST_LIVE_POINTS = 5_000


@dataclass(frozen=True)
class Placement:
    layout: Layout  # A row for each word of the vocabulary; NaN where it has no place.
    rows: Int[np.ndarray, " word"]  # The words to draw.
    method: str  # What is drawn now, which is PCA while another is awaited.
    awaited: waiting.Request | None = None


def place(space: Space, model: str, method: str, seed: int, most: int) -> Placement:
    embedding, rows = space.models[model], space.rows[:most]
    matrix = embedding.vectors.matrix
    if seed == 0 and method in embedding.layouts:
        waiting.drop("layout")
        return Placement(embedding.layouts[method], rows, method)

    request = None
    if method == "pca":
        waiting.drop("layout")
    else:
        rows = rows[:MOST_LIVE_POINTS]
        key = ("layout", space.key, model, method, seed, rows.tobytes())
        request = waiting.ask(
            "layout", method, key, lambda: partial(tasks.lay_out, matrix[rows], method, seed)
        )
        if request.outcome:
            layout = np.full((len(matrix), 2), np.nan, dtype=np.float32)
            layout[rows] = request.outcome.result
            return Placement(layout, rows, method)
    shadow = cache.shared.compute(("pca", space.key, model), lambda: project(matrix, "pca"))
    return Placement(shadow, rows, "pca", request)
