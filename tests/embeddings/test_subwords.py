import numpy as np
import pytest
from gensim.models.fasttext import compute_ngrams, ft_hash_bytes
from hypothesis import given
from hypothesis import strategies as st

import explorer
from explorer import InputError
from explorer.embeddings.subword_vectors import SubwordVectors
from explorer.text.subwords import fnv_hash, ngrams, shared_ngrams


def test_where_has_fourteen_ngrams_and_shares_her():
    assert len(ngrams("where")) == 14
    assert set(ngrams("where")) & set(ngrams("her")) == {"her"}
    assert shared_ngrams(["her", "where", "there", "cat"]) == ["her"]


@given(st.text(min_size=1, max_size=12))
def test_ngrams_and_hashes_equal_gensims(word):
    assert ngrams(word) == compute_ngrams(word, 3, 6)
    assert fnv_hash(word) == ft_hash_bytes(word.encode())


def test_a_known_word_adds_its_own_row_to_the_mean():
    table = np.array([[6.0, 0], [1, 1], [0, 3], [0, 9]])
    vectors = SubwordVectors.of(["her", "cat"], np.array([2, 1]), ["her", "er>"], table)
    np.testing.assert_allclose(vectors.matrix, [[2, 4], [1, 1]], rtol=1e-6)
    assert (vectors["her"].tolist(), vectors["other"].tolist()) == ([2, 4], [0, 6])
    with pytest.raises(InputError, match="No piece"):
        vectors["dog"]


def test_the_shipped_model_places_a_misspelling(skipgram):
    vectors = explorer.load_vectors("fasttext")
    assert vectors.words == skipgram.words
    assert "elephannt" not in vectors
    assert vectors.neighbours("elephannt")[0][0] == "elephant"


@pytest.mark.parametrize("objective", ["negative", "hierarchical", "softmax"])
@pytest.mark.parametrize("architecture", ["cbow", "skipgram", "fasttext"])
def test_every_architecture_learns_the_topics_under_every_objective(
    architecture, objective, two_topics, topics
):
    vectors = explorer.train_word2vec(two_topics, architecture, objective, dim=20, epochs=4)
    assert set(dict(vectors.neighbours("zebrax", 4))) == set(topics["animal"][1:])
