import numpy as np
import pytest
from scipy.spatial.distance import cdist, pdist
from sklearn.decomposition import PCA

from explorer import InputError, project
from explorer.jobs.tasks import spare_umap_its_search
from explorer.projection.methods import nearest

# After the browser tests, whose server has by then compiled UMAP and left the code on disk.
pytestmark = pytest.mark.xdist_group("browser")

GROUPS = np.repeat([0, 1, 2], 20)
BLOBS = np.eye(10)[GROUPS] + np.random.default_rng(0).normal(0, 0.08, (60, 10))


def test_pca_of_points_in_a_plane_keeps_their_distances():
    layout = project([[1, 0, 0], [0, 2, 0], [-3, 0, 0]], "pca")
    assert pdist(layout) == pytest.approx([2**0.5, 2, 2**0.5], abs=1e-5)


@pytest.mark.parametrize("points", [BLOBS, BLOBS[::9]], ids=["many", "fewer than dimensions"])
def test_pca_equals_scikit_learns(points):
    theirs = PCA(2).fit_transform(points / np.linalg.norm(points, axis=1, keepdims=True))
    np.testing.assert_allclose(project(points, "pca"), theirs, atol=1e-3)


def test_the_neighbours_given_to_umap_are_the_true_ones():
    def with_result():
        yield (yield from nearest(BLOBS, 7))

    *_, (rows, distances) = with_result()
    apart = cdist(BLOBS, BLOBS)
    assert np.array_equal(rows, apart.argsort()[:, :7])
    np.testing.assert_allclose(distances, np.sort(apart)[:, :7], rtol=1e-5)


@pytest.fixture(autouse=True)
def as_in_the_apps_worker():
    spare_umap_its_search()


@pytest.mark.parametrize("method", ["tsne", "umap"])
def test_groups_stay_together_and_the_seed_decides_the_picture(method):
    layout = project(BLOBS, method, seed=1)
    closest = cdist(layout, layout).argsort(axis=1)[:, 1]
    assert (GROUPS[closest] == GROUPS).all()
    assert np.array_equal(layout, project(BLOBS, method, seed=1))
    assert not np.allclose(layout, project(BLOBS, method, seed=2))


@pytest.mark.parametrize("method", ["pca", "tsne", "umap"])
@pytest.mark.parametrize("matrix", [BLOBS[:1], BLOBS[:3], BLOBS[:5], np.ones((9, 4)), BLOBS[:, :1]])
def test_few_or_identical_points_still_get_a_place(matrix, method):
    layout = project(matrix, method)
    assert layout.shape == (len(matrix), 2)
    assert np.isfinite(layout).all()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((BLOBS, "isomap"), "umap, tsne, pca"),
        ((BLOBS, "pca", -1), "seed"),
        (([1, 2, 3],), "one row for each word"),
        (([[1, 2], [3]],), "table of numbers"),
        (([[1, 2], [3, np.nan]],), "Row 1"),
    ],
)
def test_bad_input_is_explained(arguments, message):
    with pytest.raises(InputError, match=message):
        project(*arguments)
