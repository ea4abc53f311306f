import re

import numpy as np
import pytest

from explorer import bundled
from explorer.views.attention.experiments import HEADS_SENTENCES, NOUN_HEADS, TIRED
from tests.views.harness import claim, page_after, says, view, words_of


def all_heads(figure):
    panel = figure.panels[0]
    return np.nan_to_num([panel.weights_of(index) for index in panel.sent])


def chosen_head(figure):
    return all_heads(figure)[figure.panels[0].opened]


@claim("attention", "The previous-token head")
def test_one_head_looks_at_the_token_before(figure):
    assert np.diagonal(chosen_head(figure), -1).mean() > 0.5


@claim("attention", "The induction head")
def test_one_head_looks_at_what_followed_last_time(figure):
    tokens, weights = figure.panels[0].queries, chosen_head(figure)
    repeats = [query for query, token in enumerate(tokens) if tokens.index(token) < query]
    assert len(repeats) == 5
    assert all(weights[q].argmax() == tokens.index(tokens[q]) + 1 for q in repeats)


@claim("attention", "What is “it”?")
def test_one_head_takes_it_for_the_dog(figure):
    tokens, it = figure.panels[0].queries, int(figure.settings["token"])
    assert tokens[it] == "·it"
    assert chosen_head(figure)[it, tokens.index("·dog")] > 0.9


@pytest.mark.parametrize("name", NOUN_HEADS)
def test_it_is_asked_of_the_head_that_gives_the_noun_most(name):
    attention = bundled.model(name).trace(TIRED).maps["self"]
    it, dog = (attention.query_tokens.index(word) for word in (" it", " dog"))
    shares = attention.weights[:, :, it, dog]
    assert shares[NOUN_HEADS[name]] == shares.max()


def where_each_looks(figure):
    """In each of two sentences: the pinned token, its heaviest key, and whether that has 90%."""
    token = int(figure.settings["token"])
    rows = [(each.tokens, each.weights[token]) for each in figure.panels[0].sentences]
    return [(names[token], names[np.nanargmax(row)], np.nanmax(row) > 0.9) for names, row in rows]


def test_two_sentences_open_where_one_word_moves_the_attention():
    figure = view("attention", tab="two")
    assert where_each_looks(figure) == [("·little", "·Mia", True), ("·big", "·Ben", True)]
    assert "afresh" in figure.notice


@claim("attention", "A later word decides")
def test_an_encoder_finds_the_noun_by_the_word_after_it(figure):
    assert where_each_looks(figure) == [("·the", "·bird", True), ("·the", "·baby", True)]


def test_a_visitors_two_sentences_open_on_a_token_that_differs_in_the_same_head():
    figure = view(
        "attention", tab="two", text="Sue saw Sam, and then Sue", other="Sue saw Sam, and then Sam"
    )
    assert [token for token, *_ in where_each_looks(figure)] == ["·Sue", "·Sam"]
    assert (figure.settings["layer"], figure.settings["head"]) == ("1", "2")


def furthest_key(panel):
    return panel.keys[np.nanargmax(panel.scores)]


def test_queries_and_keys_open_on_the_models_own_scores_in_the_order_of_the_text(gpt):
    attention = gpt.trace(HEADS_SENTENCES["decoder"]).maps["self"]
    figure = view("attention", tab="geometry")
    (panel,) = figure.panels
    assert (panel.query, panel.own_row, furthest_key(panel)) == ("·little", 9, "·Lily")
    scores = attention.keys[1, 2] @ attention.queries[1, 2, 9]
    np.testing.assert_allclose(panel.scores, [*scores[:10], np.nan, np.nan], rtol=1e-4)
    doubling = float(re.search(r"scores ([\d.]+) more", words_of(figure))[1])
    doublings = np.log2(panel.weights[4] / panel.weights[0])
    assert (panel.scores[4] - panel.scores[0]) / doublings == pytest.approx(doubling, abs=0.05)


@claim("attention", "The query of “it”")
def test_the_key_of_the_noun_lies_furthest_along_the_query_of_it(figure):
    assert (figure.panels[0].query, furthest_key(figure.panels[0])) == ("·it", "·dog")


@claim("attention", "Ask for the token before")
def test_the_key_before_lies_furthest_along_every_query(figure):
    panels = [frame.panels[0] for frame in figure.frames]
    assert [furthest_key(each) for each in panels[1:]] == [each.query for each in panels[:-1]]


def test_one_weight_writes_out_every_product_of_its_score():
    _, (_, *terms, total), steps = view("attention", tab="cell").tables
    _, query, key, products = np.array(terms).T
    assert len(terms) == 32
    np.testing.assert_allclose(query * key, products, rtol=1e-5)
    assert products.sum() == pytest.approx(total[-1]) == pytest.approx(steps[1][1], abs=1e-3)


