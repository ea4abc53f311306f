import time
from itertools import product

import numpy as np
import pytest

from explorer import InputError, bundled
from explorer.figures import safe
from explorer.text.reading import read_files
from explorer.views import spec
from explorer.views.layout import Control
from explorer.views.transformer.followed import Zoom
from explorer.views.transformer.whole_model import NAMES
from tests.views.harness import claim, page_after, says, view, words_of


@claim("transformer", "Change the verb")
def test_the_last_layer_takes_from_the_verb_which_decides_the_guess(figure):
    usual = view("transformer", step=8)
    assert "takes most from ·wagged" in usual.notice
    assert "takes most from ·closed" in figure.notice
    assert usual.panels[0].guesses[-1][0] == "·tail"
    assert figure.panels[0].guesses[-1][0] == "·eyes"


@claim("transformer", "Cut a residual")
def test_one_cut_residual_loses_a_sure_guess(figure):
    bars = figure.panels[-1]
    tail = bars.labels.index("·tail")
    assert bars.values[tail] < 0.05 < 0.95 < bars.outlines[tail]


@claim("transformer", "Heads that disagree")
def test_one_layers_heads_look_at_three_words(figure):
    looked_at = {token for token, _ in figure.panels[0].branches[0].heads}
    assert looked_at - {"<start>"} == {"·wagged", "·dog", "·happy"}


@claim("transformer", "Most neurons are quiet")
def test_few_neurons_fire(figure):
    activations = figure.panels[0].activations
    assert len(activations) == 512
    assert (activations > 0).mean() < 0.2


def are_on_their_sides(fork):
    return [(path.heights[-1] > 0) == (path.colour == "0") for path in fork.paths]


@claim("transformer", "Add six sentences")
def test_new_uses_go_to_their_own_sense(figure):
    assert are_on_their_sides(figure.panels[0]) == [True] * 8
    assert "the senses have separated" in figure.notice


@claim("transformer", "Senses that it cannot part")
def test_a_bank_for_money_lands_with_the_river(figure):
    assert not all(are_on_their_sides(figure.panels[0])[3:])
    assert "have not clearly separated" in figure.notice


@claim("transformer", "Hide what follows")
def test_a_decoder_cannot_part_sentences_that_begin_alike(figure):
    np.testing.assert_allclose(figure.panels[0].cosines, 1, atol=1e-4)
    assert "still one dot" in figure.notice


@claim("transformer", "Leave nothing to chance")
def test_temperature_zero_takes_the_likeliest(figure):
    bars = [frame.panels[1] for frame in figure.frames]
    assert all(each.lit == [each.outlines.argmax()] for each in bars)


@claim("transformer", "Turn up the heat")
def test_a_high_temperature_draws_unlikely_tokens(figure):
    bars = [frame.panels[1] for frame in figure.frames]
    assert sum(each.outlines[each.lit[0]] < 0.01 for each in bars) > 1


@claim("transformer", "The answer comes late")
def test_the_answer_comes_in_the_last_layer(figure):
    *early, final = figure.maths[0].source.rpartition(r"\qquad")[2].split(r"\to")
    assert max(map(float, early)) < 0.1 < 0.95 < float(final)
    assert figure.panels[1].labels[0] == "·tail"


@claim("transformer", "Fill a blank")
def test_the_encoder_first_prefers_the_answer_after_layer_2(figure):
    best = [frame.panels[1].labels[0] for frame in figure.frames]
    assert figure.frames[best.index("·tail")].label == figure.frame.label == "After layer 2"


@pytest.mark.parametrize("name", bundled.transformers())
def test_each_frame_lights_the_box_that_it_describes(name):
    names = NAMES | {"embedding": "The embedding", "position": "The position", "guess": "The guess"}
    for at, frame in enumerate(view("transformer", model=name, layer=1, residual=1).frames):
        model = frame.panels[0]
        column = model.columns[model.reached]
        layer = "" if column.layer is None else f"Layer {column.layer}: "
        assert (model.reached, frame.label) == (at, layer + names[column.kind])


