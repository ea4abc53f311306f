import sys
from itertools import pairwise

import numpy as np
import pytest

from explorer.embeddings import batches, step
from explorer.embeddings.comparison import neighbour_table
from explorer.embeddings.scatter import subtract_at
from explorer.embeddings.settings import OBJECTIVES, TRAINABLE, choose_settings
from explorer.embeddings.step import Batch, Example
from explorer.embeddings.word2vec import Word2Vec
from explorer.jobs import tasks
from explorer.jobs.requests import Outcome
from explorer.text.trees import huffman
from explorer.text.vocabulary import encode

TREE = huffman([40, 20, 9, 6, 5, 4, 3, 2])
STEPS = {
    "negative": lambda tables, given, noise: step.negative_sampling_step(
        *tables, given, noise, 0.1
    ),
    "hierarchical": lambda tables, given, _: step.hierarchical_step(*tables, given, TREE, 0.1),
    "softmax": lambda tables, given, _: step.softmax_step(*tables, given, 0.1),
}


def tables():
    return np.random.default_rng(0).normal(scale=0.5, size=(2, 8, 6))


def trained(sentences, architecture, way="train_in_batches", **options):
    settings = choose_settings(sum(map(len, sentences)), architecture, **options)
    model = Word2Vec(encode(sentences), settings)
    return model, list(getattr(model, way)())


@pytest.mark.parametrize("objective", STEPS)
@pytest.mark.parametrize(
    "shape", [(1, 1, 3), (90, 1, 4), (90, 4, 1)], ids=["one", "cbow", "skipgram"]
)
def test_a_batch_makes_the_sum_of_its_examples_changes(objective, shape):
    """With eight words, rows are named many times, and noise often is the target."""
    rng, (windows, examples, words) = np.random.default_rng(1), shape
    given, target = rng.integers(8, size=shape), rng.integers(8, size=(windows, 1))
    noise = rng.integers(8, size=(windows, 1, 3))
    expected, loss = tables(), 0
    for window, example in np.ndindex(windows, examples):
        alone, single = tables(), Example(given[window, example].tolist(), target[window, 0])
        loss += STEPS[objective](alone, single, noise[window, 0]).loss
        expected += alone - tables()

    moved, batch = tables(), Batch(given, target)
    if objective == "softmax":
        batch = Batch(given.reshape(-1, words), target.repeat(examples))
    assert STEPS[objective](moved, batch, noise).loss == pytest.approx(loss)
    np.testing.assert_allclose(moved, expected)


@pytest.mark.parametrize("count", [3, 2_000])
def test_a_row_moves_as_often_as_it_is_named(count):
    rng = np.random.default_rng(0)
    rows, changes = rng.zipf(1.5, (count, 2)) % 50, rng.normal(size=(count, 2, 7))
    ours, numpys = np.ones((2, 60, 7))
    subtract_at(ours, rows, changes)
    np.subtract.at(numpys, rows, changes)
    np.testing.assert_array_equal(ours, numpys)


def test_the_windows_are_those_of_the_plain_examples():
    sentences = [[0, 1, 2, 3, 4, 5], [6], [7, 8], [9, 10, 11]]
    radii = np.array([2, 1, 3, 1, 2, 5, 2, 1, 3, 1, 2, 2])
    expected = [
        example
        for sentence in sentences
        for centre, word in enumerate(sentence)
        for example in step.cbow_examples(sentence, centre, radii[word])
    ]
    numbers = np.repeat([0, 2, 3, 7], [6, 1, 2, 3])
    found = [
        Example(context.tolist(), centre)
        for centres, contexts in batches.windows(np.arange(12), numbers, radii)
        for centre, context in zip(centres, contexts, strict=True)
    ]
    assert sorted(found, key=lambda example: example.target) == expected


@pytest.mark.parametrize("objective", OBJECTIVES)
@pytest.mark.parametrize("architecture", TRAINABLE)
def test_batches_learn_what_the_kernel_learns(two_topics, topics, architecture, objective):
    options = {"objective": objective, "dim": 20, "epochs": 6}
    sentences = two_topics.sentences[:1500]
    model, history = trained(sentences, architecture, **options)
    _, kernels = trained(sentences, architecture, "train_compiled", **options)
    for first, *others in topics.values():
        assert set(dict(model.vectors().neighbours(first, 4))) == set(others)
    assert history[-1].loss == pytest.approx(kernels[-1].loss, rel=0.08)


@pytest.mark.parametrize("objective", OBJECTIVES)
@pytest.mark.parametrize("architecture", ["cbow", "skipgram"])
def test_one_sentence_said_over_and_over_does_not_diverge(architecture, objective):
    sentences = [
        ["the", "cat", "sat", "on", "the", "mat", "and", "the", "dog", "sat", "on", "the", "log"]
    ] * 300
    options = {"objective": objective, "subsample": 0, "epochs": 4, "dim": 32, "rate": 0.075}
    _, history = trained(sentences, architecture, **options)
    _, kernels = trained(sentences, architecture, "train_compiled", **options)
    assert history[-1].loss < kernels[-1].loss + 0.15


def test_a_seed_repeats(two_topics):
    first, again, other = (
        trained(two_topics.sentences, "cbow", epochs=1, seed=seed) for seed in (3, 3, 4)
    )
    assert np.array_equal(first[0].inputs, again[0].inputs)
    assert first[1] == again[1]
    assert not np.array_equal(first[0].inputs, other[0].inputs)


def test_more_work_brings_more_reports_which_run_to_the_end(two_topics):
    narrow, wide = (
        trained(two_topics.sentences, "skipgram", epochs=1, dim=dim)[1] for dim in (32, 300)
    )
    assert len(wide) > len(narrow)
    assert all(before.done < after.done for before, after in pairwise(wide))
    assert wide[-1].done == 1


def test_without_numba_a_job_trains_in_batches_and_reports_while_it_finds_neighbours(
    two_topics, monkeypatch
):
    monkeypatch.setitem(sys.modules, "numba", None)
    monkeypatch.setattr(tasks, "SECONDS_A_REPORT", -1)
    model, history = trained(two_topics.sentences, "cbow", epochs=1)
    outcome = Outcome.on_the_spot(lambda: tasks.train(model.text, model.settings))
    assert np.array_equal(outcome.result.vectors.matrix, model.inputs)
    assert np.array_equal(outcome.result.neighbours, neighbour_table(model.vectors()))
    assert len(outcome.progress) > len(history)
    assert list(dict.fromkeys(outcome.progress)) == history
