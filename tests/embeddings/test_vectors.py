import numpy as np
import pytest
from gensim.models import KeyedVectors

from explorer import InputError
from explorer.embeddings import comparison
from explorer.embeddings.evaluation import analogy_accuracy, similarity_correlation
from explorer.embeddings.vectors import Vectors

TOY = Vectors(
    ["man", "king", "woman", "queen", "apple"],
    np.array([[1.0, 0, 0], [1, 0, 1], [0, 1, 0], [0, 2, 2], [0, 0, -1]]),
)


@pytest.fixture(scope="module")
def gensim(skipgram):
    theirs = KeyedVectors(skipgram.matrix.shape[1])
    theirs.add_vectors(skipgram.words, skipgram.matrix)
    return theirs


def assert_same_ranking(ours, theirs):
    assert [word for word, _ in ours] == [word for word, _ in theirs]
    assert dict(ours) == pytest.approx(dict(theirs), abs=1e-5)


def test_neighbours_go_by_angle_and_not_by_length():
    assert_same_ranking(TOY.neighbours("king", 2), [("man", 0.707107), ("queen", 0.5)])


def test_an_analogy_leaves_out_its_inputs():
    assert [word for word, _ in TOY.analogy("man", "king", "woman")] == ["queen", "apple"]


def test_neighbours_and_analogies_equal_gensims(skipgram, gensim):
    assert_same_ranking(skipgram.neighbours("river"), gensim.most_similar("river"))
    theirs = gensim.most_similar(["king", "woman"], ["man"], topn=5)
    assert_same_ranking(skipgram.analogy("man", "king", "woman"), theirs)


def test_a_word_is_found_in_any_case_and_a_typo_gets_suggestions():
    assert TOY[" King"].tolist() == [1, 0, 1]
    with pytest.raises(InputError, match="Did you mean queen"):
        TOY.neighbours("qeen")


def test_a_zero_vector_has_cosine_zero():
    vectors = Vectors(["a", "b"], np.array([[0.0, 0], [1, 0]]))
    assert vectors.neighbours("a") == [("b", 0)]


def test_scores_equal_gensims(skipgram, gensim, tmp_path):
    questions = [
        ["man", "king", "woman", "queen"],
        ["walk", "walked", "swim", "swam"],
        ["cat", "dog", "spoon", "jupiter"],
        ["a", "b", "c", "zzzzzz"],
    ]
    pairs = [("cat", "dog", 8.0), ("cat", "car", 2.0), ("sun", "moon", 9.0), ("red", "law", 3.0)]
    (tmp_path / "q").write_text(": all\n" + "\n".join(map(" ".join, questions)))
    (tmp_path / "p").write_text("\n".join(f"{a}\t{b}\t{rating}" for a, b, rating in pairs))

    analogies = analogy_accuracy(skipgram, questions)
    assert (analogies.covered, analogies.total) == (3, 4)
    assert 0 < analogies.value < 1
    assert analogies.value == gensim.evaluate_word_analogies(str(tmp_path / "q"))[0]
    theirs = gensim.evaluate_word_pairs(str(tmp_path / "p"))[1].statistic
    assert similarity_correlation(skipgram, pairs).value == pytest.approx(theirs)


def test_turning_a_space_leaves_its_neighbours_alone():
    rng = np.random.default_rng(0)
    words, matrix = list(map(str, range(600))), rng.normal(size=(600, 8))
    rotation, _ = np.linalg.qr(rng.normal(size=(8, 8)))
    first, turned = Vectors(words, matrix), Vectors(words, matrix @ rotation)
    table = comparison.neighbour_table(first)
    assert [words[row] for row in table[555]] == list(dict(first.neighbours("555")))
    assert set(comparison.overlap(table, comparison.neighbour_table(turned))) == {10}


def test_a_neighbour_knows_its_rank_in_the_other_model():
    other = Vectors(TOY.words, TOY.matrix[[4, 1, 2, 3, 0]])  # "man" and "apple" change places.
    ranked = comparison.ranked_neighbours(TOY, other, "king", 2)
    assert [(n.word, n.rank, n.other_rank) for n in ranked] == [("man", 1, 4), ("queen", 2, 2)]


def test_small_frequency_bands_join_their_neighbours():
    counts, overlaps = np.array([2, 3, 3, 8, 9, 500]), np.array([1, 2, 3, 4, 6, 8])
    bands = comparison.frequency_bands(counts, overlaps, fewest=2)
    assert [(b.least, b.most, b.words, b.mean) for b in bands] == [(2, 3, 3, 2), (8, 500, 3, 6)]


def test_procrustes_finds_a_rotation_again(skipgram):
    turn = np.linalg.qr(np.random.default_rng(0).normal(size=(100, 100)))[0]
    turned = Vectors(skipgram.words[:500], skipgram.matrix[:500] @ turn)
    np.testing.assert_allclose(
        comparison.align(Vectors(turned.words, skipgram.matrix[:500]), turned), turn, atol=1e-4
    )


def test_an_axis_and_euclidean_neighbours_by_hand():
    vectors = Vectors(list("abc"), np.array([[1.0, 0], [0, 2], [9, 0]]))
    assert vectors.axis([("a", "b")]) == pytest.approx([-(0.5**0.5), 0.5**0.5])
    assert vectors.closest("a") == [("b", pytest.approx(5**0.5)), ("c", 8)]