# A visitor's choices.


def test_a_change_of_tab_keeps_the_model():
    assert "model" not in spec.load("transformer").tab_resets


@pytest.mark.parametrize(
    ("tab", "name"),
    [
        *product(["inside", "layers", "generate", "senses"], bundled.transformers()),
        pytest.param("inside", "distilgpt2", marks=pytest.mark.thorough),
    ],
)
def test_a_view_shows_the_chosen_model_or_says_that_it_cannot(tab, name):
    figure = view("transformer", view=tab, model=name)
    is_shown = f"Model: {name}" in figure.caption
    assert (f"cannot use {name}" in words_of(figure)) != is_shown


def test_a_change_of_kind_keeps_a_typed_sentence():
    controls = [
        part for part in page_after("transformer").layout.parts if isinstance(part, Control)
    ]
    assert not any("text" in control.resets for control in controls)


@pytest.mark.parametrize("tab", ["inside", "layers"])
def test_the_translator_reads_lower_case_as_it_was_meant(tab):
    figure = view("transformer", view=tab, model="translator", text="where is the station")
    assert "read as “Where is the station?”" in words_of(figure)
    assert "·gare" in str(figure.tables)


# Follow a token, and layer by layer.


def test_the_formula_has_the_parts_and_the_residuals_that_the_layer_has():
    assert view("transformer").maths[0].source.count("x + ") == 2
    assert view("transformer", model="translator").maths[0].source.count("x + ") == 3
    updates, first_number = view("transformer", residual=0).maths
    assert updates.source.startswith(r"x \leftarrow \text{Attention}")
    assert "+" not in first_number.source


def test_a_cut_is_drawn_in_its_own_layer_whichever_is_open():
    columns = view("transformer", residual=2).panels[0].columns
    assert [(each.kind, each.layer) for each in columns if each.is_cut] == [("attention", 2)]
    assert "every residual connection is on" in words_of(zoom(residual=2))


def test_the_first_frame_is_the_embedding_and_the_others_say_what_the_token_gained():
    frames = view("transformer").frames
    assert frames[0].label == "The embedding"
    assert "takes most from ·wagged" in frames[8].notice.text
    assert "changes from ·head to ·tail" in frames[8].notice.text


@pytest.mark.parametrize("name", bundled.transformers())
def test_the_final_guess_is_the_last_rows_and_is_of_the_right_token(name):
    figure = view("transformer", view="layers", model=name)
    bars = figure.panels[1]
    assert f"The final guess, {bars.labels[0]}, has" in figure.notice
    assert f"{bars.values[0]:.1%} at the end." in figure.notice
    assert ("the token itself" in figure.notice) == (bundled.transformers()[name] == "encoder")
    assert figure.maths[0].source.endswith(f"{bars.values[0]:.2f}")


# Zoom in.


def zoom(**parameters):
    return view("transformer", zoom="in", **parameters)


def enlarged(**parameters):
    """The frames of the enlarged layer, on the first of which the view opens."""
    figure = zoom(**parameters)
    return figure.frames[int(figure.settings["step"]) :][: Zoom.NEURON + 1]


@pytest.mark.parametrize("name", bundled.transformers())
def test_a_box_opens_into_the_picture_of_that_part_of_that_layer(name):
    opened = {"attention": "opened_head", "cross": "one_layer", "mlp": "mlp"}
    model = view("transformer", model=name).panels[0]
    assert view("transformer", model=name, **model.layer_opens[1]).frame.label == "Layer 1"
    for column in model.columns:
        if column.layer == 1:
            figure = view("transformer", model=name, **column.opens)
            assert figure.panels[0].kind == opened[column.kind]
            assert figure.settings["layer"] == "1"


