import numpy as np
import pytest

from explorer import InputError, bundled
from explorer.views.positions.analysis.word_order import swap_words


@pytest.fixture(scope="module")
def bert():
    return bundled.model("tiny-bert")


def test_whole_words_change_places_with_their_pieces_in_order(bert):
    result = swap_words(bert, ["hippopotamus", "saw", "Lily"])
    assert len(result.tokens[0]) > 1
    assert "".join("".join(result.tokens[at]) for at in result.order) == " Lily saw hippopotamus"


@pytest.mark.parametrize("text", ["dog bites man", "a b", "Tom gave the zebra to Lily"])
def test_an_encoder_needs_positions_to_notice_the_order(bert, text):
    result = swap_words(bert, text.split())
    assert result.without_positions.gaps.max() < 1e-4 < 0.05 < result.with_positions.gaps.mean()


def test_distances_follow_from_the_cosines_of_two_plain_traces(bert):
    first, second = (bert.trace(text).residual[-1, 1:] for text in (" the dog ran", " ran dog the"))
    lengths = np.outer(np.linalg.norm(first, axis=1), np.linalg.norm(second, axis=1))
    expected = np.sqrt(2 - 2 * first @ second.T / lengths)
    outputs = swap_words(bert, ["the", "dog", "ran"]).with_positions
    np.testing.assert_allclose(outputs.gaps, np.fliplr(expected).diagonal(), atol=1e-4)


def test_a_word_of_several_tokens_gets_the_mean_of_their_outputs(bert):
    outputs = swap_words(bert, ["hippopotamus", "ran"]).with_positions
    first = bert.trace(" hippopotamus ran").residual[-1, 1:]
    second = bert.trace(" ran hippopotamus").residual[-1, 1:]
    np.testing.assert_allclose(outputs.first, [first[:-1].mean(axis=0), first[-1]], atol=1e-3)
    np.testing.assert_allclose(outputs.second, [second[1:].mean(axis=0), second[0]], atol=1e-3)


def test_a_causal_mask_gives_the_order_away_even_without_positions(gpt):
    assert swap_words(gpt, ["dog", "bites", "man"]).without_positions.gaps.mean() > 0.05


def test_one_word_is_refused(bert):
    with pytest.raises(InputError, match="two words"):
        swap_words(bert, ["dog"])
