from itertools import pairwise

import numpy as np
import pytest

from explorer.embeddings.settings import OBJECTIVES
from explorer.views.training.analysis.worked_updates import RATE, work_through

SENTENCE = ["the", "cat", "sat", "on", "the", "warm", "mat"]


def test_the_third_update_is_given_one_word_twice():
    result = work_through(SENTENCE, "cbow", "softmax", radius=2, seed=0)
    third = result.updates[2]
    assert (third.given, third.target) == (["the", "cat", "on", "the"], "sat")
    assert len(result.updates) == result.examples == 7


def test_only_the_first_twelve_examples_are_learned_each_where_the_last_left_off():
    result = work_through(SENTENCE, "skipgram", "negative", radius=2, seed=0)
    assert (len(result.updates), result.examples) == (12, 22)
    for earlier, later in pairwise(result.updates):
        np.testing.assert_array_equal(earlier.after.inputs, later.before.inputs)
        np.testing.assert_array_equal(earlier.after.outputs, later.before.outputs)


@pytest.mark.parametrize("objective", OBJECTIVES)
def test_the_chances_multiply_to_the_loss_and_each_output_row_moves_by_its_error(objective):
    for worked in work_through(SENTENCE, "cbow", objective, radius=2, seed=1).updates:
        update = worked.update
        assert -np.log(worked.chances.prod()) == pytest.approx(update.loss)
        expected = worked.before.outputs.copy()
        for row, p, label in zip(update.rows, update.probabilities, update.labels, strict=True):
            expected[row] -= RATE * (p - label) * update.hidden
        np.testing.assert_allclose(worked.after.outputs, expected)


def test_the_second_try_is_a_softmax_over_the_moved_tables_and_moves_nothing():
    worked = work_through(SENTENCE, "cbow", "softmax", radius=2, seed=0).updates[2]
    inputs = worked.after.inputs.copy()
    powers = np.exp(worked.after.outputs @ inputs[worked.example.inputs].mean(axis=0))
    np.testing.assert_allclose(worked.second_try.probabilities, powers / powers.sum())
    np.testing.assert_array_equal(worked.after.inputs, inputs)
