import numpy as np

from explorer.views.map.analysis.map_neighbours import check_neighbours


def test_a_worked_example():
    points = np.array([[0.0, 0, 0], [1, 0, 0], [2, 0, 0], [0, 0, 9], [5, 0, 0]])
    shadow = points[:, :2]  # The far point 3 falls on the first, and crowds out point 2.
    near = check_neighbours(points, shadow, k=2)
    assert (near.kept.tolist(), near.false.tolist(), near.lost.tolist()) == ([1], [3], [2])
    assert (near.true_ranks[3], near.map_ranks[3]) == (4, 1)


def test_each_false_neighbour_takes_the_place_of_a_true_one():
    points = np.random.default_rng(0).normal(size=(200, 5))
    near = check_neighbours(points, points[:, :2], k=10)
    assert len(near.false) == len(near.lost) == 10 - len(near.kept) > 0
    nearest = np.linalg.norm(points - points[0], axis=1).argsort()[1:11]
    assert {*near.kept, *near.lost} == set(nearest)
