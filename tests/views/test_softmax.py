import re
from dataclasses import replace

import numpy as np
import pytest

from explorer import bundled
from explorer.analysis.softmax_records import Cost, read_study
from explorer.figures import safe
from explorer.views.softmax import cost
from tests.views.harness import claim, view, words_of


@claim("softmax", "A common word in a tree")
def test_a_common_word_has_a_short_huffman_path(figure):
    balanced, huffman = figure.panels[1].values[2:4]
    assert huffman <= balanced / 2


@claim("softmax", "A rare word in a tree")
def test_a_rare_word_has_a_long_huffman_path(figure):
    balanced, huffman = figure.panels[1].values[2:4]
    assert huffman > balanced
    assert "UNK" not in figure.notice


@pytest.mark.parametrize(
    ("text", "word", "row"),
    [
        ("She saw a hippopotamus", "hippopotamus, which the model knows only as <UNK>", "<UNK>"),
        ("She saw a swan!", "swan", "swan"),
        ("She didn't", "didn't", "didn't"),
        ("?", "?", "?"),
    ],
)
def test_the_last_word_is_the_one_that_is_learned(text, word, row):
    figure = view("softmax", text=text)
    assert figure.notice.startswith(f"To learn that the next word is {word}, this touches")
    assert bundled.model("feedforward").labels(figure.panels[0].crossed) == [row]
    assert ("passed over" in words_of(figure)) == text.endswith("!")


def test_each_sentence_counts_the_squares_that_are_drawn():
    words = np.random.default_rng(0).choice(bundled.model("ngram").words[3:], 8)
    for seed, word in enumerate(words):
        for frame in view("softmax", text=word, seed=seed).frames:
            sentence = safe.as_html(frame.notice).text
            cells = frame.panels[0].values
            touched = int(np.nansum(cells))
            assert f"touches {touched:,} of its {np.isfinite(cells).sum():,} rows" in sentence
            repeats = re.search(r"Here (\d+) draw", sentence)
            is_sampled = frame.label in ("Importance sampling", "NCE", "Negative sampling")
            assert (int(repeats[1]) if repeats else 0) == (51 - touched if is_sampled else 0)


@pytest.mark.parametrize("weights", ["normalised", "exact"])
def test_the_proposal_that_is_named_has_the_lowest_point_of_the_chart(weights):
    rng = np.random.default_rng(0)
    for words in [["once", "upon", "a"], rng.choice(bundled.model("ngram").words[3:99], 9)]:
        figure = view("softmax", view="gradient", text=" ".join(words), weights=weights)
        variances = {name: y for name, k, y in figure.tables[1][1:] if k == 30}
        assert f"least variance is “{min(variances, key=variances.get).lower()}”" in figure.notice
        assert "0.000" not in figure.notice
        assert ("the last 8 of" in words_of(figure)) == (len(words) > 8)


def test_uniform_draws_do_not_look_steady_for_having_missed_the_likely_word():
    figure = view("softmax", view="gradient", text="the the of", weights="exact")
    assert float(re.search(r"against ([\d.]+) for uniform", figure.notice)[1]) > 10


def test_the_tree_is_said_to_gain_less_time_than_arithmetic_only_if_it_does():
    study = read_study(bundled.card("softmax-study"))
    assert "8,772 times less arithmetic than the full softmax, but is only 223" in cost.describe(
        study
    )
    quick = replace(study, costs=study.costs | {"huffman": [Cost(100_000, 11.4, 0.1)]})
    assert "only" not in cost.describe(quick)


def test_the_record_bears_out_what_is_said_of_the_sampling_methods():
    study = read_study(bundled.card("softmax-study"))
    samplers = ["sampled", "nce", "negative"]
    assert {each.rows for name in samplers for each in study.costs[name]} == {51}
    *others, worst = sorted(study.race, key=lambda name: study.race[name][-1].perplexity)
    assert worst == "negative"
    assert study.race[worst][-1].perplexity > 5 * study.race[others[-1]][-1].perplexity
    assert "“Short list” leads with a perplexity of 36" in view("softmax", view="race").notice
