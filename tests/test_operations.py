"""Each formula in NumPy, against the kernel that torch has for it."""

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from explorer import operations
from explorer.attention import masks
from explorer.models.weights import Weights, map_weights

ON_ONE_ARRAY = ["softmax", "log_softmax", "sigmoid", "log_sigmoid", "gelu", "unit_rows"]


@pytest.mark.parametrize("name", ON_ONE_ARRAY)
@given(seed=st.integers(0, 99), size=st.sampled_from([1e-3, 1, 5, 1e4]))
def test_a_function_of_one_array_agrees_with_torch_and_keeps_its_precision(name, seed, size):
    x = size * np.random.default_rng(seed).standard_normal((3, 7), dtype=np.float32)
    function = getattr(operations, name)
    assert function(x).dtype == np.float32
    np.testing.assert_allclose(function(x), function(torch.from_numpy(x)), rtol=1e-5, atol=1e-6)


def test_layer_norm_worked_by_hand():
    plain = Weights(weight=np.ones(3), bias=np.zeros(3))
    normed = operations.layer_norm(plain, np.array([1.0, 2.0, 3.0]))
    assert normed.round(4).tolist() == [-1.2247, 0, 1.2247]


@pytest.mark.parametrize(("name", "shape"), [("linear", (5, 5)), ("layer_norm", (5,))])
def test_a_layer_agrees_with_torch(name, shape):
    rng = np.random.default_rng(0)
    layer = Weights(weight=rng.normal(size=shape), bias=rng.normal(size=5))
    x = rng.normal(size=(2, 3, 5))
    function = getattr(operations, name)
    theirs = function(map_weights(lambda _, each: torch.from_numpy(each), layer), torch.tensor(x))
    np.testing.assert_allclose(function(layer, x), theirs)


def test_cross_entropy_is_the_surprise_at_each_target():
    logits, targets = np.log([[[0.5, 0.25, 0.25], [0.1, 0.1, 0.8]]]) + 3, np.array([[1, 2]])
    for given_as in (np.array, torch.tensor):
        losses = operations.cross_entropy(given_as(logits), targets)
        np.testing.assert_allclose(losses, -np.log([[0.25, 0.8]]))


@pytest.mark.parametrize("mask", [None, masks.causal(150), masks.sliding_window(150, 5)])
def test_attention_in_tiles_agrees_with_torch_even_where_a_whole_tile_is_hidden(mask):
    parts = 3 * np.random.default_rng(0).normal(size=(3, 2, 150, 8))
    theirs = operations.fused_attention(*torch.from_numpy(parts), mask)
    np.testing.assert_allclose(operations.fused_attention(*parts, mask), theirs, atol=1e-10)
