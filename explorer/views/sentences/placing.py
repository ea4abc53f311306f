"""Where each passage goes on the map: at once if they are few, or by PCA while a worker works."""

import zlib
from collections.abc import Hashable
from dataclasses import dataclass
from functools import partial

import numpy as np

from explorer.analysis.sentence_embedding import Matrix
from explorer.jobs import tasks
from explorer.projection.landmarks import choose_landmarks, place_by_landmarks
from explorer.projection.methods import FEWEST_POINTS, METHODS, Layout, methods_here, project
from explorer.projection.orientation import frame_map, lengthwise
from explorer.views.common.word_spaces import BUNDLED
from explorer.views.page import Page
from explorer.views.sentences.controls import ON_THE_MAP

JOB = "passage layout"
FEW = 200  # t-SNE lays out so many sooner than a worker could start.
PERPLEXITY = 30
STAMPS = 1_000_000  # An address keeps six digits of a number.


@dataclass(frozen=True)
class Placement:
    method: str  # It is PCA while another is awaited, or cannot be had.
    xy: Layout  # Within ±1, but for far strays.
    extent: list[float]  # Half the width and height.
    landmarks: int  # How many the method itself laid out.
    stamp: int  # Tells this layout from others.


def choose_method(page: Page) -> str:
    chosen = [page.settings.get(name) for name in ("source", "unit", "space")]
    offered = methods_here(is_ready_made=chosen == ["topics", "sentence", BUNDLED])
    usual = "tsne" if "tsne" in offered else "umap"
    return page.buttons("method", "Projection", offered, usual, resets=ON_THE_MAP)


def place_passages(page: Page, key: Hashable, vectors: Matrix, method: str) -> Placement:
    """`key` names the vectors."""
    landmarks = page.compute(("landmarks", key), partial(choose_landmarks, vectors))
    places = None
    if method == "pca" or len(landmarks) < FEWEST_POINTS:
        page.give_up(JOB)
    else:
        places = _lay_out_landmarks(page, key, vectors[landmarks], method)
    if places is None:
        method = page.settings["method"] = "pca"  # A saved picture's caption names what is drawn.

    def make() -> Placement:
        if places is None:
            layout = project(vectors, "pca")
        else:
            layout = place_by_landmarks(vectors, landmarks, places)
        xy, extent = frame_map(layout @ lengthwise(layout), np.arange(len(layout)), method)
        stamp = zlib.crc32(xy.tobytes()) % STAMPS
        return Placement(method, xy.astype(np.float32), extent.tolist(), len(landmarks), stamp)

    return page.compute(("passage places", key, method), make, doing="Drawing the map")


def _lay_out_landmarks(page: Page, key: Hashable, vectors: Matrix, method: str) -> Layout | None:
    """None until the worker has finished."""
    key = ("landmark places", key, method)
    perplexity = min(PERPLEXITY, max(len(vectors) / 5, 2))
    if method == "tsne" and len(vectors) <= FEW:
        page.give_up(JOB)
        make = partial(project, vectors, method, perplexity=perplexity)
        return page.compute_for_any_host(key, make, doing="Drawing the map")
    task = partial(tasks.lay_out, vectors, method, perplexity=perplexity)
    request = page.start(JOB, method, key, lambda: task)
    page.finished([request], f"This is PCA while {METHODS[method]} is worked out")
    return request.outcome.result if request.outcome else None
