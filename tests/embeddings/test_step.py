import math

import numpy as np
import pytest
import torch
from torch.nn.functional import logsigmoid

from explorer.embeddings import kernel
from explorer.embeddings.step import (
    Example,
    cbow_examples,
    hierarchical_step,
    negative_sampling_step,
    skipgram_examples,
    softmax_step,
)
from explorer.text.trees import huffman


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

    # The draw that equals the target counts for nothing.
    update = negative_sampling_step(inputs, outputs, Example(context, 4), [5, 4, 6, 6], rate=0.1)
    assert update.loss == pytest.approx(loss.item())
    np.testing.assert_allclose(outputs, (u - 0.1 * u.grad).detach())
    np.testing.assert_allclose(inputs, (v - 0.1 * len(context) * v.grad).detach())


def test_a_step_lowers_its_own_loss():
    inputs, outputs = tables()
    arguments = inputs, outputs, Example([0, 1], 2), [3, 4], 0.05
    assert negative_sampling_step(*arguments).loss > negative_sampling_step(*arguments).loss


TREE = huffman([9, 8, 7, 6, 5, 4, 3, 2])
STEPS = {
    kernel.NEGATIVE: lambda *given: negative_sampling_step(*given, [7], 0.1),
    kernel.HIERARCHICAL: lambda *given: hierarchical_step(*given, TREE, 0.1),
    kernel.SOFTMAX: lambda *given: softmax_step(*given, 0.1),
}


@pytest.mark.parametrize("objective", [kernel.HIERARCHICAL, kernel.SOFTMAX])
def test_the_other_objectives_match_autograd_and_sum_to_one(objective):
    inputs, outputs = (torch.tensor(table, requires_grad=True) for table in tables())
    scores = outputs @ inputs[1]
    turns = [(scores[node] * (1 - 2 * turn)).sigmoid().log() for node, turn in TREE.path(5)]
    (-sum(turns) if objective == kernel.HIERARCHICAL else -scores.log_softmax(0)[5]).backward()
    moved = tables()
    STEPS[objective](*moved, Example([1], 5))
    for ours, theirs in zip(moved, (inputs, outputs), strict=True):
        np.testing.assert_allclose(ours, (theirs - 0.1 * theirs.grad).detach())
    losses = [STEPS[objective](*tables(), Example([1], word)).loss for word in range(8)]
    assert np.exp(-np.array(losses)).sum() == pytest.approx(1)


def run_kernel(
    inputs, outputs, sentences, *, architecture, objective=kernel.NEGATIVE, window=1, keep=1.0
):
    """The kernel's tables are sixteen wide. In fastText, word w also has row 7 − w."""
    bounds = np.cumsum([0, *map(len, sentences)])
    ids, keep = np.concatenate(sentences).astype(np.int32), np.full(8, 1.0) * keep
    wide = [np.pad(table, [(0, 0), (6, 10 - table.shape[1])]) for table in (inputs, outputs)]
    nodes, turns = np.concatenate([TREE.path(word) for word in range(8)]).T
    parts = np.array([[word, 7 - word] for word in range(8)], np.uint32).ravel()
    starts = np.cumsum([0, *(len(TREE.path(word)) for word in range(8))])
    given = kernel.KernelTables(
        *wide,
        keep,
        np.array([7], np.uint32),
        parts,
        np.arange(0, 17, 2),
        nodes.astype(np.uint32),
        turns.astype(np.float32),
        starts,
    )
    result = kernel.train_sentences(
        given, ids, bounds[:-1], bounds[1:], architecture, objective, window, 1, 0.1, 0.1, 1
    )
    inputs[:], outputs[:] = (table[:, 6 : 6 + inputs.shape[1]] for table in wide)
    return result


@pytest.mark.parametrize("objective", STEPS)
@pytest.mark.parametrize("architecture", [kernel.CBOW, kernel.SKIPGRAM, kernel.FASTTEXT])
def test_the_kernel_equals_the_plain_step_over_whole_sentences(architecture, objective):
    """A window of 1 and a single noise word leave the kernel nothing to draw."""
    sentences = (
        [[0, 1], [7, 2]] if architecture == kernel.FASTTEXT else [[0, 1, 2, 1, 7], [3], [4, 5, 4]]
    )
    plain, losses = tables(), []
    for sentence in sentences:
        for centre, word in enumerate(sentence):
            pairs = skipgram_examples(sentence, centre, 1)
            examples = {
                kernel.CBOW: cbow_examples(sentence, centre, 1),
                kernel.SKIPGRAM: [Example([pair.target], word) for pair in pairs],
                kernel.FASTTEXT: [Example([word, 7 - word], pair.target) for pair in pairs],
            }[architecture]
            losses += [STEPS[objective](*plain, each).loss for each in examples]

    fast = tables(np.float32)
    loss, count = run_kernel(*fast, sentences, architecture=architecture, objective=objective)
    np.testing.assert_allclose(fast, plain, atol=1e-5)
    assert (loss, count) == (pytest.approx(sum(losses), rel=1e-4), len(losses))


def test_the_radius_is_uniform_up_to_the_window():
    _, pairs = run_kernel(
        *tables(np.float32), [[0, 1, 2, 3] * 5000], architecture=kernel.SKIPGRAM, window=5
    )
    assert pairs / 20_000 == pytest.approx(2 * 3, rel=0.02)


def test_words_are_dropped_before_the_window_is_laid():
    thinned, direct = tables(np.float32), tables(np.float32)
    run_kernel(*thinned, [[0, 6, 6, 1]], architecture=kernel.CBOW, keep=np.arange(8) != 6)
    run_kernel(*direct, [[0, 1]], architecture=kernel.CBOW)
    np.testing.assert_array_equal(thinned, direct)
