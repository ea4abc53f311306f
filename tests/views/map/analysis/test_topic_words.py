import pytest

from explorer.text.vocabulary import encode
from explorer.views.map.analysis.topic_words import PARTS, topic_words, unevenness

# One sentence a part. "avec" is in each, and the others come in bursts.
TEXT = encode([["avec", "navire"], ["avec", "1872"], ["avec", "mer"]] + [["avec", "dans"]] * 27)


def test_a_word_in_every_part_is_even_and_one_in_a_single_part_is_not():
    scores = dict(zip(TEXT.words, unevenness(TEXT, len(TEXT.words)), strict=True))
    assert scores["avec"] == 0
    assert scores["navire"] == pytest.approx(1 - 1 / PARTS)


def test_topics_come_first_without_numerals_or_short_words():
    assert topic_words(TEXT) == ["navire", "dans", "avec"]