@pytest.mark.parametrize("name", bundled.transformers())
@pytest.mark.parametrize("layer", [0, 1])
def test_zooming_in_replaces_the_frames_of_one_layer_and_keeps_the_rest_of_the_way(name, layer):
    whole = [frame.label for frame in view("transformer", model=name).frames]
    frames = zoom(model=name, layer=layer).frames
    from_afar = [frame.label for frame in frames if frame.panels[0].kind == "whole_model"]
    assert from_afar == [label for label in whole if not label.startswith(f"Layer {layer}")]
    assert len(frames) == len(from_afar) + Zoom.NEURON + 1


@pytest.mark.parametrize("name", bundled.transformers())
def test_a_head_has_the_same_weight_at_every_scale(name):
    frames = enlarged(model=name, layer=1, head=3, token=4)
    token, weight = frames[Zoom.LAYER].panels[0].branches[0].heads[3]
    opened = [frame.panels[0].flow for frame in frames[Zoom.HEAD : Zoom.WEIGHT]]
    made = ["q", "k", "v", "scores", "scaled", "masked", "weights", "output"]
    assert [flow.equation[-1] for flow in opened[1:]] == made
    assert opened[0].matrix("weights").values[4].max() == pytest.approx(weight, abs=1e-4)
    products = frames[Zoom.WEIGHT].panels[0]
    assert products.right.name == f"key of {token}"
    assert products.steps[0][1] == safe.number(products.left.values @ products.right.values, 2)
    assert products.steps[-1][1] == safe.percent(weight)


def test_a_weight_is_compared_only_with_keys_that_the_query_may_see():
    assert "sees no other key" in enlarged(token=0)[Zoom.WEIGHT].panels[0].steps[-1][0]
    assert "the next best is" in enlarged(token=1)[Zoom.WEIGHT].panels[0].steps[-1][0]


@pytest.mark.parametrize(("rank", "verdict"), [(0, "so it fires"), (511, "so it stays quiet")])
def test_the_neuron_that_is_ringed_is_the_one_worked_out(rank, verdict):
    frames = enlarged(rank=rank)
    mlp, neuron = frames[Zoom.MLP].panels[0], frames[Zoom.NEURON]
    assert neuron.panels[0].steps[-1][1] == safe.number(mlp.activations[mlp.chosen], 2)
    assert verdict in neuron.notice


# Generate.


def generate(**parameters):
    return view("transformer", view="generate", **parameters)


@pytest.mark.parametrize("length", [53, 100])
def test_a_long_prompt_is_read_whole_and_continued_from_its_end(gpt, length):
    story = "Tom had a red ball. He took it to the park and played with his dog all day. " * 9
    prompt = gpt.spell(gpt.encode(story)[:length])
    text = generate(text=prompt, temperature=0).frames[-1].panels[0]
    written = gpt.generate(prompt, max_tokens=30, temperature=0)
    shown = "".join(text.tokens).replace("·", " ").replace("↵", "\n")
    assert shown.endswith(prompt[-100:] + written)
    assert ("after 40 tokens that the model also read" in text.title) == (length == 100)


def test_of_a_prompt_that_the_model_cannot_hold_it_reads_the_end_and_says_so():
    parameters = {"view": "generate", "text": "One" + " day" * 398 + " Lily"}
    assert view("transformer", **parameters).panels[0].tokens[-2] == "·Lily"
    slider = page_after("transformer", **parameters).layout.below[0]
    assert "reads tokens 176 to 400 of 400" in slider.param.label


def test_a_space_at_the_end_of_a_prompt_changes_nothing_and_is_mentioned():
    spaced = generate(text="Once upon a time, a little ")
    assert spaced.frames[-1].panels[0].tokens == generate().frames[-1].panels[0].tokens
    assert "space at the end" in words_of(spaced)


