import numpy as np
import pytest

from explorer import InputError, bundled
from explorer.analysis.word_order import swap_words


@pytest.fixture(scope="module")
def bert():
    return bundled.model("tiny-bert")


def test_whole_words_change_places_with_their_pieces_in_order(bert):
    result = swap_words(bert, ["hippopotamus", "saw", "Lily"])
    assert len(result.tokens) > 3
    assert "".join(result.tokens[place] for place in result.order) == " Lily saw hippopotamus"


@pytest.mark.parametrize("text", ["dog bites man", "a b", "Tom gave the zebra to Lily"])
def test_an_encoder_needs_positions_to_notice_the_order(bert, text):
    result = swap_words(bert, text.split())
    assert result.without_positions.gap < 1e-4 < 0.05 < result.with_positions.gap


def test_distances_follow_from_the_cosines_of_two_plain_traces(bert):
    first, second = (bert.trace(text).residual[-1, 1:] for text in (" the dog ran", " ran dog the"))
    lengths = np.outer(np.linalg.norm(first, axis=1), np.linalg.norm(second, axis=1))
    expected = np.sqrt(2 - 2 * first @ second.T / lengths)
    outputs = swap_words(bert, ["the", "dog", "ran"]).with_positions
    np.testing.assert_allclose(outputs.distances, expected, atol=1e-4)
    assert outputs.gap == pytest.approx(np.fliplr(expected).diagonal().mean(), abs=1e-4)


def test_a_causal_mask_gives_the_order_away_even_without_positions(gpt):
    assert swap_words(gpt, ["dog", "bites", "man"]).without_positions.gap > 0.05


def test_one_word_is_refused(bert):
    with pytest.raises(InputError, match="two words"):
        swap_words(bert, ["dog"])
