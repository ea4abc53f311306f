"""The browser writes the same CSV file as Python, for whatever is on the screen."""

import numpy as np
import pytest

import explorer
from explorer.figures import saved
from explorer.figures.figure import Figure, Frame
from explorer.figures.panels import Axis, Heat, Table
from tests.browser.test_saved_files import disk, download, press  # noqa: F401


@pytest.fixture
def assert_saves(request, tmp_path):
    """Opens one figure as a file, presses keys, and expects the CSV file of another."""
    open_file = request.getfixturevalue("disk")

    def check(opened, expected, keys=()):
        page = open_file(saved.figure_page(opened))
        for key in keys:
            page.keyboard.press(key)
        press(page, "Save")
        expected.save(tmp_path / "python.csv")
        assert download(page, "Save as CSV").read_bytes() == (tmp_path / "python.csv").read_bytes()

    return check


def test_each_kind_of_column_is_laid_out_alike(assert_saves):
    for address in [
        "/",  # A mask, and a further table.
        "/translation?view=length",  # A chart.
        "/self-attention?view=softmax",  # Numbers that the browser hands over.
        "/self-attention?view=own&mask=causal&step=9",  # No canvas, and every step's matrix.
        "/lab",  # Names by their places, and the first rows of an array.
    ]:
        figure = explorer.figure(address)
        assert_saves(figure, figure)


def test_awkward_numbers_and_texts_are_written_alike(assert_saves):
    numbers = [1 / 2048, -1e-7, 1e-6, 1 / 3, 1199.99999, 2**24 + 1, 3e30, -0.0, np.nan, -np.inf]
    texts = ["=A1", " +1+1", "a,b", 'say "a"', "two\nlines", "−2", "@", "\t", "é", "-٣"]
    heat = Heat(np.array([numbers]), Axis(["row"]), Axis(texts))
    figure = Figure([Frame([heat, Table(["text", "size"], [["a", "−1,234.5"], ["b", "12%"]])])])
    assert_saves(figure, figure)


def test_the_head_that_was_stepped_to_is_saved(assert_saves):
    first, second = (explorer.figure(f"/attention?walk=heads&layer=0&head={at}") for at in (0, 1))
    assert first.tables != second.tables
    assert_saves(first, second, keys=["ArrowRight"])
