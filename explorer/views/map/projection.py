"""Where each word goes on the map: ready-made, by PCA at once, or from a worker."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from explorer.embeddings.vectors import Vectors
from explorer.figures.figure import Code, ran_earlier
from explorer.jobs import tasks
from explorer.projection import methods
from explorer.projection.methods import (
    FEWEST_POINTS,
    METHODS,
    METRICS,
    Layout,
    Points,
    methods_here,
    project,
)
from explorer.projection.orientation import Turn, lengthwise, turn_to_match
from explorer.projection.ready_made import ready_layout
from explorer.shapes import Int
from explorer.views.map.vector_choice import ChosenVectors
from explorer.views.page import Page

MOST_LIVE_POINTS = 5_000
SIZES = {str(size): f"{size:,}" for size in (500, 2_000, 5_000, 30_000)}
# The ready-made layouts were made with these.
USUAL: dict[str, Any] = {
    "metric": "cosine",
    "seed": 0,
    "perplexity": 30,
    "neighbours": 15,
    "min_dist": 0.1,
}
CAMERA = ["camera"]  # It points at nothing in particular once the words have moved.
JOB = "layout"

Words = Int[np.ndarray, " word"]  # Rows of the vocabulary.


@dataclass(frozen=True)
class Projection:
    """What the visitor asked for."""

    method: str
    size: int
    options: Mapping[str, Any]  # Keywords of `project`.

    @property
    def metric(self) -> str:
        return self.options["metric"]

    @property
    def is_usual(self) -> bool:
        return all(value == USUAL[name] for name, value in self.options.items())

    def points_of(self, vectors: Vectors) -> Points:
        """At length 1, distance follows the cosine."""
        return vectors.unit if self.metric == "cosine" else vectors.matrix


@dataclass(frozen=True)
class Placement:
    """What is drawn."""

    method: str  # It is PCA while another is awaited, or cannot be had.
    layout: Layout  # A row for each word of the vocabulary; NaN where it has no place.
    rows: Words
    is_ready_made: bool = False

    def has(self, row: int) -> bool:
        return bool(np.isfinite(self.layout[row, 0]))

    @property
    def code(self) -> Code:
        function = getattr(methods, self.method)
        return ran_earlier(function) if self.is_ready_made else Code(function)


def choose_word(page: Page, chosen: ChosenVectors) -> str:
    typed = page.text("word", "Find a word", chosen.example, resets=CAMERA)
    return typed.strip() or chosen.example


def choose_projection(page: Page) -> Projection:
    offered = methods_here(is_ready_made=page.settings.get("source", "wikipedia") == "wikipedia")
    method = page.buttons("method", "Projection", offered, resets=CAMERA)
    with page.popover():
        size = page.buttons("size", "Words drawn", SIZES, "5000", resets=CAMERA)
        metric = page.buttons("metric", "Nearness", METRICS, USUAL["metric"], resets=CAMERA)
        options = {"metric": metric, **_choose_options(page, method)}
    return Projection(method, int(size), options)


def _choose_options(page: Page, method: str) -> dict[str, Any]:
    options: dict[str, Any] = {}
    if method == "tsne":
        label = "Perplexity: about how many neighbours count"
        options["perplexity"] = page.slider(
            "perplexity", label, USUAL["perplexity"], least=2, most=100, resets=CAMERA
        )
    if method == "umap":
        label = "Neighbours that each word is linked to"
        options["neighbours"] = page.slider(
            "neighbours", label, USUAL["neighbours"], least=2, most=100, resets=CAMERA
        )
        label = "The least distance between dots"
        options["min_dist"] = page.float_slider(
            "min_dist", label, USUAL["min_dist"], least=0, most=1, step=0.05, resets=CAMERA
        )
    if method != "pca":
        options["seed"] = page.seed(resets=CAMERA)
    return options


def place_words(
    page: Page, chosen: ChosenVectors, projection: Projection, isolated: Words | None = None
) -> Placement:
    """Words that are `isolated` are projected afresh, as if there were no others."""
    method = projection.method
    rows = chosen.rows[: projection.size] if isolated is None else isolated
    if isolated is None and projection.is_usual and method in chosen.layouts:
        page.give_up(JOB)
        layout = ready_layout(chosen.layouts, method, len(rows))
        return Placement(method, layout, rows, is_ready_made=True)
    if method == "pca":
        page.give_up(JOB)
    elif _too_few(projection.points_of(chosen.vectors), rows):
        page.give_up(JOB)
        page.remark(f"This is PCA: {METHODS[method]} needs {FEWEST_POINTS} different points.")
    elif placement := _from_worker(page, chosen, projection, rows[:MOST_LIVE_POINTS]):
        return placement

    _caption_as_pca(page, projection)
    if isolated is not None:
        matrix = chosen.vectors.matrix
        points = project(matrix[rows], "pca", metric=projection.metric)
        return Placement("pca", _among_all(points, rows, len(matrix)), rows)
    return Placement("pca", _whole_pca(page, chosen, projection.metric), rows)


def _whole_pca(page: Page, chosen: ChosenVectors, metric: str) -> Layout:
    matrix = chosen.vectors.matrix
    return page.compute(("pca", chosen.key, metric), lambda: project(matrix, "pca", metric=metric))


def way_up(page: Page, chosen: ChosenVectors, placement: Placement) -> Turn:
    """Every map of these words is turned to match one guide, so that a change moves them least."""
    first = chosen.twin or chosen
    if "umap" in first.layouts:
        guide = ready_layout(first.layouts, "umap", MOST_LIVE_POINTS)
    else:
        guide = _whole_pca(page, first, USUAL["metric"])
    guide_turn = lengthwise(guide[first.rows[:MOST_LIVE_POINTS]])
    rows = placement.rows[:MOST_LIVE_POINTS]
    return turn_to_match(placement.layout[rows], guide[rows] @ guide_turn)


def _too_few(points: Points, rows: Words) -> bool:
    different = set()
    for row in rows:
        different.add(points[row].tobytes())
        if len(different) == FEWEST_POINTS:
            return False
    return True


def _caption_as_pca(page: Page, projection: Projection) -> None:
    """A saved picture's caption names what is drawn. The controls keep what was asked for."""
    page.settings["method"] = "pca"
    for unused in projection.options.keys() - {"metric"}:
        del page.settings[unused]
        page.rejected.pop(unused, None)


def _from_worker(
    page: Page, chosen: ChosenVectors, projection: Projection, rows: Words
) -> Placement | None:
    """None until the worker has finished."""
    method = projection.method
    matrix = chosen.vectors.matrix
    which = rows.astype(np.int32).tobytes()  # A browser's integers are shorter than a server's.
    request = page.start(
        JOB,
        lane=method,
        key=("layout", chosen.key, method, *projection.options.values(), which),
        make_task=lambda: partial(tasks.lay_out, matrix[rows], method, **projection.options),
    )
    page.finished([request], f"This is PCA while {METHODS[method]} is worked out")
    if request.outcome is None:
        return None
    return Placement(method, _among_all(request.outcome.result, rows, len(matrix)), rows)


def _among_all(points: Layout, rows: Words, total: int) -> Layout:
    layout = np.full((total, 2), np.nan, dtype=np.float32)
    layout[rows] = points
    return layout
