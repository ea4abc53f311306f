import math

import numpy as np
import pytest
import torch

from explorer.attention import head_scores, masks
from explorer.attention.dot_product import attend

MASKS = {
    "causal": (masks.causal(4), "x... xx.. xxx. xxxx"),
    "bidirectional": (masks.bidirectional(4), "xxxx xxxx xxxx xxxx"),
    "padding": (masks.padding(4, 3), "xxx. xxx. xxx. xxx."),
    "prefix": (masks.prefix(4, 2), "xx.. xx.. xxx. xxxx"),
    "window": (masks.sliding_window(4, 2), "x... xx.. .xx. ..xx"),
}


def test_attention_worked_by_hand():
    query = torch.tensor([[2 * math.log(3), 0, 0, 0]])
    steps = attend(query, torch.eye(4)[:2], torch.tensor([[4.0], [8.0]]))
    assert steps.scaled[0].tolist() == pytest.approx([math.log(3), 0])  # Divided by √4.
    assert steps.weights[0].tolist() == pytest.approx([0.75, 0.25])
    assert steps.output.item() == pytest.approx(5)


@pytest.mark.parametrize("name", MASKS)
def test_each_mask_holds_zero_and_minus_infinity_in_its_pattern(name):
    mask, picture = MASKS[name]
    assert (
        " ".join("".join({0: "x", -np.inf: "."}[cell] for cell in row) for row in mask) == picture
    )


@pytest.mark.parametrize("name", MASKS)
def test_attention_matches_torch_and_hidden_keys_get_exactly_nothing(name):
    mask = torch.from_numpy(MASKS[name][0])
    q, k, v = torch.randn(3, 2, 5, 4, 8, generator=torch.Generator().manual_seed(0))
    steps = attend(q, k, v, mask)
    expected = torch.nn.functional.scaled_dot_product_attention(q, k, v, attn_mask=mask)
    torch.testing.assert_close(steps.output, expected)
    torch.testing.assert_close(steps.weights.sum(dim=-1), torch.ones(2, 5, 4))
    assert torch.equal(steps.weights == 0, mask.isinf().expand(2, 5, 4, 4))


def test_head_scores_pick_out_ideal_heads():
    period, length = 3, 7
    previous, copying, sink = np.eye(length, k=-1), np.eye(length, k=1 - period), np.zeros((7, 7))
    sink[:, 0] = 1
    weights = np.array([[previous, copying, sink]])
    assert head_scores.previous_token(weights).tolist() == [[1, 0, 0]]
    assert head_scores.induction(weights, period).tolist() == [[0, 1, 0]]
    assert head_scores.best_head(head_scores.habits(weights)["the first token"]) == (0, 2)
