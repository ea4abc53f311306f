import csv
import io

import numpy as np
import pytest

import explorer
from explorer.figures.figure import Figure, Frame
from explorer.figures.packing import pack
from explorer.figures.panels import Axis, Heat, Table
from explorer.figures.tables import Live, Named, Numbers


def saved_tables(figure, folder):
    figure.save(folder / "numbers.csv")
    parts = (folder / "numbers.csv").read_bytes().decode("utf-8-sig").split("\r\n\r\n")
    return [list(csv.reader(io.StringIO(part))) for part in parts]


def test_every_kind_of_column_is_laid_out():
    block = ["all", Named(["a", "b"], np.array([1, 0])), {1: 7}, ["short"], Live("now", [5, 6])]
    assert Numbers(["x", ["y", "z"]], block, ["sum", 3]).rows() == [
        ["x", "y", "z"],
        ["all", "b", "", "short", 5],
        ["all", "a", 7, "", 6],
        ["sum", 3],
    ]


@pytest.mark.parametrize("address", ["/", "/attention", "/attention?tab=two", "/masks"])
def test_a_masked_weight_is_an_empty_cell(address, tmp_path):
    _name, _headings, *rows = saved_tables(explorer.figure(address), tmp_path)[0]
    is_empty = np.array([row[1:] for row in rows]) == ""
    assert np.array_equal(is_empty, ~np.tri(len(rows), dtype=bool))


def test_a_table_is_named_by_its_panel_or_else_by_its_view(tmp_path):
    panels = [Table(["a"], [["x"]], title="Guesses"), Table(["a"], [["x"]])]
    titled, untitled = saved_tables(Figure([Frame(panels)], title="Masks"), tmp_path)
    assert titled[0] == ["Guesses"]
    assert untitled[0][0].startswith("Masks")


def test_printed_numbers_are_numbers_again_and_words_stay_words(tmp_path):
    table = Table(["", "size", "word"], [["a", "−1,234.5", "1,000"], ["b", "−∞", "-x"]])
    figure = Figure([Frame([table])])
    assert figure.tables[0][1:] == [["a", -1234.5, "1,000"], ["b", -np.inf, "-x"]]
    rows = saved_tables(figure, tmp_path)[0][2:]
    assert rows == [["a", "-1234.5", "1,000"], ["b", "-inf", "'-x"]]


def test_a_table_sends_no_number_a_second_time():
    values = np.ones((100, 100))
    heat = Heat(values, Axis.numbered(100), Axis.numbered(100))
    assert len(pack(Figure([Frame([heat])])).envelope) < 1.1 * 4 * values.size
