"""The encoder and the translators, and the instruments that look inside any model."""

import numpy as np
import pytest

import explorer
from explorer import InputError, bundled
from explorer.attention import head_scores
from explorer.models import probes
from explorer.models.sampling import Sampling
from explorer.models.weights import by_name


def test_the_encoder_fills_a_blank_from_both_sides_and_reads_pairs():
    model = explorer.load_model("tiny-bert")
    trace = model.trace("The dog wagged its ___ and ran.", second="It was happy.")
    assert model.predict(trace)[probes.asking_position(model, trace)].guesses[0][0] == " tail"
    assert "<sep>" in trace.tokens
    assert np.triu(trace.maps["self"].weights, 1).max() > 0.5
    with pytest.raises(InputError, match="does not continue"):
        model.generate("The dog")


@pytest.mark.parametrize("name", ["translator", "bahdanau", "bahdanau-no-attention"])
def test_each_translator_puts_the_adjective_after_the_noun(name):
    model = explorer.load_model(name)
    assert (
        model.translate("I have a black cat. She bought a red car.")
        == "J'ai un chat noir. Elle a acheté une voiture rouge."
    )
    with pytest.raises(InputError, match="Split it"):
        model.translate("cat " * 200)


def test_bahdanaus_first_step_equals_the_formula_in_numpy():
    model = explorer.load_model("bahdanau")
    cross = model.trace("I like cheese.").maps["cross"]
    w = by_name(model.weights)
    h = cross.values[0, 0]
    ends = np.concatenate([h[-1, :128], h[0, 128:]])
    state = np.tanh(w["to_first_state.weight"] @ ends + w["to_first_state.bias"])
    keys = h @ w["attention.to_keys.weight"].T + w["attention.to_keys.bias"]
    scores = np.tanh(w["attention.to_query.weight"] @ state + keys) @ w["attention.v"]
    np.testing.assert_allclose(
        cross.weights[0, 0, 0], np.exp(scores) / np.exp(scores).sum(), atol=1e-5
    )


def test_the_head_finder_agrees_with_the_card(gpt):
    scores = probes.profile(gpt)
    assert head_scores.best_head(scores["previous"]) == bundled.known_head(
        "tiny-gpt", "previous_token"
    )
    assert head_scores.best_head(scores["induction"]) == bundled.known_head("tiny-gpt", "induction")


def test_switching_a_head_off_equals_zeroing_its_output_weights(gpt):
    ids, altered = gpt.trace("Tom saw Lily. Tom saw").token_ids, explorer.load_model("tiny-gpt")
    altered.weights.blocks[1].attention.to_output.weight[:, 64:96] = 0
    expected = probes.prediction_without(altered, ids, -1, [])
    np.testing.assert_allclose(probes.prediction_without(gpt, ids, -1, [(1, 2)]), expected)


@pytest.mark.parametrize(
    ("sampling", "expected"),
    [
        (Sampling(1, 3), [0.5, 0.3, 0.2]),
        (Sampling(1, 2), [0.625, 0.375]),
        (Sampling(1, 3, 0.6), [0.625, 0.375]),
        (Sampling(0.5, 3), [25 / 38, 9 / 38, 4 / 38]),
        (Sampling(0, 3), [1]),
    ],
)
def test_temperature_top_k_and_top_p(sampling, expected):
    ids, chances = sampling.chances(np.log([0.3, 0.5, 0.2]))
    assert (ids[0], chances.tolist()) == (1, pytest.approx(expected))


def test_a_misspelt_ability_is_refused_and_not_claimed(gpt):
    assert gpt.can("predictions")
    with pytest.raises(InputError, match="predictions"):
        gpt.can("prediction")
