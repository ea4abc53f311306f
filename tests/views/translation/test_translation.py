import re

import numpy as np
import pytest

from explorer import bundled
from explorer.training.translation_scores import LENGTHS
from explorer.views.translation.length import describe_band
from tests.views.harness import claim, says, view, words_of

WORDS = ["the", "a", "my", "cat", "dog", "red", "big", "house", "sees", "likes", "and", "Tom"]


def versions(figure):
    """The table beside the chart: the English, and each model's French."""
    return [sentence for _, sentence in figure.tables[1][1:]]


def random_sentences(count):
    rng = np.random.default_rng(0)
    return [" ".join(rng.choice(WORDS, rng.integers(1, 9))) for _ in range(count)]


@claim("translation", "Words change places")
def test_both_models_read_the_noun_before_they_go_back_for_the_adjective(figure):
    (panel,) = figure.panels
    for writer in panel.writers:
        written, read = writer.written, panel.source
        at = written.index("·voiture")
        looks = writer.weights.argmax(axis=1)[at : at + 2]
        assert (written[at + 1], [read[key] for key in looks]) == ("·rouge", ["·car", "·red"])
    assert "The lines cross" in figure.notice


@claim("translation", "A long sentence")
def test_both_models_look_at_the_last_noun_to_write_it(figure):
    (panel,) = figure.panels
    for writer in panel.writers:
        key = writer.weights[writer.written.index("·amis")].argmax()
        assert panel.source[key] == "·friends"


@claim("translation", "A sentence that fits")
def test_all_three_models_agree_on_a_short_sentence(figure):
    _, *french = versions(figure)
    assert list(french) == ["J'ai un chat noir."] * 3


@claim("translation", "Add two words")
def test_only_the_rnn_needs_more_steps_for_more_words(figure):
    assert "needs 6 steps" in view("translation", view="rnn").notice
    assert says(figure.notice, "8 steps", "attention", "one")


@claim("translation", "A sentence too long for one vector")
def test_only_with_attention_does_the_gru_reach_the_end(figure):
    _, without, attending, _ = versions(figure)
    assert ("amis" in without, "amis" in attending) == (False, True)


@claim("translation", "Hold the GRU's gate shut")
def test_a_gru_that_keeps_its_state_keeps_its_gradient(figure):
    assert float(re.search(r"by ([\d.]+) in a GRU", figure.notice)[1]) > 0.1


def test_lower_case_without_a_question_mark_is_translated_as_it_was_meant():
    figure = view("translation", text="where is the station")
    french = ["".join(writer.written) for writer in figure.panels[0].writers]
    assert french == ["Où·est·la·gare·?<end>", "Où·est·la·gare·?<end>"]
    assert "read as “Where is the station?”" in words_of(figure)

    figure = view("translation", view="length", text="where is the station")
    assert versions(figure)[0::3] == ["Where is the station?", "Où est la gare ?"]
    assert "read as" not in words_of(view("translation", text="Where is the station?"))


@pytest.mark.parametrize("text", [*random_sentences(6), "Zq zq zq zq zq zq zq zq."])
def test_each_steps_sentence_says_what_its_lines_show(text):
    figure = view("translation", text=text)
    for step, frame in enumerate(figure.frames):
        (panel,) = frame.panels
        looks, crossing, _ = frame.notice.text.partition(" The lines cross")
        clauses = looks.removesuffix(".").split(". The transformer")
        for writer, clause in zip(panel.writers, clauses, strict=True):
            written = writer.written
            if step >= len(written):
                assert ("has finished" in clause) == (written[-1] == "<end>")
                continue
            key = writer.weights[step].argmax()
            assert f"on {panel.source[key]} " in clause
            assert clause.endswith(f"writes {written[step]}")
            assert ("sink" in clause) == (key == 0)
            assert not crossing or key < writer.weights[step - 1].argmax()
    stopped = any(writer.written[-1] != "<end>" for writer in panel.writers)
    assert ("does not close with <end>" in words_of(figure)) == stopped


def test_a_translation_that_never_ends_is_not_said_to_have_finished():
    text = "Where is Tom,"
    assert "does not close with <end>" in words_of(view("translation", text=text))
    french = versions(view("translation", view="length", text=text))[1:]
    assert any(each.endswith("(stopped at its length limit)") for each in french)


def test_the_english_beside_the_translations_is_the_part_that_was_read():
    text = "I see. " + "We run. " * 15 + "Tom sleeps."
    assert "Tom" not in versions(view("translation", view="length", text=text))[0]
    assert versions(view("translation", view="length", text=text, start=3))[0].startswith("We run.")


def test_a_loss_of_bleu_is_claimed_only_where_the_intervals_are_apart():
    fixed, attending = (bundled.card(name).scores for name in ("bahdanau-no-attention", "bahdanau"))
    for least, most in LENGTHS:
        are_apart = fixed[f"high_{least}_to_{most}"] < attending[f"low_{least}_to_{most}"]
        assert ("down to" in describe_band((least, most))) == are_apart
    notice = view("translation", view="length").notice
    assert says(notice, "1 to 4", "no clear loss", "38.1", "39.2")
    assert says(notice, "14 to 17", "20.2", "down", "6.5")


def test_one_token_is_not_called_several_steps():
    assert view("translation", view="rnn", text="?").notice.startswith("One token is one step")
    assert view("translation", view="rnn").notice.startswith("An RNN needs 6 steps")


def test_a_row_has_one_name_here_and_on_the_page_of_attention():
    settings = {"text": "I have a black cat.", "layer": 1, "head": 2}
    writer = view("translation", **settings).panels[0].writers[1]
    heads = view("attention", model="translator", **settings).panels[0]
    assert list(heads.queries) == list(writer.written)
