import numpy as np
import pytest
from scipy.sparse import csr_array

from explorer.sparse import Sparse, add_up


def sparse_of(dense):
    rows, columns = np.nonzero(dense)
    return Sparse.of(rows, columns, dense[rows, columns], dense.shape)


def assert_same(ours, theirs):
    theirs = csr_array(theirs)
    theirs.sum_duplicates()
    assert ours.shape == theirs.shape
    np.testing.assert_array_equal(ours.starts, theirs.indptr)
    np.testing.assert_array_equal(ours.columns, theirs.indices)
    np.testing.assert_allclose(ours.values, theirs.data)


@pytest.mark.parametrize(
    ("shape", "cells"), [((1, 1), 0), ((4, 3), 0), ((1, 1), 3), ((30, 7), 40), ((900, 300), 9000)]
)
def test_every_operation_equals_scipys(shape, cells):
    rng = np.random.default_rng(0)
    rows, columns = rng.integers(shape, size=(cells, 2)).T
    values = rng.random(cells)
    ours, theirs = (
        Sparse.of(rows, columns, values, shape),
        csr_array((values, (rows, columns)), shape),
    )
    counts = csr_array((np.ones(cells), (rows, columns)), shape)
    chosen = rng.integers(shape[0], size=5)
    vectors = rng.random((shape[1], 3))

    assert_same(ours, theirs)
    assert_same(Sparse.count(rows, columns, shape), counts)
    assert_same(add_up([ours, Sparse.count(rows, columns, shape)]), theirs + counts)
    assert_same(ours.transposed(), theirs.T)
    assert_same(ours.take_rows(chosen), theirs[chosen])
    assert_same(ours.first_columns(2), theirs[:, :2])
    np.testing.assert_allclose(ours.dense(chosen), theirs[chosen].toarray())
    np.testing.assert_allclose(ours @ vectors, theirs @ vectors)
    np.testing.assert_allclose(ours.row_sums(), theirs.sum(axis=1))
    np.testing.assert_allclose(ours.column_sums(), theirs.sum(axis=0))
    np.testing.assert_array_equal(ours.holders(), (theirs > 0).sum(axis=0))


def test_a_table_may_have_more_cells_than_32_bits_can_number():
    last = np.array([99_999], dtype=np.int32)
    table = Sparse.count(last, last, shape=(100_000, 100_000))
    assert (table.rows.tolist(), table.columns.tolist()) == ([99_999], [99_999])
