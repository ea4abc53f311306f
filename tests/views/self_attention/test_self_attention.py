import numpy as np
import pytest
import torch

from explorer import InputError
from explorer.views.self_attention.analysis.score_spread import WIDTHS, score_at_random
from explorer.views.self_attention.ladder import SATURATED
from tests.views.harness import claim, says, view

CAT = "The cat sat on the mat and slept."
WORDS = ["the", "the", "cat", "dog", "sat", "ran", "on", "and", "happy", "Lily", "saw", "."]


# The softmax.


def shares(figure):
    return np.array([row[-1] for row in figure.tables[0][1:]])


@claim("self-attention", "Add 2 to every score")
def test_only_the_differences_between_scores_matter(figure):
    usual = view("self-attention", view="softmax")
    assert shares(figure) == pytest.approx(shares(usual))
    powers = [each.frames[0].panels[0].worked.powers for each in (figure, usual)]
    assert np.divide(*powers) == pytest.approx([np.exp(2)] * 5)


@claim("self-attention", "Heat it to 8")
def test_dividing_the_scores_evens_the_shares(figure):
    usual = shares(view("self-attention", view="softmax"))
    assert list(shares(figure).argsort()) == list(usual.argsort())
    assert abs(shares(figure) - 0.2).max() < 0.06


@claim("self-attention", "Cool it to 0.2")
def test_a_low_temperature_gives_nearly_all_to_the_leader(figure):
    usual = shares(view("self-attention", view="softmax"))
    assert list(shares(figure).argsort()) == list(usual.argsort())
    assert shares(figure).max() > 0.99


@pytest.mark.parametrize(
    ("typed", "scores"),
    [
        ("112,96", [112, 96]),
        ("[1/2, −1, 1000]", [0.5, -1, 1000]),
        ("-900 -901", [-900, -901]),
        ("1 2 3 4 5 6 7 8 9 10 11 12", range(1, 13)),
    ],
)
@pytest.mark.parametrize("heat", [{"divisor": 8}, {"temperature": 0.1}])
def test_any_scores_at_any_temperature_give_torchs_shares(typed, scores, heat):
    expected = (torch.tensor(list(scores)).double() / sum(heat.values())).softmax(0)
    figure = view("self-attention", view="softmax", scores=typed, **heat)
    assert shares(figure) == pytest.approx(expected.numpy())


@pytest.mark.parametrize("typed", ["1", "1," * 12 + "1", "1,two", "1,1e9", ""])
def test_scores_that_cannot_be_used_are_refused(typed):
    with pytest.raises(InputError):
        view("self-attention", view="softmax", scores=typed)


def test_masking_one_of_two_scores_leaves_all_to_the_other():
    assert list(shares(view("self-attention", view="softmax", scores="0,3", mask=1))) == [1, 0]


@claim("self-attention", "Mask a word")
def test_a_masked_word_gets_no_share(figure):
    usual = shares(view("self-attention", view="softmax"))
    assert shares(figure)[-1] == 0
    assert shares(figure)[:-1] == pytest.approx(usual[:-1] / usual[:-1].sum())


def test_equal_scores_are_not_said_to_have_a_leader():
    notice = view("self-attention", view="softmax", scores="1,1,1,1,1").notice
    assert says(notice, "same score", "20%")


# Why divide by √d.


@claim("self-attention", "Make them wide")
def test_wide_scores_saturate_the_softmax_unless_they_are_scaled(figure):
    results = [score_at_random(width, seed=0) for width in WIDTHS]
    assert figure.frame.label == "d = 1,024"
    assert results[-1].unscaled.largest > 0.9
    assert max(each.scaled.largest for each in results) < 0.5
    assert results[-1].unscaled.slope < results[-1].scaled.slope / 10


def test_the_scores_spread_by_the_root_of_the_width():
    figure = view("self-attention", view="scale", seed=3)
    spreads = np.array([spread for *_, spread in figure.tables[0][1:]]).reshape(2, -1)
    assert spreads == pytest.approx(np.array([np.sqrt(WIDTHS), np.ones(len(WIDTHS))]), rel=0.15)
    for table in figure.tables[1:]:
        scores = torch.tensor([float(label.replace("−", "-")) for label, _ in table[1:]])
        assert [share for _, share in table[1:]] == pytest.approx(scores.softmax(0), abs=0.03)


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
