"""Tables as a CSV file. `static/tables.js` writes the same bytes, and a test holds that."""

import csv
import decimal
import io
import math
import re
from collections.abc import Sequence

from explorer.figures.tables import Masked, Numbers, Rows, values_of

LIKE_A_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")
A_NUMBER = re.compile(r"[-−+]?[0-9]+(\.[0-9]+)?")
# As many digits as a float32 holds, with a half rounded as JavaScript rounds it.
DIGITS = decimal.Context(prec=7, rounding=decimal.ROUND_HALF_UP)


def named_rows(table: Numbers) -> Rows:
    """With its name in a row above it."""
    return [[values_of(table.name)], *table.rows(as_sent=True)]


def as_csv(tables: Sequence[Rows]) -> str:
    """The tables one under another. The mark in front tells Excel that this is UTF-8."""
    sheet = io.StringIO()
    writer = csv.writer(sheet)
    for number, rows in enumerate(tables):
        if number:
            writer.writerow([])
        writer.writerows([_field(cell) for cell in row] for row in rows)
    return "\ufeff" + sheet.getvalue()


def _field(cell: str | float) -> str:
    """A spreadsheet would run text that opens like a formula.

    >>> _field("=A1"), _field("−2"), _field(float("nan")), _field(-0.1 - 0.2)
    ("'=A1", '-2', '', '-0.3')
    """
    if not isinstance(cell, str):
        return _number(cell)
    if A_NUMBER.fullmatch(cell):
        return cell.replace("−", "-")
    return f"'{cell}" if LIKE_A_FORMULA.match(cell) else cell


def _number(value: float) -> str:
    if isinstance(value, Masked) or math.isnan(value):
        return ""
    if math.isinf(value):
        return str(value)
    if value == int(value) and abs(value) < 2**53:
        return str(int(value))
    rounded = DIGITS.create_decimal_from_float(float(value)).normalize()
    return format(rounded, "f" if 1e-6 <= abs(float(rounded)) < 1e21 else "e")
