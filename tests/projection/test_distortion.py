import numpy as np
import pytest
from sklearn.decomposition import PCA
from sklearn.manifold import trustworthiness

import explorer
from explorer.projection import distortion

POINTS = np.random.default_rng(0).normal(size=(80, 6))


def test_trustworthiness_and_variance_equal_scikit_learns():
    assert distortion.judge(POINTS, POINTS[:, :2]).trustworthiness == pytest.approx(
        trustworthiness(POINTS, POINTS[:, :2], n_neighbors=10)
    )
    assert distortion.explained_variance(POINTS) == pytest.approx(
        PCA(2).fit(POINTS).explained_variance_ratio_.sum()
    )


def test_flat_points_lose_nothing_under_euclidean_pca():
    flat = POINTS[:, :2] @ POINTS[:2]
    trust = distortion.judge(flat, explorer.project(flat, "pca", metric="euclidean"))
    assert (trust.kept, trust.trustworthiness) == (1, 1)


def test_ranks_count_outward_from_the_point_itself():
    assert distortion.ranks_from(np.array([[0.0], [5], [1], [4]]), 1).tolist() == [3, 0, 2, 1]
