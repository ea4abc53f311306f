import numpy as np
import pytest

from explorer import InputError
from explorer.embeddings.vectors import Vectors
from explorer.views.map.analysis.analogy import flatten_analogy, solve_analogy

# Male, female, royal.
ROYALS = Vectors(
    ["man", "woman", "king", "queen", "stone"],
    np.array([[1, 0, 0], [0, 1, 0], [0.6, 0, 0.8], [0, 0.6, 0.8], [0, -1, 0]]),
)


def test_a_worked_example():
    result = solve_analogy(ROYALS, "man", "king", "woman")
    # The point is (−0.4, 1, 0.8), whose squared length is 1.8.
    assert [each.word for each in result.candidates] == ["queen", "woman", "king", "man", "stone"]
    assert [each.rank for each in result.candidates] == [1, 2, 3, 4, 5]
    assert [each.word for each in result.answers] == ["queen", "stone"]
    assert result.answers[0].cosine == pytest.approx(1.24 / 1.8**0.5)


def test_the_answers_are_those_of_the_library(skipgram):
    rng = np.random.default_rng(0)
    for words in rng.choice(skipgram.words[:3000], (5, 3), replace=False).tolist():
        found = {each.word: each.cosine for each in solve_analogy(skipgram, *words).answers}
        expected = dict(skipgram.analogy(*words, k=6))
        assert list(found) == list(expected)
        assert found == pytest.approx(expected)


def test_the_plane_is_true_to_scale_and_the_two_arrows_are_equal(skipgram):
    words = ["france", "paris", "japan"]
    plane = flatten_analogy(skipgram, solve_analogy(skipgram, *words))
    unit = skipgram.unit[[skipgram.row(word) for word in words]]

    def distances(points):
        return np.linalg.norm(points[:, None] - points, axis=-1)

    np.testing.assert_allclose(distances(plane.given), distances(unit), atol=1e-5)
    a, b, c = plane.given
    np.testing.assert_allclose(plane.point - c, b - a, atol=1e-5)
    assert b[0] > 0 < c[1]


def test_vectors_of_one_number_still_have_a_plane():
    line = Vectors(list("abcd"), np.array([[1.0], [-1.0], [2.0], [-3.0]]))
    assert flatten_analogy(line, solve_analogy(line, "a", "b", "c")).given.shape == (3, 2)


def test_a_word_given_twice_is_refused():
    with pytest.raises(InputError, match="three different words"):
        solve_analogy(ROYALS, "man", "king", "Man")
