import numpy as np
import pytest

from explorer import InputError
from explorer.embeddings.vectors import Vectors
from explorer.views.training.analysis.word2vec_guesses import guess_centres, guess_contexts

WORDS = ["a", "b", "c"]
INPUTS = np.array([[1.0, 0], [0, 1], [1, 1]])
OUTPUTS = np.log([[1.0, 1], [2, 1], [3, 4]])
VECTORS = Vectors(WORDS, INPUTS, counts=np.array([16, 1, 1]))  # 16^0.75 = 8.


def test_skipgram_weighs_each_score_by_the_words_chance_as_noise():
    first = guess_contexts(VECTORS, OUTPUTS, WORDS, radius=1)[0]
    assert (first.best, first.right) == (["a", "c", "b"], [2])
    np.testing.assert_allclose(first.probabilities, np.array([8, 3, 2]) / 13, rtol=1e-5)


def test_cbow_guesses_from_the_mean_of_the_context():
    middle = guess_centres(VECTORS, OUTPUTS, WORDS, radius=1)[1]  # h = (1, 0.5)
    np.testing.assert_allclose(middle.probabilities, np.array([8, 6, 2]) / 16, rtol=1e-5)
    assert (middle.rank, middle.score) == (3, pytest.approx(np.log(2)))
    assert middle.probability == pytest.approx(2 / 16)


def test_vectors_without_counts_are_refused():
    with pytest.raises(InputError, match="counts"):
        guess_centres(Vectors(WORDS, INPUTS), OUTPUTS, WORDS, radius=1)
