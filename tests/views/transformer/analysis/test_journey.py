import numpy as np
import pytest

from explorer import InputError, bundled
from explorer.models.changes import Changes
from explorer.views.transformer.analysis.journey import best_guesses, compare_guesses, follow_tokens


@pytest.mark.parametrize("name", bundled.transformers())
def test_the_parts_add_up_to_the_residual_stream(name):
    model = bundled.model(name)
    ids = model.frame(model.encode("I have a black cat."))
    journey, trace = follow_tokens(model, ids), model.trace_ids(ids)
    total = journey.words + journey.positions
    for layer, stream in enumerate(trace.residual[1:]):
        total = total + sum(part.output for part in journey.parts_of(layer))
        np.testing.assert_allclose(total, stream, atol=1e-3)
    assert (journey.parts[1].kind == "cross") == (name == "translator")


def test_the_journey_follows_a_cut_residual(gpt):
    ids, changes = gpt.trace("The cat sat").token_ids, Changes(residual_off=1)
    journey = follow_tokens(gpt, ids, changes)
    last = gpt.trace_ids(ids, changes=changes).residual[-1]
    np.testing.assert_allclose(journey.streams[-1], last, atol=1e-3)
    assert [part.has_residual for part in journey.parts[::2]] == [True, False, True, True]


def test_the_shares_are_the_lengths_of_vectors_that_add_up_to_attentions_output(gpt):
    trace = gpt.trace("The cat sat on the")
    part = follow_tokens(gpt, trace.token_ids).parts_of(2)[0]
    attention = trace.maps["self"]
    slices = np.split(gpt.weights.blocks[2].attention.to_output.weight, 4, axis=1)
    brought = [
        sum(
            attention.weights[2, head, 3, key] * slices[head] @ attention.values[2, head, key]
            for head in range(4)
        )
        for key in range(len(trace.tokens))
    ]
    lengths = np.linalg.norm(brought, axis=1)
    np.testing.assert_allclose(sum(brought), part.output[3], atol=1e-3)
    np.testing.assert_allclose(part.shares[3], lengths / lengths.sum(), atol=1e-5)
    assert not np.triu(part.shares, 1).any()


def test_the_guesses_are_the_models_own_and_keep_the_token_that_is_asked_for(gpt):
    usual = gpt.trace("The little dog was happy and wagged his")
    cut = gpt.trace_ids(usual.token_ids, changes=Changes(residual_off=0))
    tail = int(np.argmax(gpt.log_probabilities(usual, -1)))
    guesses = compare_guesses(gpt, cut.residual[-1, -1], usual.residual[-1, -1], (), including=tail)
    favourite = gpt.predict(usual)[-1].guesses[0]
    at = guesses.tokens.index(" tail")
    assert (guesses.other_best, guesses.others[at]) == pytest.approx(favourite, abs=1e-4)
    assert guesses.tokens[:4] == [token for token, _ in gpt.predict(cut)[-1].guesses[:4]]
    assert best_guesses(gpt, usual, usual.residual[-1])[-1] == pytest.approx(favourite, abs=1e-4)


def test_a_model_without_a_stream_is_refused():
    with pytest.raises(InputError, match="bundled transformers"):
        follow_tokens(bundled.model("bahdanau"), [1, 2])
