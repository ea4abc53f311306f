import numpy as np
import pytest

from explorer.views.self_attention.ladder import SATURATED
from tests.views.harness import claim, says, view

CAT = "The cat sat on the mat and slept."
WORDS = ["the", "the", "cat", "dog", "sat", "ran", "on", "and", "happy", "Lily", "saw", "."]


def by_hand(figure):
    """The columns of the figure's table, by name. The rows are A, B, C, the query, the output."""
    return {name: cells for name, *cells in zip(*figure.tables[0], strict=True)}


def points(table, kind):
    return np.array([table[f"{kind} x"], table[f"{kind} y"]], dtype=object).T


@claim("self-attention", "Copy one value")
def test_a_long_query_copies_one_value(figure):
    table = by_hand(figure)
    a, _, _, _, output = points(table, "value")
    assert table["weight"][0] > 0.99
    assert list(output) == pytest.approx(list(a), abs=0.01)
    assert "over 99% to A" in figure.notice


@claim("self-attention", "Average two")
def test_a_query_between_two_keys_averages_their_values(figure):
    table = by_hand(figure)
    a, b, _, _, output = points(table, "value")
    assert table["weight"][:3] == pytest.approx([0.5, 0.5, 0], abs=1e-4)
    assert list(output) == pytest.approx(list((a + b) / 2), abs=1e-3)
    assert "50% to A, 50% to B" in figure.notice


@claim("self-attention", "Lengthen a key")
def test_a_longer_key_beats_one_that_points_the_right_way(figure):
    table = by_hand(figure)
    lengths = np.hypot(table["key x"][:3], table["key y"][:3])
    assert np.argmax(table["weight"][:3]) == 1
    assert np.argmax(table["query · key"][:3] / lengths) == 0


def test_the_hand_view_opens_on_the_weights_that_paper_gives():
    figure = view("self-attention", view="hand")
    assert says(figure.notice, "65%", "A", "32%", "B", "3%", "C", "(2.20, 1.86)")
    assert figure.maths[0].source.endswith("= 0.652")


# The softmax.


def shares(figure):
    return np.array([row[-1] for row in figure.tables[0][1:]])


@claim("self-attention", "Add 2 to every score")
def test_only_the_differences_between_scores_matter(figure):
    usual = view("self-attention", view="softmax")
    assert shares(figure) == pytest.approx(shares(usual))
    powers = [each.frames[0].panels[0].worked.powers for each in (figure, usual)]
    assert np.divide(*powers) == pytest.approx([np.exp(2)] * 5)


@claim("self-attention", "Divide by 8")
def test_dividing_the_scores_evens_the_shares(figure):
    usual = shares(view("self-attention", view="softmax"))
    assert list(shares(figure).argsort()) == list(usual.argsort())
    assert abs(shares(figure) - 0.2).max() < 0.06


@claim("self-attention", "Mask a word")
def test_a_masked_word_gets_no_share(figure):
    usual = shares(view("self-attention", view="softmax"))
    assert shares(figure)[-1] == 0
    assert shares(figure)[:-1] == pytest.approx(usual[:-1] / usual[:-1].sum())


def test_equal_scores_are_not_said_to_have_a_leader():
    notice = view("self-attention", view="softmax", scores="1,1,1,1,1").notice
    assert says(notice, "same score", "20%")


# The ladder.


@claim("self-attention", "See what scaling does")
def test_scaling_visibly_changes_the_ladders_own_example(figure):
    (rung,) = figure.frames[3].panels
    assert rung.outlines.max() > 0.9
    assert rung.weights.max() < 0.5


@claim("self-attention", "Four heads, four places")
def test_the_ladders_heads_look_at_different_tokens(figure):
    (rung,) = figure.frames[4].panels
    assert rung.tokens[rung.token].endswith("sat")
    assert len(set(rung.weights.argmax(axis=1))) == 4


def test_a_token_that_looks_at_itself_is_not_said_to_find_something_else():
    notice = view("self-attention", view="ladder", text=CAT, layer=1, head=1, step=2).notice
    assert says(notice, "though", "itself")
    assert ": here" not in notice


def test_a_head_that_stays_saturated_is_not_said_to_be_saved_by_scaling():
    notice = view("self-attention", view="ladder", text=CAT, layer=0, head=2, step=3).notice
    assert "from over 99% to 98%" in notice
    assert notice.endswith("37%.")
    assert "stays nearly saturated; head 0" in notice


def test_the_ladders_sentences_follow_its_bars():
    rng = np.random.default_rng(0)
    met = set()
    for _ in range(120):
        words = rng.choice(WORDS, rng.integers(1, 11))
        token = rng.integers(len(words) + 1)
        place = {"layer": rng.integers(4), "head": rng.integers(4), "token": token}
        frames = view("self-attention", view="ladder", text=" ".join(words), **place).frames
        unscaled, scaled = (frame.panels[0] for frame in frames[2:4])
        tokens, favourite = unscaled.tokens, unscaled.weights.argmax()
        before, after = (rung.weights.max() for rung in (unscaled, scaled))
        conditions = {
            "most at itself": favourite == token,
            "most at another": favourite != token and tokens[favourite] == tokens[token],
            ": here": tokens[favourite] != tokens[token],
            "sink": favourite == 0 != token,
            "lie so far apart": before >= SATURATED,
            "was not saturated": before < SATURATED,
            "undoes the saturation": after < SATURATED <= before,
            "stays nearly saturated": after >= SATURATED,
        }
        said = frames[2].notice.text + frames[3].notice.text
        assert {phrase: phrase in said for phrase in conditions} == conditions, (words, place)
        assert frames[1].panels[0].weights.argmax() == token  # "Most like itself".
        met |= {phrase for phrase in conditions if conditions[phrase]}
    assert met == set(conditions)


def test_a_lead_is_given_after_the_division_too():
    notice = view("self-attention", view="softmax", mask=1, divisor=0.5).notice
    assert says(notice, "2", "4", "54.6")  # e⁴ is 54.6.
