import numpy as np

from explorer import bundled
from explorer.views.attention.experiments import HEADS_SENTENCES
from tests.views.harness import claim, page_after, view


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


@claim("attention", "“it” cannot see ahead")
def test_a_later_word_changes_no_weight_of_it(figure):
    it = int(figure.settings["token"])
    assert figure.panels[0].queries[it] == "·it"
    other = view("attention", text=figure.settings["text"].replace("tired", "wide"))
    assert other.panels[0].queries != figure.panels[0].queries
    tired, wide = all_heads(figure), all_heads(other)
    assert len(tired) == 16
    np.testing.assert_allclose(tired[:, it, : it + 1], wide[:, it, : it + 1], atol=1e-5)


@claim("attention", "Break the copying")
def test_copying_needs_the_previous_token_head(figure):
    bars = figure.panels[2]
    assert bundled.known_head("tiny-gpt", "previous_token") == (0, 0)
    assert figure.panels[0].crossed == [0]
    assert bars.labels[0] == "·Lily"
    assert bars.values[0] < bars.outlines[0] / 5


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