@claim("attention", "“it” cannot see ahead")
def test_a_later_word_changes_no_weight_of_it(figure):
    it = int(figure.settings["token"])
    above, below = figure.panels[0].sentences
    assert above.tokens[it] == below.tokens[it] == "·it"
    assert above.tokens != below.tokens
    tired, sweet = (
        all_heads(view("attention", text=figure.settings[name])) for name in ("text", "other")
    )
    assert len(tired) == 16
    np.testing.assert_allclose(tired[:, it, : it + 1], sweet[:, it, : it + 1], atol=1e-5)


@claim("attention", "Let it see ahead")
def test_an_encoder_sees_the_last_word_and_still_prefers_the_dog(figure):
    it = int(figure.settings["token"])
    above, below = figure.panels[0].sentences
    assert above.tokens[it] == "·it"
    assert np.abs(above.weights[it] - below.weights[it]).max() > 0.005
    assert [each.tokens[each.weights[it].argmax()] for each in (above, below)] == ["·dog"] * 2


@claim("attention", "Break the copying")
def test_copying_needs_the_previous_token_head(figure):
    bars = figure.panels[2]
    assert bundled.known_head("tiny-gpt", "previous_token") == (0, 0)
    assert figure.panels[0].crossed == [0]
    assert bars.labels[0] == "·Lily"
    assert bars.values[0] < bars.outlines[0] / 5


@claim("attention", "Switch off the last layer")
def test_the_name_is_guessed_without_the_last_layer(figure):
    grid, _, bars = figure.panels
    assert grid.crossed == list(range(grid.values.size))[-4:]
    assert bars.labels[bars.values.argmax()] == "·Lily"
    assert bars.values.max() > 1 - bars.values.sum()  # No guess that is left out could beat it.


@claim("attention", "A hidden key")
def test_a_later_key_has_no_weight(figure):
    assert figure.tables[2][3] == ["Mask: + −∞", -np.inf]
    assert float(figure.tables[2][-1][1]) == 0


@claim("attention", "A near miss")
def test_a_score_near_the_best_earns_almost_nothing(figure):
    best = view("attention", tab="cell", token=figure.settings["token"])
    assert "the key of Tom" in figure.notice
    assert float(figure.tables[2][1][1]) > 0.8 * float(best.tables[2][1][1])
    assert float(figure.tables[2][-1][1]) < 0.01


@claim("attention", "Find the copying heads")
def test_induction_heads_come_after_the_first_layer(figure):
    scores = figure.panels[0].values
    assert scores[0].max() < 0.1
    assert scores[1:].max() > 0.65


@claim("attention", "Find the sinks")
def test_several_heads_rest_on_the_first_token(figure):
    assert (figure.panels[0].values > 0.5).sum() >= 3


@claim("attention", "See how it ends")
def test_the_habits_are_absent_before_training_and_clear_after(figure):
    assert int(figure.settings["step"]) == len(figure.frames) - 1
    assert all(grid.values.max() > 0.8 for grid in figure.panels[1:])
    assert all(grid.values.max() < 0.2 for grid in figure.frames[0].panels[1:])


@claim("attention", "Follow the previous-token head")
def test_weight_gathers_under_the_diagonal_in_training(figure):
    first, *_, last = (np.diagonal(frame.panels[0].values, -1) for frame in figure.frames)
    assert first.mean() < 0.3
    assert last.mean() > 0.8


@pytest.mark.parametrize("tab", ["heads", "geometry", "two", "off", "cell"])
@pytest.mark.parametrize("text", ["“Hello,” said Tom.", "Мама мыла раму"])
def test_characters_that_lie_across_tokens_are_drawn_whole(tab, text):
    figure = view("attention", tab=tab, text=text)
    assert not re.search(r"\(\d/\d\)", f"{figure.tables} {words_of(figure)}")


def test_a_character_is_written_once_and_the_page_says_what_stands_for_its_rest():
    figure = view("attention", text="Мама мыла раму")
    written = "".join(figure.panels[0].queries[1:])
    assert written.replace("⋯", "") == "Мама·мыла·раму"
    assert says(words_of(figure), "⋯", "thin box")
    assert "thin box" not in words_of(view("attention"))


def test_the_panel_holds_the_models_own_weights(gpt):
    attention = gpt.trace(HEADS_SENTENCES["decoder"]).maps["self"]
    figure = view("attention", layer=2, head=3)
    drawn = [row[1:] for row in figure.tables[0][1:]]
    np.testing.assert_array_equal(drawn, np.where(attention.mask, np.nan, attention.weights[2, 3]))


def test_a_long_text_is_read_through_a_window_that_slides():
    text = " one two three" * 100
    (slider,) = page_after("attention", text=text).layout.below[-1:]
    assert "tokens 1 to 255 of 300" in slider.param.label
    assert view("attention", text=text, start=2).panels[0].queries[:2] == ["<start>", "·three"]


def test_of_too_many_weights_only_the_heads_in_view_are_sent(monkeypatch):
    whole = view("attention").panels[0]
    monkeypatch.setattr("explorer.figures.heads.MOST_WEIGHTS", 100)
    part = view("attention", layer=3, head=1, overlay="2,99,13").panels[0]
    assert part.sent == [13, 2]
    np.testing.assert_array_equal(part.weights_of(2), whole.weights_of(2))
