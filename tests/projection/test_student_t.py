import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.manifold._t_sne import _joint_probabilities, _kl_divergence

from explorer.projection import methods, student_t
from explorer.steps import finish

POINTS = np.random.default_rng(0).standard_normal((40, 6), dtype=np.float32)


@pytest.mark.parametrize("scale", [1e-3, 1, 1e3])
def test_the_affinities_and_the_gradient_are_scikit_learns(scale):
    rows, distances = finish(methods.nearest(scale * POINTS, 40))
    pulls = student_t.affinities(distances[:, 1:], 8).astype(np.float32) / 80
    places = POINTS[:, :2].T.copy()
    ours = student_t.gradient(places, rows[:, 1:].astype(np.uint32), pulls)

    joint = _joint_probabilities(cdist(POINTS, POINTS, "sqeuclidean"), 8, verbose=0)
    _, theirs = _kl_divergence(places.T.ravel().astype(float), joint, 1, 40, 2)
    np.testing.assert_allclose(ours.T.ravel(), theirs, atol=1e-5)


def test_repeated_points_stay_together():
    layout = methods.project(np.repeat(POINTS[:6], 20, axis=0), "tsne", perplexity=5)
    closest = cdist(layout, layout).argsort(axis=1)[:, 1]
    assert np.array_equal(closest // 20, np.arange(120) // 20)


def test_too_many_points_to_pair_are_laid_out_too(monkeypatch):
    monkeypatch.setattr(methods, "MOST_PAIRED", 10)
    layout = methods.project(np.concat([POINTS[:8] + 9, POINTS[:8] - 9]), "tsne")
    closest = cdist(layout, layout).argsort(axis=1)[:, 1]
    assert np.array_equal(closest // 8, np.arange(16) // 8)
