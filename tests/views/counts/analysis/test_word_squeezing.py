import numpy as np

from explorer.analysis.counting import count_matrices
from explorer.embeddings.vectors import Vectors
from explorer.views.counts.analysis.word_squeezing import (
    map_groups,
    squeeze_word,
    words_with_direction,
)
from tests.analysis.textbook import SAM


def test_the_long_row_has_a_spike_only_for_words_that_are_near():
    result = squeeze_word(count_matrices(SAM), "ham", rank=3)
    assert result.columns == sorted(SAM.counts)
    near = {"like", "green", "eggs", "and"}
    assert {"and", "eggs"} <= {result.columns[column] for column in result.telling} <= near
    assert set(result.telling) == set(np.flatnonzero(result.long))


def test_the_short_row_is_the_long_one_measured_along_numpys_own_patterns():
    matrices = count_matrices(SAM)
    result = squeeze_word(matrices, "green", rank=3)
    _, sizes, patterns = np.linalg.svd(matrices.ppmi.dense())
    order = [matrices.matrix_words.index(word) for word in result.columns]
    expected = patterns[:3, order] @ result.long / np.sqrt(sizes[:3])
    np.testing.assert_allclose(np.abs(result.short), np.abs(expected), atol=1e-4)


def test_planted_groups_are_found_and_lie_apart_on_the_map():
    rng = np.random.default_rng(0)
    corners = np.repeat([[1, 0, 0.2], [0, 1, 0.2], [-1, 0, 0.2], [0, -1, 0.2]], 6, axis=0)
    words = [f"{letter}{number}" for letter in "abcd" for number in range(6)]
    found = map_groups(Vectors(words, corners + rng.normal(0, 0.02, corners.shape)), "b3")
    assert found.groups[0][0] == "b3"
    assert found.groups[1][0][0] == "d"
    assert sorted(word for group in found.groups for word in sorted(group)) == words
    assert all(len({word[0] for word in group}) == 1 for group in found.groups)
    assert all(np.ptp(xy, axis=0).max() < 0.2 for xy in found.places)


def test_a_row_of_zeros_is_left_out():
    vectors = Vectors(["a", "b", "c"], np.array([[1.0, 0], [0, 0], [0, 2]]))
    assert words_with_direction(vectors).words == ["a", "c"]
