import math

import pytest
import torch

from explorer.views.self_attention.analysis.softmax_steps import work_out_softmax


def test_a_lead_of_log_three_wins_three_times_the_share():
    assert work_out_softmax([math.log(3), 0]).shares == pytest.approx([0.75, 0.25])


@pytest.mark.parametrize("divisor", [0.5, 1, 8])
def test_the_shares_are_those_of_torch(divisor):
    scores = [5, -5, 0.5, -math.inf]
    expected = (torch.tensor(scores) / divisor).softmax(dim=0).tolist()
    assert work_out_softmax(scores, divisor).shares == pytest.approx(expected, abs=1e-6)
