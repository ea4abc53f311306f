from types import SimpleNamespace

import numpy as np
import pytest

from explorer import InputError
from explorer.views.positions.analysis.position_methods import (
    alibi_head,
    cosine_at,
    read_learned_table,
    rotate_ones,
)


def test_a_rotary_score_is_a_sum_of_cosines_of_the_offset():
    offsets = np.subtract.outer(np.arange(6), np.arange(6))
    expected = 2 * np.cos(offsets) + 2 * np.cos(offsets / 100)
    np.testing.assert_allclose(rotate_ones(6, 4).scores, expected, atol=1e-5)


def test_alibi_weights_fall_by_one_factor_for_each_token_of_distance():
    head = alibi_head(3, heads=8, head=0)
    assert head.slope == 0.5
    assert head.weights[2].tolist() == pytest.approx([0.1863, 0.3072, 0.5065], abs=1e-4)
    np.testing.assert_allclose(np.nansum(head.weights, axis=1), 1)
    assert np.isnan(head.weights[0, 1:]).all()


def test_the_first_position_has_no_say_in_which_columns_vary_most():
    table = np.array([[99.0, 0], [0, 1], [0, -1], [0, 1]])
    result = read_learned_table(SimpleNamespace(learned_positions=lambda: table), 3, columns=1)
    assert (result.length, result.columns.tolist()) == (4, [1])
    assert result.values.ravel().tolist() == [0, 1, -1]
    assert cosine_at(result.cosines, 1) == -0.5


def test_a_model_with_no_learned_table_is_refused(gpt):
    with pytest.raises(InputError, match="learned positions"):
        read_learned_table(gpt, 8, 8)
