import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer.text.trees import balanced, huffman


@given(st.lists(st.integers(1, 500), min_size=2, max_size=40))
def test_a_huffman_tree_is_full_and_within_a_bit_of_the_entropy(counts):
    tree, shares = huffman(counts), np.array(counts) / sum(counts)
    depths = np.array([len(tree.path(word)) for word in range(len(counts))])
    assert (0.5**depths).sum() == pytest.approx(1)
    assert -1e-9 <= shares @ (depths + np.log2(shares)) < 1


def test_a_balanced_tree_has_two_depths_at_most():
    assert {len(balanced(11).path(word)) for word in range(11)} == {3, 4}
