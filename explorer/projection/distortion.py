"""How far a flat picture can be trusted."""

from dataclasses import dataclass

import numpy as np

from explorer.projection.methods import Layout, Points
from explorer.shapes import Float, Int


@dataclass(frozen=True)
class Trust:
    k: int
    kept: float  # The share of true neighbours that are also neighbours in the picture.
    trustworthiness: (
        float  # 1 if every neighbour in the picture is a true one; about 0.5 by chance.
    )
    judged: int


def ranks_from(points: Points, row: int) -> Int[np.ndarray, " word"]:
    """Every point's place in the order of distance from one. Its own is 0."""
    distances = np.einsum("ij,ij->i", points, points) - 2 * points @ points[row]
    distances[row] = -np.inf
    ranks = np.empty(len(points), dtype=np.int64)
    ranks[np.argsort(distances, kind="stable")] = np.arange(len(points))
    return ranks


def judge(points: Points, layout: Layout, k: int = 10, sample: int = 300) -> Trust:
    """After Venna and Kaski (2001). A large map is judged at evenly spaced points."""
    count = len(points)
    k, rows = max(min(k, (count - 1) // 2), 1), np.arange(0, count, -(-count // sample))
    squares, kept, penalty = np.einsum("ij,ij->i", points, points), 0, 0
    for row in rows:
        true = squares - 2 * points @ points[row]
        flat = ((layout - layout[row]) ** 2).sum(axis=1)
        true[row] = flat[row] = np.inf
        seeming = np.argpartition(flat, k - 1)[:k]
        ranks = 1 + (true < true[seeming, None]).sum(axis=1)
        kept, penalty = kept + (ranks <= k).sum(), penalty + np.maximum(ranks - k, 0).sum()
    worst = len(rows) * k * max(2 * count - 3 * k - 1, 1) / 2
    return Trust(k, kept / (k * len(rows)), 1 - penalty / worst, len(rows))


def explained_variance(points: Float[np.ndarray, "word dim"]) -> float:
    """The share of all spread that lies along PCA's two directions."""
    spreads = np.linalg.eigvalsh(np.atleast_2d(np.cov(points.T)))
    return float(spreads[-2:].sum() / spreads.sum()) if spreads.sum() > 0 else 1.0
