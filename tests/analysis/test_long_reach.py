import numpy as np
import pytest

from explorer.analysis.long_reach import find_routes, first_keys
from explorer.attention.reach import KINDS, direct, indirect


def test_a_memory_is_read_by_the_top_layer_and_the_window_goes_on_from_there():
    routes = find_routes("memory", length=12, window=2, layers=2, token=11, memory=4)
    assert np.flatnonzero(routes.carried).tolist() == [6, 7, 8, 9]
    assert routes.hops[5:].tolist() == [2, 1, 1, 1, 1, 1, 0]
    assert routes.furthest == 6


@pytest.mark.parametrize("window", [2, 5])
@pytest.mark.parametrize("layers", [1, 4])
def test_a_window_needs_a_layer_for_each_of_its_widths(window, layers):
    routes = find_routes("window", 30, window, layers, token=25, memory=0)
    needed = np.ceil((25 - np.arange(30)) / (window - 1))
    expected = np.where((np.arange(30) <= 25) & (needed <= layers), needed, np.nan)
    np.testing.assert_array_equal(routes.hops, expected)
    assert not routes.carried.any()


@pytest.mark.parametrize("kind", KINDS)
def test_two_numbers_a_row_give_back_the_whole_mask(kind):
    attended, seen = first_keys(kind, length=23, window=3, memory=9).T
    query, key = np.indices((23, 23))
    near = direct(kind, 23, 3)
    np.testing.assert_array_equal((attended[:, None] <= key) & (key <= query), near)
    both = near | indirect(kind, 23, 3, 9)
    np.testing.assert_array_equal((seen[:, None] <= key) & (key <= query), both)
