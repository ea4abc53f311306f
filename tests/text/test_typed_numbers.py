import pytest
from hypothesis import given, seed
from hypothesis import strategies as st

from explorer.errors import InputError
from explorer.text.typed_numbers import read_number, readings


@pytest.mark.parametrize(
    ("text", "number"),
    [
        *((each, 0.56) for each in ["0.56", ".56", "0,56", "56%", " 56 % ", "14/25", "5.6e-1"]),
        *((each, 4e6) for each in ["4,000,000", "4.000.000", "4 000 000", "4’000’000", "4E6"]),
        *((each, 1234.5) for each in ["1,234.5", "1.234,5", "1\u202f234,5"]),
        *((each, -0.5) for each in ["−0.5", "– 0,5", "-1/2", "1/-2", "-½", "-50%"]),
        ("1½", 1.5),
        ("０．５", 0.5),
        ("2.", 2),
    ],
)
def test_a_number_is_read_however_it_is_typed(text, number):
    assert readings(text) == [pytest.approx(number)]


@pytest.mark.parametrize(
    "text", ["", "nan", "inf", "1e999", "1/0", "1,2,3", "1 2", "1_0", "10²", "%", "1/2/3", "9" * 99]
)
def test_what_is_no_number_is_refused(text):
    with pytest.raises(InputError, match="not a number"):
        read_number(text)


def test_three_digits_after_a_mark_can_mean_thousands_but_not_after_zero():
    assert readings("2,000") == readings("2.000") == [2, 2000]
    assert readings("0,125") == [0.125]


@seed(0)
@given(st.floats(allow_nan=False, allow_infinity=False))
def test_what_python_prints_is_read_back(number):
    assert read_number(repr(number)) == number
