import numpy as np
import pytest

from explorer import InputError, bundled
from explorer.views.masks.analysis.masking import (
    MaskChoice,
    measure_edit,
    run_masked,
    spell_replacement,
)

TEXT = "The little dog ran to the park to play."


@pytest.fixture(scope="module")
def ids(gpt):
    return gpt.frame(gpt.encode(TEXT))


def test_the_causal_mask_gives_the_models_usual_pass(gpt, ids):
    run = run_masked(gpt, ids, MaskChoice("causal"))
    trace = gpt.trace(TEXT)
    np.testing.assert_array_equal(run.attention.weights, trace.maps["self"].weights)
    assert run.losses == [each.loss for each in gpt.predict(trace)[:-1]]


@pytest.mark.parametrize(
    ("kind", "leaks"),
    [("causal", 0), ("window", 0), ("prefix", 2), ("bidirectional", 10), ("padding", 10)],
)
def test_guesses_that_can_see_their_answer_are_counted(gpt, ids, kind, leaks):
    run = run_masked(gpt, ids, MaskChoice(kind, 3))
    assert (run.leaks, len(run.losses)) == (leaks, 10)


def test_fillers_are_named_and_are_nobodys_answer(gpt, ids):
    run = run_masked(gpt, ids, MaskChoice("padding", 2))
    assert run.attention.query_tokens[-3:] == [".", "<pad>", "<pad>"]
    assert [each.actual for each in run.predictions[-4:]] == [".", None, None, None]


def test_an_edit_inside_a_prefix_reaches_back_and_one_after_it_does_not(gpt, ids):
    def rows_changed(position):
        pieces = spell_replacement(gpt, "cat", position)
        choice = MaskChoice("prefix", 4)
        effect = measure_edit(gpt, ids, pieces, position=position, choice=choice, head=(2, 1))
        return effect.earlier_rows_changed

    assert (rows_changed(3), rows_changed(4)) == (3, 0)


def test_the_attention_that_moved_is_what_the_other_keys_gained(gpt, ids):
    pieces = spell_replacement(gpt, "cat", 3)
    effect = measure_edit(gpt, ids, pieces, position=3, choice=MaskChoice("causal"), head=(2, 1))
    before = gpt.trace(TEXT).maps["self"].weights[2, 1]
    after = gpt.trace(TEXT.replace("dog", "cat")).maps["self"].weights[2, 1]
    np.testing.assert_allclose(effect.moved, 1 - np.minimum(before, after).sum(axis=1), atol=1e-4)


def test_a_blank_word_and_a_model_that_is_no_decoder_are_refused(gpt, ids):
    with pytest.raises(InputError, match="Type a word"):
        spell_replacement(gpt, " ", 2)
    with pytest.raises(InputError, match="decoder"):
        run_masked(bundled.model("translator"), ids, MaskChoice("causal"))


def test_a_replacement_gets_the_space_that_its_place_calls_for(gpt):
    def spelt(word, position):
        return "".join(gpt.labels(spell_replacement(gpt, word, position)))

    assert [spelt("cat", 3), spelt("A", 1), spelt("!", 10)] == [" cat", "A", "!"]
    with pytest.raises(InputError, match="shorter"):
        spell_replacement(gpt, "cat " * 17, 3)


def test_the_pieces_of_a_long_replacement_are_read_as_one(gpt, ids):
    pieces = spell_replacement(gpt, "extraordinarily", 9)
    effect = measure_edit(gpt, ids, pieces, position=9, choice=MaskChoice("causal"), head=(2, 1))
    before = gpt.trace(TEXT).maps["self"].weights[2, 1]
    after = gpt.trace(TEXT.replace("play", "extraordinarily")).maps["self"].weights[2, 1]
    assert effect.change[10, 9] == pytest.approx(after[-1, 9:-1].sum() - before[10, 9], abs=2e-5)
    assert effect.change[9, 0] == pytest.approx(after[9:-1, 0].mean() - before[9, 0], abs=2e-5)
