import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from torch.nn.functional import softplus

import explorer
from explorer import InputError
from explorer.models import sampled_gradients
from explorer.models.output_layers import OBJECTIVES, output_layer

COUNTS = np.array([40, 20, 10, 5, 3, 2])


def random_layer(objective, counts, seed=0):
    torch.manual_seed(seed)
    layer = output_layer(objective, counts, 3, k=4, listed=2)
    layer.table.weight.data.normal_()
    return layer, torch.randn(2, 3), lambda: torch.rand(2, len(counts)) + 0.01


@given(
    st.sampled_from(list(OBJECTIVES)),
    st.lists(st.integers(1, 999), min_size=2, max_size=30),
    st.integers(0, 99),
)
def test_every_distribution_sums_to_one(objective, counts, seed):
    layer, hidden, counted = random_layer(objective, np.array(counts), seed)
    torch.testing.assert_close(
        layer.log_probabilities(hidden, counted).exp().sum(dim=-1), torch.ones(2)
    )


@pytest.mark.parametrize("objective", ["full", "shortlist", "balanced", "huffman"])
def test_an_exact_loss_is_the_surprise_at_the_target(objective):
    (layer, hidden, counted), targets = random_layer(objective, COUNTS), torch.tensor([0, 1])
    expected = -layer.log_probabilities(hidden, counted)[[0, 1], targets].mean()
    torch.testing.assert_close(layer.loss(hidden, targets, None), expected)


def test_nce_follows_its_formula():
    layer, hidden, _ = random_layer("nce", COUNTS)
    noise = layer.draw(torch.Generator().manual_seed(0))
    corrected = (
        layer.scores(hidden)[0] - torch.tensor(4 * COUNTS**0.75 / (COUNTS**0.75).sum()).log()
    )
    expected = softplus(-corrected[3]) + softplus(corrected[noise]).sum()
    loss = layer.loss(hidden[:1], torch.tensor([3]), torch.Generator().manual_seed(0))
    assert loss.item() == pytest.approx(expected.item(), rel=1e-5)


@pytest.mark.parametrize("objective", OBJECTIVES)
def test_the_touched_rows_are_those_that_get_a_gradient(objective):
    layer, hidden, _ = random_layer(objective, COUNTS)
    layer.loss(hidden[:1], torch.tensor([4]), torch.Generator().manual_seed(0)).backward()
    moved = layer.table.weight.grad.to_dense().abs().sum(dim=1).nonzero().flatten().tolist()
    assert moved == sorted(set(layer.touched(4, torch.Generator().manual_seed(0))))


@pytest.mark.parametrize("objective", OBJECTIVES)
def test_all_but_negative_sampling_learn_the_true_probabilities(objective):
    layer, generator = (
        output_layer(objective, COUNTS, 1, k=30, listed=3),
        torch.Generator().manual_seed(0),
    )
    true, hidden = torch.tensor([2, 3, 5, 10, 20, 40]), torch.zeros(80, 1)
    optimizer = torch.optim.SGD(layer.parameters(), 0.4)
    for step in range(300):
        optimizer.param_groups[0]["lr"] = 0.4 * (1 - step / 300)
        optimizer.zero_grad()
        layer.loss(hidden, torch.repeat_interleave(true), generator).backward()
        optimizer.step()
    learned = layer.log_probabilities(hidden[:1], lambda: true[None].float()).exp()[0]
    assert bool((learned - true / 80).abs().max() < 0.04) == (objective != "negative")


def test_only_self_normalised_weights_are_biased():
    p, q = np.array([0.7, 0.2, 0.1]), np.full(3, 1 / 3)
    one = sampled_gradients.measure(p, q, 1, trials=20_000)  # One draw always gets all the weight.
    assert (one.bias, one.variance) == pytest.approx((np.linalg.norm(p - q), 2 / 3), abs=0.01)
    exact = sampled_gradients.measure(p, q, 1, normalise=False, trials=20_000)
    assert (exact.bias, exact.variance) == pytest.approx((0, 2 * (p**2).sum()), abs=0.03)


@pytest.mark.parametrize("name", ["ngram", "feedforward"])
def test_the_shipped_word_models_predict_and_write(name):
    model = explorer.load_model(name)
    assert model.generate("Once upon a", 1, temperature=0) == " time"
    assert model.generate("Zorbo ran", 30, seed=1) == model.generate("Zorbo ran", 30, seed=1) != ""
    with pytest.raises(InputError, match="no attention"):
        model.trace("Once upon a")


def test_the_pruned_trigrams_still_sum_to_one():
    ngrams = explorer.load_model("ngram").ngrams
    for context in (["a", "little"], ["<s>", "<s>"], ["tail", "tail"]):
        assert ngrams.distribution(context).sum() == pytest.approx(1)
