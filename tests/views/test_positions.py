import math
import re

import numpy as np
import pytest

import explorer
from tests.views.harness import claim, view


@claim("positions", "Check one by hand")
def test_the_table_is_worked_in_radians(figure):
    row = figure.panels[0].values[3]
    assert row.tolist() == pytest.approx([0.14112, -0.98999, 0.00646], abs=5e-6)
    angle = float(re.search(r"\\sin\(([\d.]+)\\text\{ rad\}\)", figure.formula.source)[1])
    assert math.sin(angle) == pytest.approx(row[0])
    assert round(math.sin(math.radians(angle)), 2) == 0.05


@claim("positions", "Shrink the base")
def test_with_fast_waves_further_positions_can_be_more_alike(figure):
    cosines = figure.panels[0].values
    assert cosines[0, 6] > cosines[0, 3]


@claim("positions", "Dog bites man")
def test_outputs_depend_on_order_only_with_positions(figure):
    off, on = figure.panels
    assert len(off.boxed) == len(off.values)
    assert off.values.flat[list(off.boxed)].max() < 1e-3 < 0.1 < on.values.min()


@claim("positions", "Deep in a long text")
def test_only_the_waves_keep_their_size_and_their_differences(figure):
    _, fractions, waves = (panel.values for panel in figure.panels)
    assert float(re.search(r"is ([\d,.]+) times as long", figure.notice)[1].replace(",", "")) > 200
    assert np.ptp(fractions) < 0.01
    assert np.abs(waves).max() <= 1


def test_the_chosen_cells_arithmetic_is_on_the_page():
    figure = view("positions", length=5, width=3, position=3, column=1)
    assert r"\cos(3\text{ rad}) = \mathbf{-0.98999}" in figure.formula.source
    np.testing.assert_allclose(figure.panels[0].values, explorer.sinusoidal(5, 3))


def test_the_waves_pass_through_the_numbers_of_the_table():
    table = explorer.sinusoidal(9, 11, base=50)
    rows = view("positions", view="waves", length=9, width=11, base=50, column=3).tables[0]
    whole = [row for row in rows if len(row) == 3 and row[1] in range(9)]
    assert len(whole) >= 3 * 9
    for name, position, value in whole:
        assert value == pytest.approx(table[int(position), int(name.split()[1])])


def test_one_matrix_takes_every_position_to_the_one_further_on():
    frames = view("positions", view="rotation", offset=5, pair=2).frames
    tables = [frame.panels[1].rows for frame in frames]
    assert all(rows[3][1:] == rows[4][1:] for rows in tables)
    assert all(rows[1:3] == tables[0][1:3] for rows in tables)
