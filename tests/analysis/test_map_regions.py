import numpy as np
import pytest
from sklearn.cluster import KMeans

from explorer.analysis.map_regions import colour_apart, find_regions, k_means, name_of
from explorer.embeddings.vectors import Vectors
from explorer.operations import unit_rows


def three_families(count=90):
    families = np.arange(count) % 3
    noise = np.random.default_rng(0).normal(scale=0.05, size=(count, 8))
    return families, np.eye(8)[families] + noise


def test_k_means_ends_where_scikit_learn_does_from_the_same_start():
    _, points = three_families()
    theirs = KMeans(3, init=points[:3], n_init=1).fit(points).cluster_centers_
    np.testing.assert_allclose(k_means(points, points[:3].copy()), unit_rows(theirs), atol=1e-6)


def test_a_region_is_named_by_its_own_words_and_numerals_stand_apart():
    _, points = three_families()
    words = [f"w{row:02}" for row in range(88)] + ["1989", "15"]
    regions = find_regions(Vectors(words, points), np.arange(90))
    assert regions.wide.titles[-1] == "numbers"
    is_numeral = regions.wide.labels == len(regions.wide.names) - 1
    assert np.flatnonzero(is_numeral).tolist() == [88, 89]
    for region, name in enumerate(regions.wide.names[:-1]):
        assert all(regions.wide.labels[words.index(word)] == region for word in name)


def test_a_name_does_not_repeat_a_stem():
    points = unit_rows(np.array([[1, 0], [1, 0.01], [1, -0.2], [1, 0.2], [1, 3], [1, -3]]))
    vectors = Vectors(["planet", "planets", "moon", "orbit", "far", "away"], points)
    assert name_of(vectors, points, np.arange(6)) == ["planet", "moon", "orbit"]


def test_a_colour_is_used_again_only_far_from_its_first_use():
    angles = np.linspace(0, np.pi, 20)
    colours = colour_apart(np.column_stack([np.cos(angles), np.sin(angles)]))
    assert all(len(set(colours[start : start + 9])) == 9 for start in range(12))


@pytest.mark.parametrize("count", [1, 2, 5])
def test_a_few_identical_vectors_still_get_regions(count):
    vectors = Vectors(list("abcde")[:count], np.ones((count, 3)))
    assert len(find_regions(vectors, np.arange(count)).narrow.labels) == count
