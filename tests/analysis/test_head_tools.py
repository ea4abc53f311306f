"""The analyses behind the attention page."""

from dataclasses import replace

import numpy as np
import pytest

from explorer import bundled
from explorer.analysis.head_finder import rank_heads
from explorer.analysis.head_readings import most_telling_query, read_heads
from explorer.analysis.one_weight import work_out_weight
from explorer.attention.head_scores import KINDS
from explorer.views.attention.analysis.head_switching import (
    compare_guesses,
    find_contrast,
    largest_weights,
    measure_effects,
)
from explorer.views.attention.analysis.two_sentences import compare_openings
from explorer.views.why.analysis.head_links import most_linked_key

TEXT = "Zorbo saw little Lily. He waved to little"


@pytest.fixture(scope="module")
def trace(gpt):
    return gpt.trace(TEXT)


@pytest.fixture(scope="module")
def attention(trace):
    return trace.maps["self"]


@pytest.mark.parametrize("combine", ["heads", "mean", "rollout"])
def test_a_reading_has_whole_words_and_rows_that_sum_to_one(gpt, attention, combine):
    reading = read_heads(attention, gpt.specials, combine=combine, merge=True, hide=True)
    assert reading.queries[:2] == ["Zorbo", " saw"]
    assert reading.is_self_attention
    np.testing.assert_allclose(reading.weights.sum(axis=-1), 1, atol=1e-5)
    np.testing.assert_array_equal(np.isfinite(reading.mask), np.tri(len(reading.queries)))


def test_across_two_texts_the_mean_stands_in_for_rollout():
    translator = bundled.model("translator")
    cross = translator.trace("I have a cat.").maps["cross"]
    reading = read_heads(cross, translator.specials, combine="rollout")
    assert reading.combine == "mean"
    np.testing.assert_allclose(reading.weights[:, 0], cross.weights.mean(axis=1))


def test_the_induction_head_has_most_to_say_at_the_repeated_word(attention):
    query = most_telling_query(attention, bundled.known_head("tiny-gpt", "induction"))
    assert query == len(attention.query_tokens) - 1


def test_a_worked_weight_adds_up_to_the_models_own(attention):
    worked = [work_out_weight(attention, (1, 2), 8, key) for key in range(10)]
    for each in worked:
        assert each.score == pytest.approx(each.query @ each.key, abs=1e-3)
        assert each.power / each.total == pytest.approx(each.weight, abs=1e-5)
    assert (worked[9].masked, worked[9].weight) == (-np.inf, 0)
    mixed = sum(each.weight * each.value for each in worked)
    np.testing.assert_allclose(mixed, worked[0].output, atol=1e-4)


def test_heads_are_ranked_with_ties_in_their_own_order():
    profile = {kind: np.zeros((2, 2)) for kind in KINDS}
    profile["previous"] = np.array([[0.1, 0.398], [0.9, 0.1]])
    ranking = rank_heads(profile, "previous")
    assert [(each.layer, each.head) for each in ranking.heads] == [(1, 0), (0, 1), (0, 0), (1, 1)]
    assert [each.label for each in ranking.heads[1:3]] == ["previous token", "mixed"]
    assert ranking.passing == 2


def test_a_heads_measured_effect_is_what_moves_when_it_alone_is_off(gpt, trace):
    ids, last = trace.token_ids, len(trace.tokens) - 1
    effects = measure_effects(gpt, ids, last, shape=(4, 4), layers=[1])
    assert np.isnan(effects).all(axis=1).tolist() == [True, False, True, True]
    guesses = compare_guesses(gpt, ids, trace, last, [(1, 2)])
    assert guesses.moved == pytest.approx(effects[1, 2], abs=1e-5)
    assert guesses.moved >= np.abs(guesses.after - guesses.before).max()
    assert compare_guesses(gpt, ids, trace, last, []).moved == 0
    assert largest_weights(trace, last)[1, 2] == trace.maps["self"].weights[1, 2, last, 1:].max()


def test_a_contrast_is_found_among_the_measured_heads_only():
    weights = np.array([[1.0, 0.0], [0.9, 0.2]])
    effects = np.array([[np.nan, np.nan], [0.1, 0.6]])
    contrast = find_contrast(weights, effects)
    assert (contrast.idle, contrast.busy) == ((1, 0), (1, 1))


@pytest.mark.parametrize(("name", "has_changed"), [("tiny-gpt", False), ("tiny-bert", True)])
def test_an_ending_changes_the_opening_rows_of_an_encoder_only(name, has_changed):
    model = bundled.model(name)
    first, second = (model.trace(f"I saw a {end}").maps["self"] for end in ("cat", "big red dog"))
    opening = compare_openings(first, second, (2, 0))
    assert (opening.length, opening.has_changed) == (4, has_changed)


@pytest.mark.parametrize("effects", [[0.0, 0.01], [0.6, 0.1]], ids=["tiny", "in step"])
def test_there_is_no_contrast_unless_less_weight_has_clearly_more_effect(effects):
    assert find_contrast(np.array([[0.9, 0.2]]), np.array([effects])) is None


def test_a_link_does_not_open_on_the_sink_where_that_is_a_word(gpt):
    attention = gpt.trace("Tom met Mia and").maps["self"]
    words = ["Once", *attention.key_tokens[1:]]  # As in GPT-2, which has no start token.
    weights = np.broadcast_to([0.8, 0.05, 0.1, 0.03, 0.02], attention.weights.shape)
    without_start = replace(attention, weights=weights, query_tokens=words, key_tokens=words)
    assert most_linked_key(without_start, query=4, specials=set()) == 2
