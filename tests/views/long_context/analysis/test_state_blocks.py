import numpy as np
import pytest

from explorer import InputError, bundled
from explorer.views.long_context.analysis.state_blocks import step_through, tamper


@pytest.fixture(scope="module")
def model():
    return bundled.model("block-recurrent")


@pytest.fixture(scope="module")
def ids(model):
    return model.frame(model.encode(bundled.sample("topics").documents[0])[:200])


@pytest.fixture(scope="module")
def blocks(model, ids):
    return step_through(model, ids)


def test_each_direction_sums_to_one_along_its_own_axis(blocks):
    assert blocks.reading.shape == blocks.writing.shape == (4, 4, 32, 64)
    np.testing.assert_allclose(blocks.reading.sum(axis=2), 1, atol=1e-5)
    np.testing.assert_allclose(blocks.writing.sum(axis=3), 1, atol=1e-5)


def test_a_fixed_gate_keeps_the_same_share_in_every_block(model, blocks):
    gate = 1 / (1 + np.exp(-model.weights.blocks[2].cell.update.gate.bias))
    np.testing.assert_allclose(blocks.kept, np.tile(gate, (4, 1)), atol=1e-5)


def test_the_weights_and_losses_are_those_of_a_plain_trace(model, ids, blocks):
    trace = model.trace_ids(ids)
    second_block = trace.maps["state"].weights[0, :, 64:128]
    np.testing.assert_allclose(blocks.reading[1], second_block.swapaxes(1, 2), atol=1e-5)
    losses = [each.loss for each in model.predict(trace, k=1)[:-1]]
    np.testing.assert_allclose(blocks.losses, losses, atol=1e-3)


@pytest.mark.parametrize(("how", "first_changed"), [("wipe", 1), ("freeze", 2)])
def test_a_wipe_acts_at_once_and_a_freeze_from_the_next_block(
    model, ids, blocks, how, first_changed
):
    result = tamper(model, ids, blocks.losses, how, block=1)
    assert result.first_changed == first_changed
    assert np.abs(result.extra[: 64 * first_changed]).max() < 1e-4
    assert np.abs(result.extra[result.span(first_changed)]).max() > 0.01
    assert result.extra_by_block @ [64, 64, 64, 8] == pytest.approx(result.extra.sum(), abs=1e-3)


@pytest.mark.parametrize("name", ["tiny-gpt", "recall-window"])
def test_a_model_with_no_state_is_refused(name):
    with pytest.raises(InputError, match="no recurrent state"):
        step_through(bundled.model(name), [1, 2])


def test_an_unknown_way_of_tampering_is_refused(model, ids, blocks):
    with pytest.raises(InputError, match="wipe or freeze"):
        tamper(model, ids, blocks.losses, "shake", block=1)
