import re

import numpy as np
import pytest

from explorer import bundled
from explorer.figures import safe
from explorer.text.reading import read_files
from tests.views.harness import claim, says, view, words_of

PARAGRAPH = (
    "The violinist tuned her violin while the rain fell on Zorbville. Her brother made soup, and "
    "the cat slept beside the warm stove until the concert began."
)


@claim("next-word", "An easy guess")
def test_once_upon_a_time(figure):
    assert (figure.panels[1].labels[0], figure.panels[1].values[0] > 0.99) == ("time", True)


@claim("next-word", "Change a word out of sight")
def test_a_word_nine_tokens_back_changes_nothing(figure):
    assert figure.tables == view("next-word").tables


@claim("next-word", "One word of context")
def test_apple_is_guessed_from_red_alone(figure):
    assert figure.tables[0][1:] == [["red", "apple"]]


@claim("next-word", "The most it can see")
def test_lily_is_just_out_of_sight(figure):
    arrows = figure.panels[0]
    (example,) = arrows.examples
    assert (len(example.inputs), arrows.words[example.inputs[0] - 1]) == (8, "lily")


@claim("next-word", "A phrase they all know")
def test_all_three_models_expect_time(figure):
    assert favourites(figure) == ["time"] * 3
    assert says(figure.notice, "All three", "time")


def test_the_scores_that_are_drawn_give_the_chances_beside_them():
    funnel, bars = view("next-word").panels
    assert funnel.best == bars.labels
    ratios = np.exp(funnel.scores - funnel.scores[0])
    np.testing.assert_allclose(ratios, bars.values / bars.values[0], rtol=1e-3)


def favourites(figure):
    return [bars.labels[0].lstrip("·") for bars in figure.panels[::2]]


def test_three_models_open_on_a_new_context_that_only_the_neural_ones_carry_over_to():
    figure = view("next-word", view="rivals")
    counted, network, transformer = figure.panels[::2]
    assert says(figure.notice, "never seen", "Both", "tail")
    assert "tail" not in counted.labels
    assert favourites(figure)[1:] == ["tail", "tail"]
    assert 0.3 < network.values[0] < transformer.values[0] == network.most == counted.most


@claim("next-word", "A clue far back")
def test_only_the_transformer_reaches_the_kite(figure):
    assert [word == "kite" for word in favourites(figure)] == [False, False, True]
    assert says(figure.notice, *favourites(figure)[1:])


@claim("next-word", "The largest can be wrong")
def test_only_the_network_expects_after(figure):
    assert [word == "after" for word in favourites(figure)] == [False, True, False]


def test_a_view_that_guesses_the_next_word_is_not_given_a_finished_sentence():
    figure = view("next-word", read_files([("a.txt", PARAGRAPH.encode())]), view="rivals")
    assert "go on from “The violinist tuned her violin while the rain fell on”" in words_of(figure)


@pytest.mark.parametrize(
    ("repeats", "reach"),
    [(1, "all of it: 3 tokens"), (30, "all of it: 90 tokens"), (100, "the last 255 tokens")],
)
def test_tiny_gpt_guesses_and_writes_from_as_much_as_its_title_says(gpt, repeats, reach):
    text = " one two three" * repeats
    *_, bars, written = view("next-word", view="rivals", text=text).panels
    assert bars.title == f"tiny-gpt, from {reach}"
    trace = gpt.trace(text, start=max(3 * repeats - gpt.window, 0))
    assert bars.values[0] == pytest.approx(np.exp(gpt.log_probabilities(trace, -1).max()))
    assert [token[1:] for token in written.tokens] == gpt.generate(text, 22).split()


def test_the_word_models_titles_count_what_they_read():
    titles = [panel.title for panel in view("next-word", view="rivals", text="Once").panels]
    assert titles[0:3:2] == [
        "Counting trigrams, from all of it: 1 token",
        "The network, from all of it: 1 token",
    ]
    titles = [panel.title for panel in view("next-word", view="rivals", text=PARAGRAPH).panels]
    assert titles[0:3:2] == [
        "Counting trigrams, from the last 2 tokens",
        "The network, from the last 8 tokens",
    ]


def test_the_trigram_model_is_said_to_fall_back_just_when_it_does():
    ngram = bundled.model("ngram")
    rng = np.random.default_rng(0)
    kinds = set()
    for first, last in rng.choice(ngram.words[3:150], (14, 2)):
        notice = view("next-word", view="rivals", text=f"{first} {last}").notice
        after_both = ngram.ngrams.distribution([first, last])
        after_last = ngram.ngrams.distribution(["</s>", last])  # No text has this context.
        assert ("falls back" in notice) == np.allclose(after_both, after_last), notice
        kinds.add(("never seen" in notice, "falls back" in notice))
    assert len(kinds) == 3


@pytest.mark.parametrize(
    ("text", "opening"),
    [
        ("Once upon a", "The network expects time, at over 99%."),
        ("There was a dragon named", "The network expects <UNK> (some word"),
        ("They lived happily ever after. The end.", "The network expects </s> (the end"),
    ],
)
def test_the_networks_guess_is_explained_and_its_formula_adds_up(text, opening):
    figure = view("next-word", text=text)
    assert figure.notice.startswith(opening)
    total, chance = re.search(r"\{([\d.]+)\} = ([\d.]+)$", figure.maths[0].source).groups()
    assert 1 / float(total) == pytest.approx(float(chance), abs=0.002)


def test_each_example_is_described_as_its_table_shows_it():
    for frame in view("next-word", view="pairs", text="She saw a zorb in the sea", size=3).frames:
        context, target, _ = frame.panels[1].rows[frame.panels[1].lit[0]]
        sentence = safe.as_html(frame.notice).text
        marks = re.search(r"(\d) start mark", sentence)
        assert (int(marks[1]) if marks else 0) == context.count("<s>")
        assert ("read as <UNK>" in sentence) == (target == "<UNK>")


@pytest.mark.parametrize(
    ("name", "text", "remark", "is_made"),
    [
        ("network", "a " * 9, "the last 8 of the text's 9 tokens", True),
        ("network", "a " * 8, "the last", False),
        ("network", "a " * 8, "start mark", False),
        ("network", "a " * 7, "start mark", True),
        ("pairs", "a " * 1500, "the last 30 of the text's 1,500 tokens", True),
        ("pairs", "za zb zc zd ze zf zg zh zi", "zh and 1 other as <UNK>", True),
        ("rivals", "zorb " + "a " * 8, "reads zorb", False),
        ("rivals", "zorb " + "a " * 7, "reads zorb", True),
    ],
    ids=lambda value: str(value)[:20],
)
def test_whatever_is_cut_or_read_as_something_else_is_mentioned(name, text, remark, is_made):
    assert (remark in words_of(view("next-word", view=name, text=text))) == is_made


@pytest.mark.parametrize("tab", ["network", "rivals"])
def test_a_guess_on_another_language_comes_with_a_warning(tab):
    french = view(
        "next-word", view=tab, text="Nous avons mangé une pomme dans le jardin avec nos amis"
    )
    assert sum("not look like English" in each.text for each in french.messages) == 1
    assert not view("next-word", view=tab).messages
