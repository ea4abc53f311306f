import pytest

from explorer import InputError
from explorer.text.token_study import learn_vocabularies
from explorer.views.tokens.analysis.tokenizing import replay_merges, split_four_ways
from tests.analysis.textbook import SAM_TEXT

LEARNED = learn_vocabularies(f"{SAM_TEXT} " * 5)


def test_four_splits_by_hand():
    result = split_four_ways(LEARNED, "I, Bo", merges=0)
    assert (result.words.tokens, result.words.ids) == (["i", "bo"], [0, None])
    assert result.characters.unknown == [",", "B"]
    assert result.trigrams.tokens == ["<i>", "<bo", "bo>"]
    assert (result.bpe.ids, result.bpe.vocabulary) == (list(b"I, Bo"), 256)


def test_each_step_of_the_replay_is_what_that_many_merges_encode():
    steps = replay_merges(LEARNED, "Sam likes ham")
    assert (steps[0].pair, steps[0].token) == (("a", "m"), "am")
    for merges, step in enumerate(steps, start=1):
        assert step.sentence.ids == LEARNED.tokenizer(merges).encode("Sam likes ham")
        assert step.rivals[0] == (*step.pair, step.count)


def test_a_text_without_a_repeated_pair_has_nothing_to_replay():
    with pytest.raises(InputError, match="nothing to merge"):
        replay_merges(learn_vocabularies("abc def"), "abc")
