import re

import numpy as np
import pytest

from explorer.figures.safe import Html
from explorer.text.reading import read_files
from tests.analysis.textbook import SAM, corpus_of, random_text
from tests.views.harness import claim, says, view, words_of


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
    assert says(figure.notice, "tree ate", "never", "0 ÷ 0")


@claim("ngrams", "Add one to everything")
def test_add_one_gives_most_of_the_probability_to_unseen_words(figure):
    assert figure.panels[2].values[-1] > 0.5


@claim("ngrams", "Shuffle the words")
def test_shuffled_words_are_more_surprising(figure):
    in_order = view("ngrams", view="surprise", text="once upon a time")
    assert figure.panels[1].values.sum() > 3 * in_order.panels[1].values.sum()


def curve(figure, name):
    return {order: value for each, order, value in figure.tables[0][1:] if each == name}


@claim("ngrams", "Smooth by adding one")
def test_add_one_does_worse_than_kneser_ney(figure):
    add_one = curve(figure, "New text")
    kneser_ney = curve(view("ngrams", view="perplexity"), "New text")
    assert all(add_one[order] > kneser_ney[order] for order in range(2, 6))


@claim("ngrams", "No smoothing")
def test_plain_counting_fits_its_own_text_and_fails_on_new_text(figure):
    assert (np.diff(list(curve(figure, "Text that it counted").values())) < 0).all()
    assert 5 not in curve(figure, "New text")
    assert "infinite" in figure.notice


@claim("ngrams", "Counts alone")
def test_a_high_order_copies(figure):
    assert says(figure.notice, "higher order", "copies more")


@claim("ngrams", "Give it a start")
def test_high_orders_finish_a_stock_phrase(figure):
    assert [panel.tokens[3] for panel in figure.panels[2:]] == ["·time"] * 3


def test_the_banner_tints_only_the_words_that_the_model_reads():
    banner = view("ngrams", SAM, context="I do not like", order=3).panels[0]
    assert banner.tokens == ["·i", "·do", "·not", "·like", "·?"]
    assert banner.colours == ["", "", "accent", "accent"]
    assert view("ngrams", SAM, context="I", order=4).panels[0].tokens == ["·<s>", "·i", "·?"]


def test_a_click_on_a_word_adds_it_and_one_on_the_unseen_words_adds_nothing():
    counts = view("ngrams", SAM, context="Sam I", order=2, smoothing="mle").panels[1]
    assert counts.labels == ["am", "do", "all unseen words"]
    assert counts.clicks[0].values == ["sam i am", "sam i do", "sam i"]


def test_kneser_neys_two_fractions_add_up_to_its_probability():
    numbers = re.findall(r"[\d.]+", view("ngrams", SAM, context="I", order=2).maths[1].source)
    kept, total, discount, followers, _, shorter, chance = map(float, numbers)
    assert (kept, total, followers) == (2 - 0.75, 3, 2)
    assert kept / total + discount * followers / total * shorter == pytest.approx(chance, abs=1e-3)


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
    assert quoted_lines(figure) == ["A red hen. 0.txt", "The red hen and a red hen ran. 0.txt"]


@pytest.mark.parametrize(
    ("context", "word", "fraction"),
    [
        ("<s>", "i", "2 / 3"),
        ("<s>", "sam", "1 / 3"),
        ("I", "am", "2 / 3"),
        ("Sam", "</s>", "1 / 2"),
        ("am", "sam", "1 / 2"),
        ("I", "do", "1 / 3"),
    ],
)
def test_the_textbooks_bigrams(context, word, fraction):
    figure = view("ngrams", SAM, context=context, order=2, smoothing="mle")
    _, counts, chances = figure.panels
    count, total = map(int, fraction.split(" / "))
    assert counts.values[counts.labels.index(word)] == count
    assert f"{total} in all" in counts.title
    assert chances.values[chances.labels.index(word)] == pytest.approx(count / total)


def test_the_textbooks_sentence_has_a_probability_of_one_ninth():
    text = "<s> I am Sam </s>"
    figure = view("ngrams", SAM, view="surprise", text=text, order=2, smoothing="mle")
    assert np.exp(-figure.panels[0].values.sum()) == pytest.approx(1 / 9)
    assert figure.maths[-1].source.endswith("= 0.111")


def test_a_text_with_nothing_held_out_still_gets_its_training_curve():
    assert "none is held out" in view("ngrams", SAM, view="perplexity").notice


def test_the_count_of_unk_is_not_given_as_a_typed_words_own():
    notice = view("ngrams", source="stories", context="a qwertyuiop").notice
    assert says(notice, "a qwertyuiop never", "a <UNK>", "39")
    text = words_of(view("ngrams", view="surprise", text="she saw a smartphone"))
    assert says(text, "smartphone", "never", "<UNK>")


def test_a_contexts_true_count_is_given_whether_it_is_common_rare_or_held_out():
    corpus = corpus_of(random_text(0, sentences=150))
    training = [w for n, words in enumerate(corpus.sentences) if n % 10 != 9 for w in words]
    for word in [*corpus.counts, "absent"]:
        notice = view("ngrams", corpus, context=word, order=2).notice
        count = corpus.counts[word]
        true = {0: "never occurs", 1: "once", 2: "twice"}.get(count, f"{count} times")
        assert true in notice.partition(". ")[0]
        assert ("reads it as <UNK>" in notice) == (training.count(word) < 2)


@pytest.mark.parametrize("seed", range(6))
def test_smoothing_is_blamed_only_where_there_is_some(seed):
    figure = view("ngrams", SAM, view="generate", smoothing="mle", seed=seed)
    assert "Smoothing lets it stray" not in figure.notice
    assert "(stuck)" not in words_of(figure)


def test_an_opening_that_leads_nowhere_is_not_drawn_as_a_finished_sentence():
    figure = view("ngrams", SAM, view="generate", smoothing="mle", context="zebra")
    assert figure.panels[1].tokens[:2] == ["·zebra", "·(stuck)"]
    assert says(words_of(figure), "zebra", "never", "<UNK>")


@pytest.mark.parametrize("smoothing", ["mle", "add-k", "kneser-ney"])
@pytest.mark.parametrize("context", ["I", "Sam", "green"])
def test_the_bars_of_the_next_word_add_up_to_one(smoothing, context):
    figure = view("ngrams", SAM, context=context, order=2, smoothing=smoothing)
    bars = figure.panels[2]
    assert bars.values.sum() == pytest.approx(1)
    assert any("never follows a word" in str(note) for note in figure.notes) == (
        "<s>" in bars.labels
    )


@pytest.mark.parametrize("smoothing", ["mle", "add-k", "kneser-ney"])
def test_the_bars_add_up_to_the_total_that_is_named(smoothing):
    figure = view("ngrams", context="little", order=2, smoothing=smoothing)
    counts, chances = figure.frames[0].panels[-2:]
    assert not figure.messages
    assert counts.values[-2] > 0
    assert f"{counts.values.sum():,} in all" in counts.title
    assert chances.values.sum() == pytest.approx(1)


@pytest.mark.parametrize("sentences", [1, 120], ids=["no known opening", "a later opening"])
def test_an_upload_opens_on_a_context_that_the_model_knows(sentences):
    text = "Zebras yodel " + "the cat sat on the mat. " * 120
    text = text.replace(".", "") if sentences == 1 else text
    figure = view("ngrams", read_files([("a.txt", text.encode())]), source="upload")
    assert figure.settings["context"] == "the cat"
