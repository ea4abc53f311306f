import re
from dataclasses import replace

import numpy as np
import pytest

from explorer import bundled
from explorer.figures import safe
from explorer.views.softmax import cost
from explorer.views.softmax.analysis.softmax_records import StepCost, read_study
from tests.views.harness import claim, says, view, words_of


@claim("softmax", "A common word in a tree")
def test_a_common_word_has_a_short_huffman_path(figure):
    balanced, huffman = figure.panels[1].values[2:4]
    assert huffman <= balanced / 2


@claim("softmax", "A rare word in a tree")
def test_a_rare_word_has_a_long_huffman_path(figure):
    balanced, huffman = figure.panels[1].values[2:4]
    assert huffman > balanced
    assert "UNK" not in figure.notice


def heights_of(figure):
    return {curve.name: curve.points[:, 1] for curve in figure.panels[0].curves}


@claim("softmax", "Draw it to scale")
def test_no_shortcut_takes_two_per_cent_of_the_time(figure):
    full, *shortcuts = heights_of(figure).values()
    assert max(each[-1] for each in shortcuts) < 0.02 * full[-1]
    assert f"at most {max(each[-1] / each[0] for each in shortcuts):.1f} times" in figure.notice


@claim("softmax", "Count the arithmetic")
def test_the_trees_do_the_least_arithmetic(figure):
    others = heights_of(figure)
    trees = [others.pop("Balanced tree"), others.pop("Huffman tree")]
    assert (np.max(trees, axis=0) < np.min(list(others.values()), axis=0)).all()


@claim("softmax", "Why the full softmax lags")
def test_every_shortcut_reads_five_times_as_much(figure):
    counts = re.findall(r"reads ([\d,]+) examples", words_of(figure))
    full, *shortcuts = (int(count.replace(",", "")) for count in counts)
    assert figure.frame.label == "Full softmax"
    assert min(shortcuts) > 5 * full


@claim("softmax", "The odd one out")
def test_negative_sampling_ends_far_behind(figure):
    ends = {name: each[-1] for name, each in heights_of(figure).items()}
    assert ends.pop(figure.frame.label) > 5 * max(ends.values())


@claim("softmax", "An easier guess")
def test_one_word_from_a_good_proposal_is_enough(figure):
    bias = heights_of(figure)
    assert bias["The trigram model"][0] < 0.02
    assert bias["Uniform"][0] > 0.5


def test_more_words_give_less_bias_however_they_are_drawn():
    for curve in view("softmax", view="gradient").panels[0].curves:
        bias = dict(curve.points.tolist())
        assert bias[1000] < bias[10]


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
    wall = figure.panels[0]
    assert wall.names[wall.answer] == row
    assert ("passed over" in words_of(figure)) == text.endswith("!")


def test_a_rare_word_shares_the_short_lists_last_row():
    wall = view("softmax", text="She saw a swan", step=1).panels[0]
    assert (wall.answer, wall.names[wall.answer]) == (500, "any rarer word")


def test_each_sentence_counts_the_squares_that_are_drawn():
    words = np.random.default_rng(0).choice(bundled.model("ngram").words[3:], 8)
    for seed, word in enumerate(words):
        for frame in view("softmax", text=word, seed=seed).frames:
            sentence = safe.as_html(frame.notice).text
            panel = frame.panels[0]
            if frame.label.endswith("tree"):
                touched, total = len(panel.values) - 1, panel.values[0] - 1
            else:
                touched, total = len(panel.scored), len(panel.names)
                assert {panel.answer, *panel.named} <= set(panel.scored)
            assert f"touches {touched:,} of its {total:,} rows" in sentence
            repeats = re.search(r"Here (\d+) draw", sentence)
            is_sampled = frame.label in ("Importance sampling", "NCE", "Negative sampling")
            assert (int(repeats[1]) if repeats else 0) == (51 - touched if is_sampled else 0)


@pytest.mark.parametrize("weights", ["normalised", "exact"])
def test_the_proposal_that_is_named_has_the_lowest_point_of_the_chart(weights):
    rng = np.random.default_rng(0)
    for words in [["once", "upon", "a"], rng.choice(bundled.model("ngram").words[3:99], 9)]:
        figure = view("softmax", view="gradient", text=" ".join(words), weights=weights, step=1)
        variances = {name: y for name, k, y in figure.tables[0][1:] if k == 30}
        assert f"least variance is “{min(variances, key=variances.get).lower()}”" in figure.notice
        assert "0.000" not in figure.notice
        assert ("the last 8 of" in words_of(figure)) == (len(words) > 8)


def test_uniform_draws_do_not_look_steady_for_having_missed_the_likely_word():
    figure = view("softmax", view="gradient", text="the the of", weights="exact", step=1)
    assert float(re.search(r"against ([\d.]+) for uniform", figure.notice)[1]) > 10


def test_the_tree_is_said_to_gain_less_time_than_arithmetic_only_if_it_does():
    study = read_study(bundled.card("softmax-study"))
    assert says(cost.describe_arithmetic(study), "8,772", "but", "223")
    quick = replace(study, costs=study.costs | {"huffman": [StepCost(100_000, 11.4, 0.1)]})
    assert "only" not in cost.describe_arithmetic(quick)


def test_the_record_bears_out_what_is_said_of_the_sampling_methods():
    study = read_study(bundled.card("softmax-study"))
    samplers = ["sampled", "nce", "negative"]
    assert {each.rows for name in samplers for each in study.costs[name]} == {51}
    *others, worst = sorted(study.race, key=lambda name: study.race[name][-1].perplexity)
    assert worst == "negative"
    assert study.race[worst][-1].perplexity > 5 * study.race[others[-1]][-1].perplexity
    assert "“Short list” leads with 36" in view("softmax", view="race").notice
