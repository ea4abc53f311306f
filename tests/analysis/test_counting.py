import numpy as np
import pytest

from explorer import InputError
from explorer.analysis import counting
from tests.analysis.textbook import SAM, corpus_of, random_text


def test_every_tenth_sentence_is_held_out_and_not_counted():
    corpus = corpus_of(random_text(0, sentences=25))
    ngrams = counting.count_every_order(corpus)
    assert ngrams.held_out == [9, 19]
    assert sorted(ngrams.training + ngrams.held_out) == list(range(25))
    words = sum(len(corpus.sentences[number]) for number in ngrams.training)
    assert ngrams.counts[0].levels[0].counts.sum() == words
    assert [counts.order for counts in ngrams.counts] == [1, 2, 3, 4, 5]


def test_a_word_seen_once_is_known_only_in_a_tiny_text():
    assert "ham" in counting.count_every_order(SAM).counts[0].words
    longer = corpus_of("Green ham! " + "I am Sam! " * 200)
    assert counting.count_every_order(longer).counts[0].words == ["<UNK>", "i", "am", "sam"]


def test_a_phrase_is_found_whole_and_within_one_sentence():
    ngrams = counting.count_every_order(SAM)
    assert list(ngrams.sentences_with(["i", "am"])) == [0, 1]
    assert list(ngrams.sentences_with(["am"])) == [0, 1]  # Not in "ham".
    assert list(ngrams.sentences_with(["sam", "sam"])) == []


@pytest.mark.parametrize(("most", "lengths"), [(14, [3, 3, 8]), (13, [3, 3]), (2, [2])])
def test_a_long_text_is_cut_between_sentences(monkeypatch, most, lengths):
    monkeypatch.setattr(counting, "MOST_WORDS", most)
    assert [len(sentence) for sentence in counting.sentences_of(SAM)] == lengths


def test_files_are_the_documents():
    matrices = counting.count_matrices(corpus_of("A b. A c.", "B b."))
    assert (matrices.names, matrices.are_passages) == (["0", "1"], False)
    assert matrices.text.words == ["b", "a", "c"]
    assert matrices.counts.dense().tolist() == [[1, 2, 1], [2, 0, 0]]


def test_one_file_is_cut_into_passages_that_lose_no_word():
    corpus = corpus_of(random_text(1, sentences=200))
    matrices = counting.count_matrices(corpus)
    lengths = matrices.counts.row_sums()
    assert matrices.are_passages
    assert (len(lengths), lengths.sum()) == (corpus.size // 100, corpus.size)
    assert np.ptp(lengths) < 20


def test_only_the_commonest_words_get_svd_vectors(monkeypatch):
    monkeypatch.setattr(counting, "MATRIX_WORDS", 3)
    vectors = counting.count_matrices(SAM).svd_vectors(rank=2)
    assert (vectors.words, vectors.counts.tolist()) == (["i", "am", "sam"], [3, 2, 2])
    assert vectors.matrix.shape == (3, 2)


def test_one_word_cannot_be_counted_against_another():
    with pytest.raises(InputError, match="only one word"):
        counting.count_matrices(corpus_of("word word"))
