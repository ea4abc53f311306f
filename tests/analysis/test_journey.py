import numpy as np
import pytest

from explorer import InputError, bundled
from explorer.analysis.journey import final_guesses, follow_token
from explorer.models.changes import Changes


@pytest.mark.parametrize("name", bundled.transformers())
def test_the_parts_add_up_to_the_residual_stream(name):
    model = bundled.model(name)
    ids = model.frame(model.encode("I have a black cat."))
    journey, trace = follow_token(model, ids, 3), model.trace_ids(ids)
    total = journey.word + journey.position
    for parts, stream in zip(journey.layers, trace.residual[1:, 3], strict=True):
        total = total + sum(part.output for part in parts.values())
        np.testing.assert_allclose(total, stream, atol=1e-3)
    assert ("cross" in journey.layers[0]) == (name == "translator")


def test_the_journey_follows_a_cut_residual(gpt):
    ids, changes = gpt.trace("The cat sat").token_ids, Changes(residual_off=1)
    layers = follow_token(gpt, ids, 2, changes).layers
    last = layers[-1]["mlp"].after
    np.testing.assert_allclose(last, gpt.trace_ids(ids, changes=changes).residual[-1, 2], atol=1e-3)
    assert [layer["attention"].has_residual for layer in layers] == [True, False, True, True]


def test_the_final_guesses_open_with_the_unchanged_favourite(gpt):
    usual = gpt.trace("The little dog was happy and wagged his")
    cut = gpt.trace_ids(usual.token_ids, changes=Changes(residual_off=0))
    guesses = final_guesses(gpt, cut.residual[-1, -1], usual.residual[-1, -1])
    assert (guesses.tokens[0], guesses.unchanged[0]) == pytest.approx(
        gpt.predict(usual)[-1].guesses[0], abs=1e-4
    )
    assert guesses.tokens[1:] == [token for token, _ in gpt.predict(cut)[-1].guesses]


def test_a_model_without_a_stream_is_refused():
    with pytest.raises(InputError, match="bundled transformers"):
        follow_token(bundled.model("bahdanau"), [1, 2], 0)
