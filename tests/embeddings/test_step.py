import math

import numpy as np
import pytest
import torch
from torch.nn.functional import logsigmoid

from explorer.embeddings import kernel
from explorer.embeddings.step import (
    Example,
    cbow_examples,
    negative_sampling_step,
    skipgram_examples,
)


def tables(dtype=np.float64):
    return np.random.default_rng(0).normal(scale=0.5, size=(2, 8, 6)).astype(dtype)


def test_each_architecture_makes_its_own_examples_of_one_window():
    words = ["the", "cat", "sat", "down"]
    assert cbow_examples(words, 1, 2) == [Example(["the", "sat", "down"], "cat")]
    assert skipgram_examples(words, 0, 2) == [Example(["the"], "cat"), Example(["the"], "sat")]
    assert cbow_examples(["alone"], 0, 2) == []


def test_a_step_worked_by_hand():
    inputs, outputs = np.array([[1.0, 0], [0, 1], [0, 0]]), np.zeros((3, 2))
    update = negative_sampling_step(inputs, outputs, Example([0, 1], 2), noise=[0], rate=1)
    assert update.loss == pytest.approx(2 * math.log(2))
    assert outputs.tolist() == [[-0.25, -0.25], [0, 0], [0.25, 0.25]]


@pytest.mark.parametrize("context", [[1], [1, 2, 3], [1, 1, 3]])
def test_the_step_matches_autograd_with_the_context_gradient_undivided(context):
    inputs, outputs = tables()
    v, u = (torch.tensor(table, requires_grad=True) for table in (inputs, outputs))
    hidden = v[context].mean(dim=0)
    loss = -logsigmoid(u[4] @ hidden) - logsigmoid(-u[[5, 6, 6]] @ hidden).sum()
    loss.backward()

    update = negative_sampling_step(inputs, outputs, Example(context, 4), [5, 4, 6, 6], rate=0.1)
    assert update.rows == [4, 5, 6, 6]  # The draw equal to the target is skipped.
    assert update.loss == pytest.approx(loss.item())
    np.testing.assert_allclose(outputs, (u - 0.1 * u.grad).detach())
    np.testing.assert_allclose(inputs, (v - 0.1 * len(context) * v.grad).detach())


def test_a_step_lowers_its_own_loss():
    inputs, outputs = tables()
    arguments = inputs, outputs, Example([0, 1], 2), [3, 4], 0.05
    assert negative_sampling_step(*arguments).loss > negative_sampling_step(*arguments).loss


def run_kernel(inputs, outputs, sentences, *, cbow, window=1, keep=1.0, noise=7, seed=1):
    bounds = np.cumsum([0, *map(len, sentences)])
    ids, keep = np.concatenate(sentences).astype(np.int32), np.full(len(inputs), 1.0) * keep
    table = np.array([noise], dtype=np.uint32)
    return kernel.train_sentences(
        inputs, outputs, ids, bounds[:-1], bounds[1:], keep, table, cbow, window, 2, 0.1, 0.1, seed
    )


@pytest.mark.parametrize("cbow", [True, False])
def test_the_kernel_equals_the_plain_step_over_whole_sentences(cbow):
    """A window of 1 and a single noise word leave the kernel nothing to draw."""
    sentences = [[0, 1, 2, 1, 7], [3], [4, 5, 4]]
    plain, losses = tables(), []
    for sentence in sentences:
        for centre in range(len(sentence)):
            examples = cbow_examples(sentence, centre, 1)
            if not cbow:
                pairs = skipgram_examples(sentence, centre, 1)
                examples = [Example([pair.target], pair.inputs[0]) for pair in pairs]
            losses += [negative_sampling_step(*plain, each, [7, 7], 0.1).loss for each in examples]

    fast = tables(np.float32)
    loss, count = run_kernel(*fast, sentences, cbow=cbow)
    np.testing.assert_allclose(fast, plain, atol=1e-5)
    assert (loss, count) == (pytest.approx(sum(losses), rel=1e-5), len(losses))


def test_the_radius_is_uniform_up_to_the_window():
    _, pairs = run_kernel(*tables(np.float32), [[0, 1, 2, 3] * 5000], cbow=False, window=5)
    assert pairs / 20_000 == pytest.approx(2 * 3, rel=0.02)


def test_words_are_dropped_before_the_window_is_laid():
    thinned, direct = tables(np.float32), tables(np.float32)
    run_kernel(*thinned, [[0, 6, 6, 1]], cbow=True, keep=np.arange(8) != 6)
    run_kernel(*direct, [[0, 1]], cbow=True)
    np.testing.assert_array_equal(thinned, direct)
