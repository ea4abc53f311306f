"""Where each word goes on the map: ready-made, by PCA at once, or from a worker."""

from dataclasses import dataclass
from functools import partial

import numpy as np
from jaxtyping import Int

from explorer.projection.methods import METHODS, METRICS, Layout, project
from explorer.ui import address, cache, controls, waiting
from explorer.ui.atlas import Atlas
from explorer.ui.jobs import tasks
from explorer.ui.jobs.sessions import Request

MOST_LIVE_POINTS = 5_000
CAMERA = address.numbers("camera")
METHOD, METRIC = address.choice("method", METHODS), address.choice("metric", METRICS)
SIZE = address.choice(
    "size", {str(size): f"{size:,}" for size in (500, 2_000, 5_000, 30_000)}, "5000"
)
SEED = address.whole("seed", 0, 0, 9999)
PERPLEXITY, LINKS = address.whole("perplexity", 30, 2, 100), address.whole("neighbours", 15, 2, 100)
MIN_DIST = address.real("min_dist", 0.1, 0, 1, 0.05)
OPTIONS: dict[str, list[address.Param]] = {
    "pca": [METRIC],
    "tsne": [METRIC, SEED, PERPLEXITY],
    "umap": [METRIC, SEED, LINKS, MIN_DIST],
}


@dataclass(frozen=True)
class Placement:
    layout: Layout  # A row for each word of the vocabulary; NaN where it has no place.
    rows: Int[np.ndarray, " word"]  # The words to draw.
    method: str  # What is drawn now, which is PCA while another is awaited.
    awaited: Request | None = None

    def watch(self) -> None:
        if self.awaited:
            waiting.watch(
                [self.awaited], f"This is PCA while {METHODS[METHOD.get()]} is worked out"
            )


def options() -> None:
    """For the popover."""
    resets, method = [CAMERA], METHOD.get()
    controls.buttons("Words drawn", SIZE, resets=resets)
    controls.buttons("Nearness", METRIC, resets=resets)
    if method == "tsne":
        controls.slider("Perplexity: about how many neighbours count", PERPLEXITY, resets=resets)
    if method == "umap":
        controls.slider("Neighbours that each word is linked to", LINKS, resets=resets)
        controls.dial("The least distance between dots", MIN_DIST, resets=resets)
    if method != "pca":
        controls.number("Seed", SEED, resets=resets)


def place(atlas: Atlas, only: np.ndarray | None = None) -> Placement:
    """With `only`, those rows are projected afresh, as if there were no others."""
    method, matrix, metric = METHOD.get(), atlas.vectors.matrix, METRIC.get()
    rows = atlas.rows[: int(SIZE.get())] if only is None else only
    settings = {param.name: param.get() for param in OPTIONS[method]}
    usual = all(settings[param.name] == param.default for param in OPTIONS[method])
    if usual and only is None and method in atlas.layouts:
        waiting.drop("layout")
        return Placement(atlas.layouts[method], rows, method)

    def among_all(points: Layout) -> Layout:
        layout = np.full((len(matrix), 2), np.nan, dtype=np.float32)
        layout[rows] = points
        return layout

    request = None
    if method == "pca":
        waiting.drop("layout")
    else:
        rows = rows[:MOST_LIVE_POINTS]
        key = ("layout", atlas.key, method, *settings.values(), rows.tobytes())
        request = waiting.ask(
            "layout", method, key, lambda: partial(tasks.lay_out, matrix[rows], method, **settings)
        )
        if request.outcome:
            return Placement(among_all(request.outcome.result), rows, method)
    if only is not None:
        return Placement(
            among_all(project(matrix[rows], "pca", metric=metric)), rows, "pca", request
        )
    shadow = cache.shared.compute(
        ("pca", atlas.key, metric), partial(project, matrix, "pca", metric=metric)
    )
    return Placement(shadow, rows, "pca", request)
