import numpy as np
import pytest

from explorer import bundled
from explorer.models.transformer import transformer
from explorer.models.weights import Weights
from explorer.operations import softmax
from explorer.views.transformer.analysis.layer_predictions import predict_by_layer


@pytest.mark.parametrize("name", bundled.transformers())
def test_the_last_stage_is_the_models_own_prediction(name):
    model = bundled.model(name)
    trace = model.trace("I have a black cat.")
    result = predict_by_layer(model, trace, position=2)
    tokens, shares = zip(*(each.guesses[0] for each in model.predict(trace)), strict=True)
    assert result.best_tokens[-1] == list(tokens)
    assert result.best_probabilities[-1] == pytest.approx(shares, abs=1e-5)
    assert result.answer == result.guesses[-1][0][0] == tokens[2]


def test_an_early_stage_equals_a_network_with_its_later_layers_left_out(gpt):
    trace = gpt.trace("The little dog was happy and wagged his")
    result = predict_by_layer(gpt, trace, position=8)
    shorter = Weights(**vars(gpt.weights) | {"blocks": gpt.weights.blocks[:3]})
    early = transformer(shorter, gpt.config, np.array(trace.token_ids), trace.maps["self"].mask)
    expected = softmax(gpt.logits(early.output[8]))[gpt.encode(" tail")[0]]
    assert result.answer == " tail"
    assert result.answer_probabilities[3] == pytest.approx(expected, rel=1e-3)
