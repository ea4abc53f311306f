import numpy as np
import pytest

from explorer import bundled
from tests.views.harness import claim, view


def by_hand(figure):
    """The rows of the figure's table, by name. The columns are A, B, C, the query, the output."""
    return {name: cells for name, *cells in figure.tables[0][1:]}


def points(table, kind):
    return np.array([table[f"{kind} x"], table[f"{kind} y"]], dtype=object).T


@claim("transformer", "Cut a residual")
def test_one_cut_residual_loses_a_sure_guess(figure):
    bars = figure.panels[-1]
    assert bars.labels[0] == "·tail"
    assert bars.values[0] < 0.05 < 0.95 < bars.outlines[0]


@claim("transformer", "Copy one value")
def test_a_long_query_copies_one_value(figure):
    table = by_hand(figure)
    a, _, _, _, output = points(table, "value")
    assert table["weight"][0] > 0.99
    assert list(output) == pytest.approx(list(a), abs=0.01)
    assert "over 99% to A" in figure.notice


@claim("transformer", "Average two")
def test_a_query_between_two_keys_averages_their_values(figure):
    table = by_hand(figure)
    a, b, _, _, output = points(table, "value")
    assert table["weight"][:3] == pytest.approx([0.5, 0.5, 0], abs=1e-4)
    assert list(output) == pytest.approx(list((a + b) / 2), abs=1e-3)
    assert "50% to A, 50% to B" in figure.notice


@claim("transformer", "Lengthen a key")
def test_a_longer_key_beats_one_that_points_the_right_way(figure):
    table = by_hand(figure)
    lengths = np.hypot(table["key x"][:3], table["key y"][:3])
    assert np.argmax(table["weight"][:3]) == 1
    assert np.argmax(table["query · key"][:3] / lengths) == 0


def test_the_hand_view_opens_on_the_weights_that_paper_gives():
    figure = view("transformer", view="hand")
    assert "65% to A, 32% to B, 3% to C. The output, (2.20, 1.86)," in figure.notice
    assert figure.maths[0].source.endswith("= 0.652")


@pytest.mark.parametrize("name", bundled.transformers())
def test_each_frame_lights_the_box_that_it_describes(name):
    for at, frame in enumerate(view("transformer", model=name, layer=1, residual=1).frames):
        boxes = frame.panels[0].boxes
        assert [(n, box.text) for n, box in enumerate(boxes) if box.lit] == [(at, frame.label)]
