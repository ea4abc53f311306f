"""Which way up a map lies. Turning, mirroring and scaling it changes no word's neighbours."""

import numpy as np

from explorer.projection.methods import Layout
from explorer.shapes import Float, Int

Turn = Float[np.ndarray, "2 2"]


def lengthwise(points: Layout) -> Turn:
    """The turn that lays the points' longest spread from left to right."""
    spread = np.cov(points, rowvar=False, bias=True) * np.ones((2, 2))
    narrow_then_wide = np.linalg.eigh(spread).eigenvectors
    return narrow_then_wide[:, ::-1]


def turn_to_match(points: Layout, guide: Layout) -> Turn:
    """The turn, mirrored or not, that brings each point nearest to its twin (Procrustes)."""
    left, _, right = np.linalg.svd((points - points.mean(axis=0)).T @ (guide - guide.mean(axis=0)))
    return left @ right


def fit_in_frame(
    points: Layout, rows: Int[np.ndarray, " word"]
) -> tuple[Layout, Float[np.ndarray, " 2"]]:
    """Move and scale all the points, so that those in `rows` lie within ±1, but for far strays.

    Also returns half their width and height.
    """
    stray_percent = 0.2 if len(rows) > 500 else 0
    low, high = np.percentile(points[rows], [stray_percent, 100 - stray_percent], axis=0)
    half = np.maximum((high - low) / 2, 1e-6)
    return (points - (low + high) / 2) / half.max(), (half / half.max()).clip(0.05)
