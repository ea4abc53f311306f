import numpy as np
import pytest
import torch

from explorer import InputError, sinusoidal
from explorer.attention import positions
from explorer.attention.rotary import rotate


def test_the_worked_values_at_width_three_are_in_radians():
    table = sinusoidal(4, 3)
    assert table[0].tolist() == [0, 1, 0]
    assert table[3].tolist() == pytest.approx([0.14112, -0.98999, 0.00646], abs=5e-6)


def test_the_table_equals_powers_of_complex_numbers():
    turns = np.exp(1j * np.exp(-np.log(500) * np.arange(0, 16, 2) / 16)) ** np.arange(50)[:, None]
    table = sinusoidal(50, 16, base=500)
    np.testing.assert_allclose(table[:, 1::2] + 1j * table[:, 0::2], turns, atol=1e-10)


@pytest.mark.parametrize("d_model", [1, 5, 8])
def test_each_cells_arithmetic_gives_the_tables_value(d_model):
    cells = [[positions.Cell(p, c, d_model, 90).value for c in range(d_model)] for p in range(9)]
    np.testing.assert_allclose(cells, sinusoidal(9, d_model, base=90))


def test_similarity_depends_on_the_distance_alone():
    cosines = positions.similarity(sinusoidal(30, 16))
    assert max(np.ptp(np.diagonal(cosines, offset)) for offset in range(30)) < 1e-12
    assert cosines[0, 0] == pytest.approx(1)


def test_the_index_grows_and_the_fraction_depends_on_the_length():
    assert positions.by_index(1000, 2)[-1].tolist() == [999, 999]
    assert (positions.by_fraction(5, 1)[2, 0], positions.by_fraction(9, 1)[2, 0]) == (0.5, 0.25)
    assert positions.by_fraction(1, 2).tolist() == [[0, 0]]


def test_rotary_scores_depend_on_the_offset_alone():
    query, key = torch.randn(2, 1, 8, generator=torch.Generator().manual_seed(0)).expand(2, 12, 8)
    scores = (rotate(query) @ rotate(key).T).numpy()
    assert np.ptp(np.diagonal(scores, -3)) < 1e-5
    assert np.ptp(scores[:, 0]) > 0.1


@pytest.mark.parametrize(
    ("length", "width", "base"), [(-1, 4, 9), (4, 0, 9), (2.5, 4, 9), (4, 4, 0)]
)
def test_impossible_sizes_are_refused(length, width, base):
    with pytest.raises(InputError, match="Give"):
        sinusoidal(length, width, base=base)
