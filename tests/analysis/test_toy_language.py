from explorer.analysis.toy_language import KINDS, rows_by_kind, toy_sentences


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
