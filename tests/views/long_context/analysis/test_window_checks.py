import pytest
import torch

from explorer import InputError, bundled
from explorer.views.long_context.analysis.window_checks import compare_windows, fused_difference

STORY = "Once upon a time, there was a little girl named Lily. She liked to play in the park."


@pytest.fixture(scope="module")
def ids(gpt):
    return gpt.frame(gpt.encode(STORY))


def test_a_window_as_long_as_the_text_hides_nothing(gpt, ids):
    losses = compare_windows(gpt, ids, window=len(ids))
    assert losses.everything == losses.window == losses.window_and_sink


def test_a_short_window_harms_and_a_sink_mends_some_of_it(gpt, ids):
    losses = compare_windows(gpt, ids, window=4)
    assert losses.everything < losses.window_and_sink < losses.window


def test_the_loss_is_torchs_cross_entropy(gpt, ids):
    log_p = gpt.log_probabilities(gpt.trace_ids(ids), slice(None))
    expected = torch.nn.functional.nll_loss(torch.tensor(log_p[:-1]), torch.tensor(ids[1:])).item()
    assert compare_windows(gpt, ids, window=4).everything == pytest.approx(expected, abs=1e-5)


def test_the_fused_kernel_is_another_computation_with_the_same_result(gpt, ids):
    assert 0 < fused_difference(gpt, ids) < 1e-5


def test_a_model_whose_mask_is_fixed_is_refused(ids):
    with pytest.raises(InputError, match="mask"):
        compare_windows(bundled.model("sliding-window"), ids, window=4)
