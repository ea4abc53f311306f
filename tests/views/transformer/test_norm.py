"""Layer norm: its tables against worked values, torch, and the models' own passes."""

import numpy as np
import pytest
import torch

from explorer import InputError, bundled
from tests.views.harness import claim, says, view, words_of


def norm(**parameters):
    return view("transformer", view="norm", **parameters)


def row(figure, table, name):
    (found,) = (each for each in figure.numbers if each.name == table)
    return next(cells for label, *cells in found.rows() if label == name)


@pytest.mark.parametrize("step", range(5))
def test_every_step_has_the_textbooks_numbers_under_the_same_names(step):
    figure = norm(x="1,2,3", step=step)
    assert row(figure, "Layer norm", "centred") == [-1, 0, 1]
    assert row(figure, "Layer norm", "output") == pytest.approx([-1.2247, 0, 1.2247], abs=5e-5)
    assert row(figure, "RMSNorm", "output") == pytest.approx([0.4629, 0.9258, 1.3887], abs=5e-5)
    assert row(figure, "Mean and spread", "x") == pytest.approx([2, 2 / 3, (2 / 3) ** 0.5])


def test_a_typed_gain_bias_and_epsilon_give_what_torch_gives():
    figure = norm(x="0.5, -1, 4", gain="2, 1, -3", bias="0.25", epsilon="0,1")
    x, gain, bias = torch.tensor([[0.5, -1, 4], [2, 1, -3], [0.25] * 3])
    by_layer_norm = torch.layer_norm(x, [3], gain, bias, eps=0.1).tolist()
    by_rms_norm = torch.rms_norm(x, [3], gain, eps=0.1).tolist()
    assert row(figure, "Layer norm", "output") == pytest.approx(by_layer_norm, abs=1e-5)
    assert row(figure, "RMSNorm", "output") == pytest.approx(by_rms_norm, abs=1e-5)


@pytest.mark.parametrize("name", bundled.transformers())
def test_a_tokens_output_is_what_its_layers_attention_reads(name):
    text = "I have a black cat."
    figure = norm(model=name, text=text, layer=1, token=2)
    model = bundled.model(name)
    attention = model.run_layers(model.frame(model.encode(text))).blocks[1].attention
    assert row(figure, "Layer norm", "output") == pytest.approx(attention.input[2], abs=1e-4)
    drawn = figure.frames[-1].panels[1].values
    heads = attention.weights[:, 2, : len(drawn)]
    assert np.abs(heads - drawn).max(axis=1).min() < 1e-4


@pytest.mark.parametrize(
    "typed",
    [
        "1 -2.5 3",
        "1 −2,5 3",
        "1\t-2.5\t3",
        "1; -5/2; 3",
        "tensor([[ 1.0000, -2.5000,  3.0000]], grad_fn=<AddBackward0>)",
        r"\begin{bmatrix} 1 \\ -\frac{5}{2} \\ 3 \end{bmatrix}",
    ],
)
def test_numbers_are_read_as_people_paste_them(typed):
    assert row(norm(x=typed), "Layer norm", "x") == [1, -2.5, 3]


def test_of_a_matrix_one_row_is_chosen_and_the_page_says_so():
    figure = norm(x="[[1, 2, 3], [4, 0, 8]]", row=2)
    assert row(figure, "Layer norm", "centred") == [0, -4, 4]
    assert says(words_of(figure), "2 rows of 3")


@pytest.mark.parametrize("typed", ["7", "0,0", "0.1,0.1,0.1", "7.7e17,7.7e17,7.7e17"])
def test_equal_numbers_leave_only_the_bias(typed):
    figure = norm(x=typed, bias=2)
    assert set(row(figure, "Layer norm", "output")) == {2}
    assert "the bias" in figure.notice


def test_huge_numbers_that_differ_by_little_keep_every_digit():
    figure = norm(x="1000000000001, 1000000000002, 1000000000003")
    assert row(figure, "Layer norm", "output") == row(norm(x="1,2,3"), "Layer norm", "output")
    assert figure.panels[0].texts[1] == "1,000,000,000,002"


def test_the_spread_is_not_said_to_be_one_where_epsilon_swamps_the_variance():
    assert says(norm(x="0.001, 0.003", step=2).notice, "0.3015", "not 1")
    assert "not 1" not in norm(x="1, 3", step=2).notice


@pytest.mark.parametrize(
    ("typed", "alike"), [("1,2,3", "but not for x + 10"), ("0.001,0.002", "since ε")]
)
def test_what_a_norm_ignores_is_chosen_by_the_numbers(typed, alike):
    notice = norm(x=typed, step=5).notice
    assert alike in notice
    assert ("same for all three" in notice) == (typed == "1,2,3")


@pytest.mark.parametrize(
    ("parameters", "message"),
    [
        ({"x": ""}, "no numbers"),
        ({"x": "1, two, 3"}, "“two” is not a number"),
        ({"x": "1,,3"}, "missing"),
        ({"x": "1, nan"}, "not a number"),
        ({"x": "1, 1e200"}, "up to 10¹⁸"),
        ({"x": "1,2,3", "gain": "1,2"}, "gain has 2 numbers, and x has 3"),
        ({"x": "1,2,3", "epsilon": "-1"}, "give ε"),
        ({"x": "4,4", "epsilon": "0"}, "divide by zero"),
    ],
)
def test_what_cannot_be_worked_out_is_refused_with_the_reason(parameters, message):
    with pytest.raises(InputError, match=message):
        norm(**parameters)


@claim("transformer", "Watch the stream grow")
def test_the_stream_grows_and_its_scaled_copy_does_not(figure):
    _, before, after = figure.panels
    assert before.values[-1] > 20 * before.values[0]
    assert after.values == pytest.approx(np.ones(8), abs=1e-3)


@claim("transformer", "Leave out the division")
def test_without_the_division_one_token_takes_all(figure):
    _, usual, unscaled = figure.panels
    assert usual.values.max() < 0.5
    assert unscaled.values.max() > 0.99
    assert "hardly learn" in figure.notice


@claim("transformer", "Add a thousand to each")
def test_only_layer_norm_ignores_a_shift(figure):
    assert row(figure, "Layer norm", "scaled") == row(norm(x="1,2,3"), "Layer norm", "scaled")
    assert row(figure, "RMSNorm", "scaled") == pytest.approx([1, 1, 1], abs=0.002)


@claim("transformer", "One number stands out")
def test_an_outlier_squeezes_the_others(figure):
    *others, outlier = row(figure, "Layer norm", "scaled")
    assert outlier < 2
    assert np.ptp(others) < 0.01
