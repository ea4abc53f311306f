import re

import numpy as np
import pytest

from explorer.figures.safe import Html
from explorer.text.corpus import read_files
from tests.views.harness import claim, view


def corpus_of(text):
    return read_files([("a.txt", text.encode())])


def quoted_lines(figure):
    markup = "".join(note.markup for note in figure.notes)
    return [Html(line).text for line in re.findall('"excerpt".*?>(.*?)</p>', markup)]


@claim("ngrams", "One unseen pair")
def test_only_smoothing_makes_the_sentence_possible(figure):
    plain, smoothed = (panel.values for panel in figure.panels)
    assert np.isinf(plain).any()
    assert np.isfinite(smoothed).all()


@claim("ngrams", "An unseen context")
def test_plain_counting_is_undefined_after_an_unseen_context(figure):
    assert "tree ate never occurs, so every probability after it is 0 ÷ 0" in figure.notice


@claim("ngrams", "Add one to everything")
def test_add_one_gives_most_of_the_probability_to_unseen_words(figure):
    assert figure.panels[1].values[-1] > 0.5


@pytest.mark.parametrize("smoothing", ["mle", "add-k"])
def test_generated_text_is_said_to_copy_more_only_when_it_does(smoothing):
    text = view("ngrams", view="generate", smoothing=smoothing).notice
    counts = re.search(r"(\d+) of (\d+) at order 2, and (\d+) of (\d+) at order 5", text)
    low, of_low, high, of_high = map(int, counts.groups())
    copies_more = high / of_high > low / of_low
    assert ("copies more" in text) == copies_more == (smoothing == "mle")


def test_the_lines_shown_for_a_context_hold_its_words_whole_and_in_a_row():
    lines = "A red hen. The hen is red. Hen and hen. A tired hen. The red hen and a red hen ran."
    figure = view("ngrams", corpus_of(lines), context="red hen")
    assert quoted_lines(figure) == ["A red hen.", "The red hen and a red hen ran."]
