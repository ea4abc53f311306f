import pytest

from explorer import bundled
from explorer.counts.ngram_model import NgramModel
from explorer.models.word_models import CountedWords
from explorer.views.next_word.analysis.rival_models import WRITTEN, count_context, go_on


@pytest.mark.parametrize("name", ["ngram", "feedforward", "tiny-gpt"])
def test_every_model_finishes_a_stock_phrase_whatever_space_follows_it(name):
    model = bundled.model(name)
    result = go_on(model, "Once upon a ", seed=1)
    assert result.guesses[0][0].strip() == "time"
    assert result.text == model.generate("Once upon a", WRITTEN, seed=1)


@pytest.mark.parametrize(("text", "count"), [("so a b", 2), ("b c", 1), ("c a", 0), ("a", 2)])
def test_a_context_is_counted_as_in_the_training_text(text, count):
    model = CountedWords(NgramModel([["a", "b", "c"], ["a", "b", "d"]]))
    assert count_context(model, model.encode(text)).count == count


def test_a_context_is_not_used_once_all_that_followed_it_is_pruned():
    counts = NgramModel([["a", "b", "c"], ["a", "b", "d"]]).counts.pruned(2)
    model = CountedWords(NgramModel(counts))
    assert count_context(model, model.encode("a")).is_used
    assert not count_context(model, model.encode("a b")).is_used
    assert not count_context(model, model.encode("d b")).is_used
    assert (model.next_word(model.encode("a b")) == model.next_word(model.encode("d b"))).all()
