"""PCA, t-SNE and UMAP behind one call.

PCA is a shadow of the points: far-apart things stay far apart, but strangers overlap. t-SNE and
UMAP keep neighbours together, and give the distances between clusters little meaning.
"""

import warnings
from collections.abc import Generator

import numpy as np
from numpy.typing import ArrayLike

from explorer import locations
from explorer.arrays import leading_signs, top_k
from explorer.compiling import make_cache_optional
from explorer.errors import InputError
from explorer.operations import unit_rows
from explorer.shapes import Float, Int
from explorer.steps import finish

METHODS = {"umap": "UMAP", "tsne": "t-SNE", "pca": "PCA"}
METRICS = {"cosine": "Cosine", "euclidean": "Euclidean"}
FEWEST_POINTS = 5  # Fewer have no neighbourhoods to keep, so every method gives their PCA.
POINTS_A_STEP = 64
MOST_PAIRED = 20_000  # Beyond this, t-SNE does better to group far points than to try every pair.

Points = Float[np.ndarray, "word dim"]
Layout = Float[np.ndarray, "word 2"]


def methods_here(*, is_ready_made: bool) -> dict[str, str]:
    """A browser has no t-SNE. It can show only one that was worked out when its site was built."""
    has_tsne = is_ready_made or not locations.IN_BROWSER
    return {name: label for name, label in METHODS.items() if has_tsne or name != "tsne"}


def project(
    matrix: ArrayLike,
    method: str = "umap",
    seed: int = 0,
    *,
    metric: str = "cosine",
    perplexity: float = 30,
    neighbours: int = 15,
    min_dist: float = 0.1,
) -> Layout:
    """Place each row in the plane. The same seed gives the same picture.

    `perplexity` is t-SNE's, and `neighbours` and `min_dist` are UMAP's.
    """
    return finish(project_in_steps(matrix, method, seed, metric, perplexity, neighbours, min_dist))


def project_in_steps(
    matrix: ArrayLike,
    method: str,
    seed: int = 0,
    metric: str = "cosine",
    perplexity: float = 30,
    neighbours: int = 15,
    min_dist: float = 0.1,
) -> Generator[None, None, Layout]:
    """`project` as a generator that pauses where it can, and returns the layout."""
    if metric not in METRICS:
        raise InputError(f"Choose the metric from {', '.join(METRICS)}, not {metric!r}.")
    if not (perplexity > 0 and neighbours >= 2 and 0 <= min_dist <= 1):
        raise InputError("Give perplexity above 0, neighbours from 2, and min_dist from 0 to 1.")
    if method not in METHODS:
        raise InputError(f"Choose the method from {', '.join(METHODS)}, not {method!r}.")
    if not isinstance(seed, int | np.integer) or not 0 <= seed < 2**32:
        raise InputError(f"Give the seed as a whole number from 0 up, not {seed!r}.")
    points = _checked(matrix)
    # At length 1, distance follows the cosine.
    unit = unit_rows(points) if metric == "cosine" else points
    if method == "pca" or len(np.unique(unit, axis=0)) < FEWEST_POINTS:
        return pca(unit)
    if method == "tsne":
        return (yield from tsne(unit, seed, perplexity))
    return (yield from umap(unit, seed, int(neighbours), min_dist))


def pca(unit: Points) -> Layout:
    """Each point's coordinates along the two directions in which the points spread most."""
    layout = np.zeros((len(unit), 2), dtype=np.float32)
    if np.ptp(unit, axis=0).any():
        centred = unit - unit.mean(axis=0)
        if len(unit) > unit.shape[1]:  # Then the covariances are the smaller table to take apart.
            axes = np.linalg.eigh(centred.T @ centred).eigenvectors[:, ::-1][:, :2]
        else:
            axes = np.linalg.svd(centred, full_matrices=False).Vh[:2].T
        layout[:, : axes.shape[1]] = centred @ (axes * leading_signs(axes))
    return layout


def tsne(unit: Points, seed: int, perplexity: float) -> Generator[None, None, Layout]:
    """Move points in the plane until each has the neighbours that it had in the full space.

    They start at random: from the usual PCA start, the seed would change nothing.
    """
    perplexity = min(perplexity, (len(unit) - 1) / 3)
    if len(unit) > MOST_PAIRED:
        from sklearn.manifold import TSNE

        return TSNE(perplexity=perplexity, init="random", random_state=seed).fit_transform(unit)
    from explorer.projection import student_t  # numba is slow to import.

    rows, distances = yield from nearest(unit, min(int(3 * perplexity) + 2, len(unit)))
    shares = student_t.affinities(distances[:, 1:], perplexity)
    return (yield from student_t.descend(rows[:, 1:], shares, seed))


def umap(unit: Points, seed: int, k: int, min_dist: float) -> Generator[None, None, Layout]:
    """Link each point to its k nearest, then lay that graph out in the plane."""
    # UMAP's own approximate search would first compile for minutes; an exact one is quick.
    k = min(k, len(unit) - 1)
    neighbours = yield from nearest(unit, k)
    make_cache_optional()
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", module="umap")
        from umap import UMAP

        model = UMAP(
            k,
            min_dist=min_dist,
            precomputed_knn=neighbours,
            init="pca",
            random_state=seed,
            n_jobs=1,
        )
        if not hasattr(model, "fit_in_steps"):  # Only the one that runs in a browser can pause.
            return model.fit_transform(unit)
    return (yield from model.fit_in_steps(unit))


def nearest(
    unit: Points, k: int
) -> Generator[None, None, tuple[Int[np.ndarray, "word k"], Float[np.ndarray, "word k"]]]:
    """The rows of each point's k nearest, itself first, and how far away they are."""
    points = unit - unit.mean(axis=0, dtype=np.float64)
    squares = (points**2).sum(axis=1)
    rows = np.empty((len(unit), k), dtype=np.int64)
    distances = np.empty((len(unit), k), dtype=np.float32)
    for first in range(0, len(unit), POINTS_A_STEP):
        block = slice(first, first + POINTS_A_STEP)
        apart = squares[block, None] + squares - 2 * points[block] @ points.T
        np.fill_diagonal(apart[:, first:], -np.inf)
        rows[block] = top_k(-apart, k)
        distances[block] = np.linalg.norm(unit[block, None] - unit[rows[block]], axis=2)
        yield
    return rows, distances


def _checked(matrix: ArrayLike) -> Points:
    try:
        points = np.asarray(matrix, dtype=np.float32)
    except (TypeError, ValueError) as error:
        raise InputError("Give a table of numbers with one row for each word.") from error
    if points.ndim != 2 or points.size == 0:
        raise InputError(f"Give a table with one row for each word, not shape {points.shape}.")
    if not np.isfinite(points).all():
        row = np.flatnonzero(~np.isfinite(points).all(axis=1))[0]
        raise InputError(f"Row {row} holds NaN or infinity. Remove it first.")
    return points
