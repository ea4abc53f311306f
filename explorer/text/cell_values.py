"""What a column of a table holds: numbers, dates or labels, written as people write them.

Numbers and dates are read only to be put in order. The pages go on showing each as it was written.
"""

import unicodedata
import warnings
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import regex
from jaxtyping import Float

MOST_STRAYS = 0.1  # The share of a column's filled cells that may be neither a number nor a date.
LONGEST = 40  # Characters. A longer cell is neither.
DATES_TRIED = 5  # So many cells are asked for their format.
MISSING = {"", "na", "n/a", "#n/a", "nan", "nat", "null", "none", "-", "–", "—", "?"}

# A sign, a currency, the digits, and a unit: "-$1,200.50", "12 %", "3,5 kg".
AMOUNT = regex.compile(
    r"([-+−]?)(\p{Sc}?) ?([-+−]?)([\d.,]*\d(?:[\d.,' ]*\d)?)([eE][-+]?\d\d?)? ?([\p{L}\p{Sc}%°]*)",
)
WITH_POINT = regex.compile(r"(?:[0-9]*|[1-9][0-9]{0,2}(?:[,' ][0-9]{3})+)(?:\.[0-9]+)?")
SWAP_MARKS = str.maketrans(".,", ",.")
NO_GROUPING = str.maketrans("", "", ",' ")

Readings = dict[str, float]  # For each cell that could be read, its size.


@dataclass(frozen=True)
class Scale:
    """A column whose cells have an order."""

    values: Float[np.ndarray, " cell"]  # NaN for a cell that is blank or cannot be read.
    written: dict[float, str]


def as_scale(cells: Sequence[str]) -> Scale | None:
    """None for a column of labels.

    >>> as_scale(["1.200,50 €", "n/a", "3,5 €"]).values.tolist()
    [1200.5, nan, 3.5]
    """
    counts = Counter(cell for cell in cells if cell.casefold() not in MISSING)
    short = [cell for cell in counts if len(cell) <= LONGEST]
    for read in (_read_numbers, _read_dates):
        readings = read(short)
        if (
            readings
            and sum(map(counts.__getitem__, readings)) >= (1 - MOST_STRAYS) * counts.total()
        ):
            values = np.array([readings.get(cell, np.nan) for cell in cells])
            return Scale(values, {value: cell for cell, value in readings.items()})
    return None


def as_labels(cells: Sequence[str]) -> list[str]:
    """Cells that differ only in case or in Unicode form all get their commonest spelling.

    >>> as_labels(["north", "North", "North", "South"])
    ['North', 'North', 'North', 'South']
    """
    commonest: dict[str, str] = {}
    spellings = {}
    for cell, _ in Counter(cells).most_common():
        spellings[cell] = commonest.setdefault(unicodedata.normalize("NFKC", cell).casefold(), cell)
    return [spellings[cell] for cell in cells]


def _read_numbers(cells: list[str]) -> Readings:
    """The decimal mark is the one that more cells fit, and the point if as many fit either."""
    found = {cell: AMOUNT.fullmatch(unicodedata.normalize("NFKC", cell)) for cell in cells}
    amounts = {cell: match for cell, match in found.items() if match}
    # "2 kg" and "300 g" cannot be compared, and neither can the classes "1A" and "1B".
    if len({match[2] + match[6] for match in amounts.values()} - {""}) > 1:
        return {}
    with_point: Readings = {}
    with_comma: Readings = {}
    for cell, match in amounts.items():
        sign = "" if match[1] + match[3] in ("", "+") else "-"
        exponent = match[5] or ""
        for readings, digits in [
            (with_point, match[4]),
            (with_comma, match[4].translate(SWAP_MARKS)),
        ]:
            if WITH_POINT.fullmatch(digits):
                readings[cell] = float(sign + digits.translate(NO_GROUPING) + exponent)
    return max(with_point, with_comma, key=len)


def _read_dates(cells: list[str]) -> Readings:
    """Nothing is read if day-first and month-first fit equally, and give different orders."""
    with_digits = [cell for cell in cells if regex.search(r"\d", cell)]
    tries = [_dates_in(with_digits, layout) for layout in _date_formats(with_digits)]
    best = max(tries, key=len, default={})
    for other in tries:
        if len(other) == len(best) and _in_order(other) != _in_order(best):
            return {}
    return best


def _date_formats(cells: list[str]) -> list[str]:
    """Wherever a day and a month are numbers before the year, both of their orders are given."""
    import pandas as pd

    formats = []
    spread = cells[:: len(cells) // DATES_TRIED + 1]
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # It warns whenever the day comes first.
        for layout in filter(None, map(pd.tseries.api.guess_datetime_format, spread)):
            formats.append(layout)
            if regex.match(r"%[dm]\W%[dm]", layout):
                formats.append(layout[3:5] + layout[2] + layout[:2] + layout[5:])
    return list(dict.fromkeys(formats))


def _dates_in(cells: list[str], layout: str) -> Readings:
    import pandas as pd

    times = pd.to_datetime(cells, format=layout, errors="coerce", utc=True)
    seconds = (times - pd.Timestamp(0, tz="UTC")).total_seconds().tolist()
    return {cell: value for cell, value in zip(cells, seconds, strict=True) if not np.isnan(value)}


def _in_order(readings: Readings) -> list[str]:
    return sorted(readings, key=readings.__getitem__)