def test_temperature_zero_divides_by_nothing_and_draws_nothing():
    figure = generate(temperature=0)
    assert r"\arg\max" in figure.maths[0].source
    assert "/" not in figure.maths[0].source
    assert "drawn" not in words_of(figure)
    assert all(frame.panels[1].lit == [0] for frame in figure.frames)


def test_the_model_is_said_to_end_the_text_only_when_it_does():
    endings = set()
    for text in ["Once upon a time", "They were friends and lived happily ever"]:
        for seed in range(2):
            figure = generate(text=text, seed=seed)
            has_ended = len(figure.frames) < 30
            assert words_of(figure).count("then ends the text") == has_ended
            endings.add(has_ended)
    assert endings == {True, False}


def test_the_cache_gains_a_column_a_step_and_keeps_those_that_it_had():
    frames = generate().frames
    tables = [frame.panels[2].table().rows() for frame in frames]
    assert [len(rows[0]) - 1 for rows in tables] == list(range(8, 38))
    assert [row[:9] for row in tables[-1]] == tables[0]
    assert says(frames[5].notice.text, "1 token", "12")


@claim("transformer", "Count what the cache saves")
def test_the_cache_saves_all_but_an_eighteenth(figure):
    assert figure.panels[3].values.tolist() == [8 + 29, sum(range(8, 38))] == [37, 675]
    assert "same keys and values" in words_of(figure)


# One word, two senses.


def senses(corpus=None, **parameters):
    return view("transformer", corpus, view="senses", **parameters)


def test_a_word_of_3900_letters_is_refused_at_once():
    senses()  # The models load.
    word = "a" * 3900
    started = time.process_time()
    with pytest.raises(InputError, match="up to 40 letters"):
        senses(word=word, a=word, b=word)
    assert time.process_time() - started < 1


@pytest.mark.parametrize("name", ["tiny-bert", "tiny-gpt"])
@pytest.mark.parametrize("other", ["They play", "They Play", "They-play"])
def test_the_word_is_said_to_start_as_one_dot_only_when_it_does(name, other):
    figure = senses(model=name, a="We play", b=other, step=0)
    are_the_same = figure.panels[0].cosines[0] > 0.995
    assert ("is one dot" in figure.notice) == are_the_same == (other == "They play")


def test_the_example_starts_as_one_dot_and_ends_far_apart():
    cosines = senses().panels[0].cosines
    assert cosines[0] == pytest.approx(1, abs=1e-4)
    assert cosines[-1] < 0.6


def test_uses_at_different_places_are_said_to_differ_by_position():
    figure = senses(word="zorb", a="I zorb.", b="A big zorb.", step=0)
    assert "Only their positions" in figure.notice


def test_typed_sentences_choose_among_the_examples_until_a_word_is_typed():
    assert senses(a="We play.").settings["word"] == "play"
    assert senses(a="We saw a play.").settings["word"] == "saw"
    assert senses(a="We saw a play.", word="play").settings["word"] == "play"


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("We play. | She plays.", "Left out, for lack of the word “play”: “She plays.”"),
        ("We play. |" * 6, "Only the first 5 sentences"),
        ("We play and play.", "its first use is drawn"),
        ("We play" + " a lot" * 11, "20 tokens on each side"),
    ],
)
def test_what_is_not_read_of_the_sentences_is_named(typed, said):
    assert said in words_of(senses(a=typed))
    assert said not in words_of(senses())


def test_a_text_gives_its_first_uses_of_a_phrase_or_of_a_word_with_no_spaces_around_it():
    text = "I like New York. " * 9 + "A new day.\n\n我们去北京。他们也去北京。"
    corpus = read_files([("a.txt", text.encode())])
    figure = senses(corpus, word="New York")
    assert [path.excerpt for path in figure.panels[0].paths] == [("I like ", "New York", ".")] * 8
    assert "first 8 of the text's sentences" in words_of(figure)
    assert len(senses(corpus, word="北京").panels[0].paths) == 2
