import re
import time
from itertools import product

import pytest

from explorer import InputError, bundled
from explorer.text.corpus import read_files
from explorer.views import spec
from explorer.views.layout import Control
from tests.views.harness import claim, page_after, view, words_of


@claim("transformer", "Cut a residual")
def test_one_cut_residual_loses_a_sure_guess(figure):
    bars = figure.panels[-1]
    assert bars.labels[0] == "·tail"
    assert bars.values[0] < 0.05 < 0.95 < bars.outlines[0]


@pytest.mark.parametrize("name", bundled.transformers())
def test_each_frame_lights_the_box_that_it_describes(name):
    for at, frame in enumerate(view("transformer", model=name, layer=1, residual=1).frames):
        boxes = frame.panels[0].boxes
        assert [(n, box.text) for n, box in enumerate(boxes) if box.lit] == [(at, frame.label)]


# A visitor's choices.


def test_a_change_of_tab_keeps_the_model():
    assert "model" not in spec.load("transformer").tab_resets


@pytest.mark.parametrize(
    ("tab", "name"),
    [
        *product(["inside", "ladder", "layers", "generate", "senses"], bundled.transformers()),
        *product(["inside", "ladder"], ["distilgpt2"]),  # The others would download it.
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


def test_a_cut_in_another_layer_than_the_one_drawn_is_pointed_out():
    assert "off in layer 2, and this diagram is layer 0" in words_of(
        view("transformer", residual=2)
    )
    assert "this diagram is layer" not in words_of(view("transformer", residual=2, layer=2))


@pytest.mark.parametrize("name", bundled.transformers())
def test_the_final_guess_is_the_last_rows_and_is_of_the_right_token(name):
    figure = view("transformer", view="layers", model=name)
    bars = figure.panels[1]
    assert f"The final guess, {bars.labels[0]}, has" in figure.notice
    assert f"{bars.values[0]:.1%} at the end." in figure.notice
    assert ("the token itself" in figure.notice) == (bundled.transformers()[name] == "encoder")
    assert figure.maths[0].source.endswith(f"{bars.values[0]:.2f}")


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
def test_only_positions_are_said_to_differ_only_when_that_is_all(name, other):
    figure = senses(model=name, a="We play", b=other, step=0)
    are_the_same = re.search(r"cosine of (\d\.\d\d)", figure.notice)[1] == "1.00"
    assert ("Here only their positions" in figure.notice) == are_the_same == (other == "They play")


def test_word2vec_is_said_to_stay_one_point_only_if_it_is_drawn():
    figure = senses(word="zorb", a="I zorb.", b="A big zorb.")
    assert len(figure.panels) == 1
    assert figure.notice.endswith("word2vec has no vector for it.")
    assert senses().notice.endswith("word2vec stays one point.")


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
    assert figure.panels[0].dots[0].labels == ["I like NEW YORK."] * 8
    assert "first 8 of the text's sentences" in words_of(figure)
    assert len(senses(corpus, word="北京").panels[0].dots[0].labels) == 2
