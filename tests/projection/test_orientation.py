import numpy as np
import pytest
from scipy.linalg import orthogonal_procrustes

from explorer.projection.orientation import (
    fit_in_frame,
    frame_map,
    lengthwise,
    narrow_straits,
    turn_to_match,
)


def test_a_diagonal_is_laid_from_left_to_right():
    points = np.array([[0.0, 0], [1, 1], [2, 2]])
    assert np.ptp(points @ lengthwise(points), axis=0) == pytest.approx([8**0.5, 0])


def test_a_mirrored_map_is_turned_back_as_scipy_does_it():
    rng = np.random.default_rng(0)
    guide = rng.normal(size=(50, 2))
    points = guide[:, ::-1] + rng.normal(scale=0.05, size=(50, 2)) + 7
    turn = turn_to_match(points, guide)
    centred = (each - each.mean(axis=0) for each in (points, guide))
    np.testing.assert_allclose(turn, orthogonal_procrustes(*centred)[0])
    np.testing.assert_allclose(turn, [[0, 1], [1, 0]], atol=0.05)


def test_the_frame_fits_the_chosen_rows_and_keeps_proportions():
    fitted, extent = fit_in_frame(np.array([[10.0, 3], [0, 0], [4, 2]]), rows=np.array([1, 2]))
    assert fitted.tolist() == [[4, 1], [-1, -0.5], [1, 0.5]]
    assert extent.tolist() == [1, 0.5]


def test_a_far_island_comes_closer_and_keeps_its_shape_except_in_pca():
    points = np.random.default_rng(0).uniform(size=(1000, 2))
    points[950:] = points[950:] / 10 + [20, 30]
    rows = np.arange(1000)
    moves = narrow_straits(points, rows) - points
    np.testing.assert_allclose(np.ptp(moves[:950], axis=0), 0, atol=1e-9)
    np.testing.assert_allclose(np.ptp(moves[950:], axis=0), 0, atol=1e-9)
    mainland = {
        method: np.ptp(frame_map(points, rows, method)[0][:950], axis=0).max()
        for method in ("umap", "pca")
    }
    assert mainland["umap"] > 1.4
    assert mainland["pca"] < 0.1
