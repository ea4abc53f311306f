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


def rng():
    return np.random.default_rng(0)


def random_layer(objective, counts, seed=0):
    """A layer, its table, two hidden vectors, and an n-gram model's probabilities for each."""
    numbers = np.random.default_rng(seed)
    layer = output_layer(objective, counts, k=4, listed=2)
    table, hidden = numbers.normal(size=(layer.rows, 4)), numbers.normal(size=(2, 3))
    return layer, table, hidden, numbers.random((2, len(counts))) + 0.01


@given(
    st.sampled_from(list(OBJECTIVES)),
    st.lists(st.integers(1, 999), min_size=2, max_size=30),
    st.integers(0, 99),
)
def test_every_distribution_sums_to_one(objective, counts, seed):
    layer, table, hidden, counted = random_layer(objective, np.array(counts), seed)
    np.testing.assert_allclose(np.exp(layer.log_probabilities(table, hidden, counted)).sum(-1), 1)


@pytest.mark.parametrize("objective", ["full", "shortlist", "balanced", "huffman"])
def test_an_exact_loss_is_the_surprise_at_the_target(objective):
    layer, table, hidden, counted = random_layer(objective, COUNTS)
    expected = -layer.log_probabilities(table, hidden, counted)[[0, 1], [0, 1]].mean()
    assert layer.loss(table, hidden, np.array([0, 1]), rng()) == pytest.approx(expected)


def test_nce_follows_its_formula():
    layer, table, hidden, _ = random_layer("nce", COUNTS)
    scores = table[:, :-1] @ hidden[0] + table[:, -1]
    corrected = torch.tensor(scores - np.log(4 * COUNTS**0.75 / (COUNTS**0.75).sum()))
    expected = softplus(-corrected[3]) + softplus(corrected[layer.draw(rng())]).sum()
    assert layer.loss(table, hidden[:1], np.array([3]), rng()) == pytest.approx(expected.item())


@pytest.mark.parametrize("objective", OBJECTIVES)
def test_the_touched_rows_are_those_that_get_a_gradient(objective):
    layer, table, hidden, _ = random_layer(objective, COUNTS)
    table = torch.tensor(table, requires_grad=True)
    layer.loss(table, torch.tensor(hidden[:1]), np.array([4]), rng()).backward()
    moved = table.grad.to_dense().abs().sum(dim=1).nonzero().flatten().tolist()
    assert moved == sorted(set(layer.touched(4, rng())))


@pytest.mark.parametrize("objective", OBJECTIVES)
def test_all_but_negative_sampling_learn_the_true_probabilities(objective):
    layer, noise = output_layer(objective, COUNTS, k=30, listed=3), rng()
    table = torch.tensor(layer.first_table(d_hidden=1), requires_grad=True)
    true = np.array([2, 3, 5, 10, 20, 40])
    optimizer = torch.optim.SGD([table], 0.4)
    for step in range(500):
        optimizer.param_groups[0]["lr"] = 0.4 * (1 - step / 500)
        optimizer.zero_grad()
        layer.loss(table, torch.zeros(80, 1), np.repeat(range(6), true), noise).backward()
        optimizer.step()
    learned = np.exp(layer.log_probabilities(table.detach().numpy(), np.zeros((1, 1)), true[None]))
    assert (np.abs(learned - true / 80).max() < 0.04) == (objective != "negative")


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
