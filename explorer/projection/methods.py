"""PCA, t-SNE and UMAP behind one call.

PCA is a shadow of the points: far-apart things stay far apart, but strangers overlap. t-SNE and
UMAP keep neighbours together, and give the distances between clusters little meaning.
"""

import warnings

import numpy as np
from jaxtyping import Float
from numpy.typing import ArrayLike

from explorer.errors import InputError

METHODS = {"umap": "UMAP", "tsne": "t-SNE", "pca": "PCA"}
FEWEST_POINTS = 5  # Fewer have no neighbourhoods to keep, so every method gives their PCA.

Points = Float[np.ndarray, "word dim"]
Layout = Float[np.ndarray, "word 2"]


def project(matrix: ArrayLike, method: str = "umap", seed: int = 0) -> Layout:
    """Place each row in the plane by its direction. The same seed gives the same picture."""
    if method not in METHODS:
        raise InputError(f"Choose the method from {', '.join(METHODS)}, not {method!r}.")
    if not isinstance(seed, int | np.integer) or not 0 <= seed < 2**32:
        raise InputError(f"Give the seed as a whole number from 0 up, not {seed!r}.")
    points = _checked(matrix)
    lengths = np.linalg.norm(points, axis=1, keepdims=True)
    unit = points / np.where(lengths > 0, lengths, 1)  # Now distance follows the cosine.
    if method == "pca" or len(np.unique(unit, axis=0)) < FEWEST_POINTS:
        return pca(unit)
    return tsne(unit, seed) if method == "tsne" else umap(unit, seed)


def pca(unit: Points) -> Layout:
    """Each point's coordinates along the two directions in which the points spread most."""
    from sklearn.decomposition import PCA

    layout = np.zeros((len(unit), 2), dtype=np.float32)
    if np.ptp(unit, axis=0).any():
        axes = min(2, *unit.shape)
        solver = "covariance_eigh" if len(unit) > unit.shape[1] else "full"
        layout[:, :axes] = PCA(axes, svd_solver=solver).fit_transform(unit)
    return layout


def tsne(unit: Points, seed: int) -> Layout:
    """Move points in the plane until each has the neighbours that it had in the full space."""
    from sklearn.manifold import TSNE

    # From the usual PCA start, the seed would change nothing.
    model = TSNE(perplexity=min(30, (len(unit) - 1) / 3), init="random", random_state=seed)
    return model.fit_transform(unit)


def umap(unit: Points, seed: int) -> Layout:
    """Link each point to its 15 nearest, then lay that graph out in the plane."""
    from sklearn.neighbors import NearestNeighbors

    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", module="umap")
        from umap import UMAP

        # UMAP's own approximate search would first compile for minutes; an exact one is quick.
        k = min(15, len(unit) - 1)
        distances, rows = NearestNeighbors(n_neighbors=k).fit(unit).kneighbors(unit)
        neighbours = (rows, distances.astype(np.float32))
        model = UMAP(k, precomputed_knn=neighbours, init="pca", random_state=seed, n_jobs=1)
        return model.fit_transform(unit)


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
