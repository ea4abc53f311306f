import numpy as np

from explorer.views.training.analysis.toy_language import (
    KINDS,
    count_gathered,
    rows_by_kind,
    toy_sentences,
)


def test_the_language_has_36_sentences_of_20_words():
    sentences = toy_sentences()
    assert len({tuple(sentence) for sentence in sentences}) == len(sentences) == 4 * 3 * 3
    assert len({word for sentence in sentences for word in sentence}) == 20


def test_any_word_of_a_kind_can_stand_for_another():
    sentences = toy_sentences()
    for first, *others in KINDS.values():
        for other in others:
            swapped = [[other if word == first else word for word in each] for each in sentences]
            assert all(sentence in sentences for sentence in swapped)


def test_rows_are_found_by_kind():
    assert rows_by_kind(["wild", "park", "dog", "cat"]) == [[2, 3], [], [], [1]]


def test_a_word_has_gathered_only_if_no_other_word_is_nearer_than_its_own_kind():
    places = np.array([[0.0], [1.0], [5.0], [5.5]])
    assert count_gathered(["cat", "dog", "fox", "wild"], places) == 2
