import numpy as np
import pytest
from scipy.cluster.hierarchy import fcluster, ward

from explorer.views.sentences.analysis.ward import join_alike


@pytest.mark.parametrize(("different", "copies"), [(2, 1), (300, 1), (6, 20), (1, 30)])
def test_the_groups_are_scipys(different, copies):
    points = np.tile(np.random.default_rng(0).normal(size=(different, 8)), (copies, 1))
    counts = [1, 4, 25]
    for count, ours in zip(counts, join_alike(points, counts), strict=True):
        theirs = fcluster(ward(points), count, criterion="maxclust")
        if count < len(points):
            assert ((ours == ours[:, None]) == (theirs == theirs[:, None])).all()
        assert set(ours) == set(range(min(count, different)))


def test_one_point_is_one_group():
    assert join_alike(np.ones((1, 3)), [1])[0].tolist() == [0]
