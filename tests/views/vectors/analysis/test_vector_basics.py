import numpy as np
import pytest
from scipy.spatial import distance
from sklearn.decomposition import PCA

from explorer.embeddings.vectors import Vectors
from explorer.views.vectors.analysis.vector_basics import (
    boil_down,
    cosines_with,
    example_pairs,
    misleading_ids,
    most_parted,
    nearest_row,
    one_hot,
    work_out_cosine,
)

ROWS = np.random.default_rng(0).normal(size=(8, 20))


def test_the_cosine_is_scipys_and_ignores_length():
    expected = 1 - distance.cosine(ROWS[0], ROWS[1])
    assert work_out_cosine(ROWS[0], ROWS[1]).cosine == pytest.approx(expected)
    assert work_out_cosine(7 * ROWS[0], ROWS[1]).cosine == pytest.approx(expected)


def test_a_vector_of_zeros_has_no_cosine():
    assert work_out_cosine([0, 0], [1, 2]).cosine is None


@pytest.mark.parametrize("count", [2, 3])
def test_boiling_down_is_scikit_learns_pca_up_to_each_axis_sign(count):
    pca = PCA(count)
    expected = pca.fit_transform(ROWS)
    result = boil_down(ROWS, count)
    np.testing.assert_allclose(result.rows, expected * np.sign(expected[0]))
    assert result.kept == pytest.approx(pca.explained_variance_ratio_.sum())


def test_a_third_number_leaves_the_first_two_as_they_were():
    np.testing.assert_allclose(boil_down(ROWS, 3).rows[:, :2], boil_down(ROWS, 2).rows)


def test_two_words_keep_their_distance_in_three_numbers():
    result = boil_down(ROWS[:2], 3)
    assert result.rows.shape == (2, 3)
    assert distance.pdist(result.rows) == pytest.approx(distance.pdist(ROWS[:2]))


def test_a_third_number_parts_the_points_that_lay_on_one_spot():
    points = np.array([[5.0, 0, 0], [0, 0, 1], [0, 0, -1]])
    assert most_parted(points[:, :2], points) == (1, 2, 2.0)
    assert nearest_row(points, 1) == 2


def test_one_hot_rows_are_the_identitys_and_at_right_angles():
    ids = [9, 0, 4]
    coded = one_hot(ids)
    np.testing.assert_array_equal(coded.rows, np.eye(10)[ids][:, coded.columns])
    assert cosines_with(coded.rows, 1).tolist() == [0, 1, 0]


def test_examples_come_in_pairs_of_like_words(skipgram):
    words = example_pairs(skipgram, ["cat", "piano", "car", "violin", "truck", "dog"], 3)
    assert words[:2] == ["cat", "dog"]
    pairs = {frozenset(words[2:4]), frozenset(words[4:])}
    assert pairs == {frozenset(["piano", "violin"]), frozenset(["car", "truck"])}


@pytest.mark.parametrize("seed", range(10))
def test_whatever_was_learned_the_nearest_id_is_not_the_word_most_alike(seed):
    rng = np.random.default_rng(seed)
    words = [f"w{row}" for row in range(rng.integers(12, 60))]
    # A random walk, so that near ids do tend to have like vectors.
    vectors = Vectors(
        words,
        rng.normal(size=(len(words), 8)).cumsum(axis=0) * 0.3 + rng.normal(size=(len(words), 8)),
    )
    first, *others = chosen = misleading_ids(vectors, rng.permutation(words).tolist(), 4)
    gaps = [abs(vectors.row(word) - vectors.row(first)) for word in others]
    assert (vectors.cosines(chosen)[0, 1:].argmax(), np.argmin(gaps)) == (0, 1)
