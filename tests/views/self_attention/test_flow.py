"""The picture of /self-attention: its numbers are the model's, and its sentences follow them."""

import numpy as np
import pytest

from explorer import bundled
from explorer.errors import InputError
from explorer.text import agreement
from explorer.views.common.flow.steps import STEPS
from tests.views.harness import claim, view


def picture(figure):
    return figure.frames[0].panels[0]


def drawn(figure, id):
    return picture(figure).matrix(id).values


def assert_is_corner_of(values, whole):
    height, width = values.shape
    np.testing.assert_allclose(values, whole[:height, :width], atol=1e-3)


@pytest.mark.parametrize(
    ("name", "parameter", "text", "layer", "head"),
    [
        ("toy-attention", "toy", "yesterday the girl with dogs", 0, 0),
        ("toy-attention", "toy", "now our men without", 0, 1),
        ("tiny-gpt", "text", "The dog ran to the", 0, 1),
        ("tiny-gpt", "text", "Tom met Lily. Then Tom met", 3, 2),
    ],
)
def test_the_drawn_numbers_are_those_of_the_models_own_pass(name, parameter, text, layer, head):
    figure = view("self-attention", layer=layer, head=head, **{parameter: text})
    model = bundled.model(name)
    trace = model.trace(text)
    own = trace.maps["self"]
    queries, keys, values, weights = (
        part[layer, head] for part in (own.queries, own.keys, own.values, own.weights)
    )
    scaled = queries @ keys.T / np.sqrt(keys.shape[-1])
    expected = {
        "q": queries,
        "k": keys,
        "v": values,
        "scores": queries @ keys.T,
        "scaled": scaled,
        "masked": scaled + own.mask,
        "weights": weights,
        "output": weights @ values,
        "joined": np.hstack(own.weights[layer] @ own.values[layer]),
        "x" if parameter == "toy" else "stream": trace.residual[layer],
    }
    for id, whole in expected.items():
        assert picture(figure).matrix(id).shape == whole.shape
        assert_is_corner_of(drawn(figure, id), whole)
    chances = [chance for _, chance in model.predict(trace, k=4)[-1].guesses]
    assert drawn(figure, "guess")[0] == pytest.approx(chances, abs=1e-4)


def test_the_toy_is_drawn_whole_and_can_be_multiplied_on_paper():
    figure = view("self-attention")
    x = drawn(figure, "x").round(1)
    for letter in "qkv":
        on_paper = x @ drawn(figure, f"w_{letter}").round(1)
        np.testing.assert_allclose(drawn(figure, letter), on_paper, atol=0.005)
    model = bundled.model("toy-attention")
    output = model.trace("yesterday the girl with dogs").residual[-1]
    np.testing.assert_allclose(drawn(figure, "updated"), output, atol=1e-4)


@pytest.mark.parametrize(
    ("head", "twin_sentence", "said"),
    [
        (0, "once our woman with milk", "women hands over “many”, and woman (dashed)"),
        (1, "now our women with milk", "once hands over “past”, and now (dashed)"),
    ],
)
def test_the_dashed_arrow_is_the_value_that_the_twin_would_have(head, twin_sentence, said):
    figure = view("self-attention", toy="once our women with milk", head=head)
    place = drawn(figure, "weights")[-1].argmax()
    other = drawn(view("self-attention", toy=twin_sentence, head=head), "v")[place]
    assert picture(figure).twin.value == pytest.approx(other)
    assert said in figure.frames[4].notice.text


def test_no_meaning_is_given_to_a_word_that_has_no_verb_to_guess():
    frames = view("self-attention", token=1).frames
    assert not any(frame.panels[0].gloss or frame.panels[0].twin for frame in frames)
    assert "subject" not in frames[2].notice.text


def test_each_step_shows_only_matrices_that_have_been_brought_in():
    for frame in view("self-attention").frames[1:]:
        (panel,) = frame.panels
        shown = [panel.matrix(id.rstrip("'")) for id in panel.equation[::2]]
        assert all(matrix.step <= panel.step for matrix in shown)


@pytest.mark.parametrize("model", ["toy", "tiny-gpt"])
def test_every_steps_sentence_fits_on_two_lines(model):
    frames = view("self-attention", model=model).frames
    assert len(frames) == len(STEPS)
    assert max(len(frame.notice.text) for frame in frames) <= 260


def test_a_click_on_a_word_leads_to_another_sentence_of_the_language():
    swaps = picture(view("self-attention")).swaps
    assert swaps[agreement.SUBJECT] == "yesterday the girls with dogs"
    assert all(agreement.is_opening(swap.split()) for swap in swaps)


@pytest.mark.parametrize(
    ("typed", "message"), [("the zebra", "does not know zebra"), ("the " * 9, "up to 8 words")]
)
def test_the_toy_says_what_it_cannot_read(typed, message):
    with pytest.raises(InputError, match=message):
        view("self-attention", toy=typed)


def test_words_in_an_order_that_the_toy_never_saw_are_not_said_to_agree():
    figure = view("self-attention", toy="dogs with girl the yesterday")
    assert "guess means little" in figure.messages[0].text
    assert "fits both" not in figure.frames[12].notice.text


@claim("self-attention", "Make it plural")
def test_a_plural_subject_hands_over_another_value(figure):
    usual = view("self-attention")
    assert drawn(figure, "weights")[-1].argmax() == agreement.SUBJECT
    assert abs(drawn(figure, "output")[-1] - drawn(usual, "output")[-1]).max() > 1
    assert [picture(each).matrix("guess").columns[0] for each in (usual, figure)] == ["was", "were"]


@claim("self-attention", "The other head")
def test_the_second_head_finds_the_time_word(figure):
    assert drawn(figure, "weights")[-1, agreement.TIME] > 0.9


@claim("self-attention", "Change a later word")
def test_the_mask_keeps_a_later_word_from_the_earlier_rows(figure):
    usual = view("self-attention")
    np.testing.assert_array_equal(drawn(figure, "joined")[:2], drawn(usual, "joined")[:2])
    assert not np.allclose(drawn(figure, "joined")[2], drawn(usual, "joined")[2])


@claim("self-attention", "A real model")
def test_the_real_head_finds_what_followed_the_same_word(figure):
    assert picture(figure).tokens[3].endswith("Lily")
    assert drawn(figure, "weights")[-1, 3] > 0.9
    assert picture(figure).matrix("guess").columns[0].endswith("Lily")


def test_the_joined_outputs_open_on_the_number_that_the_step_before_worked_out():
    numbers = []
    for frame in view("self-attention", head=1).frames[9:11]:
        (panel,) = frame.panels
        (result,) = (each for each in panel.matrices if each.id == panel.equation[-1])
        numbers.append(result.values[panel.cell])
    assert numbers[0] == pytest.approx(numbers[1])
