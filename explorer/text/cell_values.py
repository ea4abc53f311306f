"""What a column of a table holds: numbers, dates or labels, written as people write them.

Numbers and dates are read only to be put in order. The pages go on showing each as it was written.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime

import numpy as np
import regex

from explorer.shapes import Float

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

DIGIT = re.compile(r"\d")
CLOCK = re.compile(
    r"""[T\ ] (\d\d?) : (\d\d) (?: : (\d\d (?:\.\d+)?) )?
        (?: \ ? ([ap]) \.?m\.? )?
        (?: \ ? (?:Z|UTC|GMT) )? (?: \ ? ([-+]) (\d\d) :? (\d\d)? )?""",
    re.VERBOSE | re.IGNORECASE,
)
# Marks, the name of the weekday, and the "th" of "4th".
BETWEEN_PARTS = re.compile(
    r"(?i)[-/.,]|\b(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*|(?<=\d)(?:st|nd|rd|th)"
)
DAY_LAYOUTS = [
    layout.replace("month", month)
    for layout in ("%Y month %d", "%d month %Y", "month %d %Y", "%Y month", "month %Y")
    for month in ("%m", "%b", "%B")  # 1, Jan and January.
]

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
    split = {cell: _day_and_time(cell) for cell in cells if DIGIT.search(cell)}
    days = list(dict.fromkeys(day for day, _ in split.values()))
    spread = days[:: len(days) // DATES_TRIED + 1]
    tries = []
    for layout in DAY_LAYOUTS:
        if _midnights(spread, layout):
            midnights = _midnights(days, layout)
            tries.append(
                {
                    cell: midnights[day] + time
                    for cell, (day, time) in split.items()
                    if day in midnights
                }
            )
    best = max(tries, key=len, default={})
    for other in tries:
        if len(other) == len(best) and _in_order(other) != _in_order(best):
            return {}
    return best


def _day_and_time(cell: str) -> tuple[str, float]:
    """The day's parts between spaces, and the seconds since its midnight at Greenwich.

    >>> _day_and_time("Mon, 1st Jan 2024 12:01 AM")
    ('1 Jan 2024', 60.0)
    """
    seconds = 0.0
    if clock := CLOCK.search(cell):
        hour, minute, second, half, sign, zone_hours, zone_minutes = clock.groups("0")
        hours = int(hour) if half == "0" else int(hour) % 12 + 12 * (half.lower() == "p")
        ahead = int(sign + zone_hours) * 60 + int(sign + zone_minutes)
        seconds = (hours * 60 + int(minute) - ahead) * 60 + float(second)
        cell = cell.replace(clock[0], " ")
    return " ".join(BETWEEN_PARTS.sub(" ", cell).split()), seconds


def _midnights(days: list[str], layout: str) -> Readings:
    readings = {}
    for day in days:
        with suppress(ValueError):
            readings[day] = datetime.strptime(day, layout).replace(tzinfo=UTC).timestamp()
    return readings


def _in_order(readings: Readings) -> list[str]:
    return sorted(readings, key=readings.__getitem__)
