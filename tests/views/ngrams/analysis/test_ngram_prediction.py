import pytest

from explorer.analysis.counting import count_every_order
from explorer.views.ngrams.analysis.ngram_prediction import (
    Smoothing,
    compare_orders,
    measure_surprise,
    predict_next,
)
from tests.analysis.textbook import SAM

NGRAMS = count_every_order(SAM)


def test_bigrams_by_hand():
    result = predict_next(NGRAMS, Smoothing("mle"), 2, ["sam", "i"])
    assert (result.context, result.total, result.followers) == (["i"], 3, 2)
    assert result.words[:2] == ["am", "do"]
    assert result.chances[:2].tolist() == [2 / 3, 1 / 3]


def test_add_one_shares_out_what_it_takes():
    result = predict_next(NGRAMS, Smoothing("add-k"), 2, ["i"])
    assert result.chances[0] == (2 + 1) / (3 + 13)
    assert result.unseen_share == pytest.approx(11 / 16)


def test_each_sentence_is_scored_from_its_own_start():
    result = measure_surprise(NGRAMS, Smoothing("mle"), 2, [["i", "am"], ["sam", "</s>"]])
    assert result.chances.tolist() == [2 / 3, 2 / 3, 1 / 3, 1 / 2]


def test_the_orders_by_hand():
    result = compare_orders(NGRAMS, SAM.sentences, Smoothing("mle"))
    assert result.seen[:2] == [10, 15]
    assert result.training[0] == pytest.approx(14 / (3**3 * 2**2 * 2**2) ** (1 / 14))
    assert result.held_out == []
