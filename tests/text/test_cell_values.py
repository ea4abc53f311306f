import numpy as np
import pytest

from explorer.text.cell_values import as_labels, as_scale


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1,234.5", "-.5", "2e3", "+7"], [1234.5, -0.5, 2000, 7]),
        (["1.234,5", "−0,5", "1\u202f000"], [1234.5, -0.5, 1000]),
        (["1,234", "567"], [1234, 567]),
        (["1.234", "567"], [1.234, 567]),
        (["0,125", "1,250"], [0.125, 1.25]),
        (["-$5", "$-2", "$1,000"], [-5, -2, 1000]),
        (["12 %", "5%", "１３"], [12, 5, 13]),
        (["4", "N/A", "", "NaN"], [4, np.nan, np.nan, np.nan]),
        ([*"111111111", "#DIV/0!"], [*[1] * 9, np.nan]),
    ],
)
def test_numbers_are_read_as_people_write_them(cells, values):
    assert as_scale(cells).values == pytest.approx(values, nan_ok=True)


@pytest.mark.parametrize(
    "earliest_first",
    [
        ["2023-12-31", "2024-02-01", "2024-10-01"],
        ["02/01/2024", "01/02/2024", "13/02/2024"],
        ["1/2/2024 9:05:00", "1/2/2024 10:00:00", "1/13/2024 8:00:00", "2/1/2024 8:00:00"],
        ["9.1.2024", "1.2.2024", "20.2.2024"],
        ["1/2/2024 12:05 AM", "1/2/2024 9:05 am", "1/2/2024 12:05 PM", "1/13/2024 1:00 PM"],
        ["Wed Oct 10 20:19:24 +0000 2018", "Wed Oct 10 19:19:24 -0130 2018"],
        ["2024-01-01T12:00:00.25Z", "2024-01-01T12:00:00.5Z"],
        ["Friday, March 1st, 2024", "Thursday, August 1st, 2024"],
        ["2023-12", "2024-02"],
        ["Dec 2023", "Feb 2024"],
        ["5 Mar 2024", "1 Apr 2024"],
        ["May 5, 2024", "June 1, 2024", "August 1, 2024"],
        ["2024-01-01T12:00:00+09:00", "2024-01-01T05:00:00+00:00"],
    ],
)
def test_dates_are_put_in_order(earliest_first):
    assert (np.diff(as_scale(earliest_first).values) > 0).all()


@pytest.mark.parametrize(
    "cells",
    [
        ["01/02/2024", "02/01/2024"],  # Either may be the earlier.
        ["2 kg", "300 g"],
        ["1A", "1B"],
        ["1", "2", "many"],
        ["18-24", "25-34"],
        ["May", "June"],
        ["", "n/a"],
        ["9" * 400],
    ],
)
def test_a_column_with_no_sure_order_is_one_of_labels(cells):
    assert as_scale(cells) is None


def test_labels_that_look_the_same_are_the_same():
    assert as_labels(["cafe\u0301", "Café", "Café", "cafe", ""]) == [*["Café"] * 3, "cafe", ""]
