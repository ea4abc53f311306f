import numpy as np
import pytest

from explorer import InputError
from explorer.embeddings.toy import examples_of, next_word_examples
from explorer.text.vocabulary import encode
from explorer.views.training.analysis.toy_language import toy_sentences
from explorer.views.training.analysis.toy_training import UPDATES, train_toy


@pytest.fixture(scope="module")
def run():
    text = encode(toy_sentences())
    return train_toy(text, examples_of(text, "cbow", 2), "softmax", rate=0.2, seed=3)


def test_a_hundred_moments_lead_from_the_first_update_to_the_last(run):
    numbers = [moment.updates for moment in run.moments]
    assert (len(set(numbers)), numbers[:3], numbers[-1]) == (100, [1, 2, 3], UPDATES)
    assert run.moments[0].rate == 0.2
    assert run.moments[-1].rate == pytest.approx(0.2 / UPDATES)
    assert run.moments[-1].mean_loss < run.first_loss / 2


def test_each_moment_moves_only_its_given_rows_and_by_its_own_rate(run):
    for moment in run.moments:
        uses = np.bincount(moment.example.inputs, minlength=len(run.words))
        expected = moment.before - moment.rate * np.outer(uses, moment.update.hidden_gradient)
        np.testing.assert_allclose(moment.after, expected, atol=1e-12)


def test_the_mean_loss_takes_in_the_updates_before_it(run):
    losses = [moment.update.loss for moment in run.moments[:9]]
    assert run.moments[8].mean_loss == pytest.approx(np.mean(losses))


def test_next_word_examples_stay_inside_their_sentence():
    examples = next_word_examples(encode([["a", "b", "a"], ["c", "b"]]))
    assert [(each.inputs, each.target) for each in examples] == [([0], 1), ([1], 0), ([2], 1)]


@pytest.mark.parametrize("sentences", [[["a", "b"]], [["a"], ["b"], ["c"]]])
def test_a_text_with_nothing_to_learn_is_refused(sentences):
    text = encode(sentences)
    with pytest.raises(InputError, match="three different words"):
        train_toy(text, next_word_examples(text), "softmax", rate=0.2, seed=0)


def test_a_run_that_overshoots_without_end_is_stopped():
    text = encode([["a"] * 20 + ["b", "c"]])
    with pytest.raises(InputError, match="Lower the learning rate"):
        train_toy(text, examples_of(text, "cbow", 5), "negative", rate=0.5, seed=0)
