import numpy as np
import pytest

from explorer.views.self_attention.analysis.by_hand import attend_in_the_plane


def test_the_opening_example_gives_the_numbers_that_paper_does():
    worked = attend_in_the_plane([1, 0.5], [2, 0, 0, 2, -2, -1], [4, 1, -1, 4, -3, -3])
    assert worked.scores == [2, 1, -2.5]
    assert worked.scaled == pytest.approx([1.414, 0.707, -1.768], abs=1e-3)
    assert worked.weights == pytest.approx([0.652, 0.321, 0.027], abs=1e-3)
    assert worked.output == pytest.approx([2.204, 1.856], abs=1e-3)


def test_any_points_agree_with_numpy():
    for points in np.random.default_rng(0).uniform(-5, 5, (20, 7, 2)):
        query, keys, values = points[0], points[1:4], points[4:]
        powers = np.exp(keys @ query / np.sqrt(2))
        worked = attend_in_the_plane(*(each.ravel().tolist() for each in (query, keys, values)))
        assert worked.output == pytest.approx(powers @ values / powers.sum())
