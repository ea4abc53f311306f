import numpy as np

from tests.views.harness import claim, says, view, words_of


def looks_at_and_expects(figure):
    arcs = figure.panels[0]
    (text,) = arcs.sentences
    return text.tokens[text.weights[-1].argmax()], arcs.predictions[-1].guesses[0][0]


@claim("", "Change the name")
def test_the_head_and_the_guess_follow_the_name(figure):
    assert looks_at_and_expects(figure) == ("·Ben", "·Ben")


@claim("", "Invent a name")
def test_an_invented_name_is_copied_piece_by_piece(figure):
    tokens = figure.panels[0].sentences[0].tokens
    second_piece = tokens[tokens.index("·Z") + 1]
    assert "orbo".startswith(second_piece)
    assert looks_at_and_expects(figure) == (second_piece, second_piece)


@claim("", "Look one step back")
def test_the_previous_token_head_looks_one_step_back(figure):
    assert np.diagonal(figure.panels[0].sentences[0].weights, -1).min() > 0.5


def test_it_draws_the_models_own_weights_and_guesses(gpt):
    arcs = view("", text="Sue saw Ben. Sue saw").panels[0]
    trace = gpt.trace("Sue saw Ben. Sue saw")
    drawn = np.nan_to_num(arcs.sentences[0].weights)
    heads = trace.maps["self"].weights.reshape(16, *drawn.shape)
    assert any(np.array_equal(drawn, head) for head in heads)
    assert arcs.predictions[-1].guesses[0] == ("·Ben", gpt.predict(trace)[-1].guesses[0][1])


def test_a_space_at_the_end_is_left_out_and_the_page_says_so():
    figure = view("", text="Tom saw little Lily at the park. He waved to little ")
    assert looks_at_and_expects(figure) == ("·Lily", "·Lily")
    assert says(words_of(figure), "space", "left out")


def test_it_owns_up_to_the_practice_at_copying_and_to_recorded_figures():
    assert "repeated spans mixed in" in words_of(view(""))
    assert "were recorded" in words_of(view(""))
