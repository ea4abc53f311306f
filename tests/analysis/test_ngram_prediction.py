import pytest

from explorer.analysis.counting import count_every_order
from explorer.analysis.ngram_prediction import Smoothing, predict_next
from tests.analysis.textbook import SAM

NGRAMS = count_every_order(SAM)


def test_bigrams_by_hand():
    result = predict_next(Smoothing("mle").model(NGRAMS, order=2), ["sam", "i"])
    assert (result.context, result.total, result.followers) == (["i"], 3, 2)
    assert result.words[:2] == ["am", "do"]
    assert result.chances[:2].tolist() == [2 / 3, 1 / 3]


def test_add_one_shares_out_what_it_takes():
    result = predict_next(Smoothing("add-k").model(NGRAMS, order=2), ["i"])
    assert result.chances[0] == (2 + 1) / (3 + 13)
    assert result.unseen_share == pytest.approx(11 / 16)
