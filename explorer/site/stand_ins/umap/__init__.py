"""Stands in for `umap-learn` in a browser, on umap-js, with only what the app uses of it.

It is the same method, but its random numbers differ, so a seed gives another map than in the app.
"""

import json
from collections.abc import Generator
from pathlib import Path

import js
import numpy as np

from explorer.projection.methods import Layout, Points, pca

HERE = Path(__file__).parent
WIDTH = 10  # Of the layout that it starts from, as in umap-learn.
JITTER = 1e-4  # It parts points that start in one place.

_library = (HERE / "umap-js.min.js").read_text(encoding="utf-8")
_begin = js.eval((HERE / "fitting.js").read_text(encoding="utf-8"))(_library)


class UMAP:
    """It must be given each point's neighbours, and always starts from PCA."""

    def __init__(
        self,
        n_neighbors: int,
        *,
        min_dist: float,
        precomputed_knn: tuple[np.ndarray, np.ndarray],
        init: str,
        random_state: int,
        n_jobs: int,
    ) -> None:
        self.neighbours = precomputed_knn
        self.min_dist = min_dist
        self.seed = int(random_state)

    def fit_in_steps(self, points: Points) -> Generator[None, None, Layout]:
        """Not in umap-learn. A browser has one thread for Python, so this pauses at each epoch."""
        start = pca(points)
        start = start / (np.abs(start).max() or 1) * WIDTH
        start = start + np.random.default_rng(self.seed).normal(0, JITTER, start.shape)
        start = WIDTH * (start - start.min(axis=0)) / np.ptp(start, axis=0)
        tables = (_to_js(table) for table in (*self.neighbours, start))
        fit = _begin(*tables, float(self.min_dist), self.seed)
        for _ in range(fit.epochs):
            yield
            fit.step()
        return np.array(fit.layout.to_py(), dtype=np.float32)


def _to_js(table: np.ndarray) -> object:
    return js.JSON.parse(json.dumps(table.tolist()))
