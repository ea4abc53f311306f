"""Which way up a map lies, and how it fills its frame.

Turning, mirroring and scaling it changes no word's neighbours.
"""

import numpy as np

from explorer.projection.methods import Layout
from explorer.shapes import Float, Int

Turn = Float[np.ndarray, "2 2"]

WIDEST_STRAIT = 0.065  # As a share of the map's length, without its outer tenths.
DIRECTIONS = 12  # In which straits are sought.
MOST_NARROWINGS = 12
CROWDED = 400  # Fewer points have room enough, however they lie.
MOST_STRETCH = 1.6


def lengthwise(points: Layout) -> Turn:
    """The turn that lays the points' longest spread from left to right."""
    spread = np.cov(points, rowvar=False, bias=True) * np.ones((2, 2))
    narrow_then_wide = np.linalg.eigh(spread).eigenvectors
    return narrow_then_wide[:, ::-1]


def turn_to_match(points: Layout, guide: Layout) -> Turn:
    """The turn, mirrored or not, that brings each point nearest to its twin (Procrustes)."""
    left, _, right = np.linalg.svd((points - points.mean(axis=0)).T @ (guide - guide.mean(axis=0)))
    return left @ right


def narrow_straits(points: Layout, rows: Int[np.ndarray, " word"]) -> Layout:
    """Narrow each strait: a strip across the whole map in which none of `rows` lies.

    An island keeps its shape, and only comes closer.
    """
    low, high = np.percentile(points[rows], [10, 90], axis=0)
    widest = WIDEST_STRAIT * (high - low).max()
    if widest == 0:
        return points
    narrowed = points.copy()
    angles = np.linspace(0, np.pi, DIRECTIONS, endpoint=False)
    directions = np.column_stack([np.cos(angles), np.sin(angles)]).astype(points.dtype)
    for _ in range(MOST_NARROWINGS):
        places = np.sort(directions @ narrowed[rows].T)
        too_wide = (np.diff(places, prepend=places[:, :1]) - widest).clip(min=0)
        worst = too_wide.sum(axis=1).argmax()
        if too_wide[worst].sum() < widest / 10:
            break
        moves = np.interp(narrowed @ directions[worst], places[worst], too_wide[worst].cumsum())
        narrowed -= np.outer(moves, directions[worst])
    return narrowed


def fit_in_frame(
    points: Layout, rows: Int[np.ndarray, " word"]
) -> tuple[Layout, Float[np.ndarray, " 2"]]:
    """Move and scale all the points, so that those in `rows` lie within ±1, but for far strays.

    Also returns half their width and height.
    """
    stray_percent = 0.2 if len(rows) > 500 else 0
    low, high = np.percentile(points[rows], [stray_percent, 100 - stray_percent], axis=0)
    reach = 0.1 * (high - low)  # A stray is far if it lies beyond this.
    low = np.maximum(points[rows].min(axis=0), low - reach)
    high = np.minimum(points[rows].max(axis=0), high + reach)
    half = np.maximum((high - low) / 2, 1e-6)
    return (points - (low + high) / 2) / half.max(), (half / half.max()).clip(0.05)


def may_reshape(method: str, count: int) -> bool:
    """UMAP and t-SNE leave a cluster wherever it drifts. Only in PCA do long distances count."""
    return method != "pca" and count > CROWDED


def stretch_allowed(method: str, count: int) -> float:
    return MOST_STRETCH if may_reshape(method, count) else 1


def frame_map(
    points: Layout, rows: Int[np.ndarray, " word"], method: str
) -> tuple[Layout, Float[np.ndarray, " 2"]]:
    """`fit_in_frame`, with the far islands brought in first, or the rest would be too small."""
    if may_reshape(method, len(rows)):
        points = narrow_straits(points, rows)
    return fit_in_frame(points, rows)
