"""Splitting lines into rows and cells. `csv` does it, but for rows that break its rules."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice

MOST_LINES = 100  # Of a row whose quotation marks break the rules.


def numbered_rows(
    lines: Iterable[str], delimiter: str, faults: list[int] | None = None
) -> Iterator[tuple[int, list[str]]]:
    """Each row, with the number of its first line. A stray quotation mark spoils no other row.

    The numbers of the rows that have one are added to `faults`.

    >>> list(numbered_rows(['1|"Stay', '2|Go"'], "|"))
    [(1, ['1', '"Stay']), (2, ['2', 'Go"'])]
    """
    csv.field_size_limit(2**31 - 1)
    remaining = iter(lines)
    returned: deque[str] = deque()  # Lines that a bad row took, and that are to be read again.
    taken: list[str] = []  # The lines of the row that is being read.
    number = 1
    width = 0  # Of the last good row.
    has_run_on = False

    def taking() -> Iterator[str]:
        # One row may run on through the whole file in vain, but not each row in turn.
        while not (has_run_on and returned and len(taken) >= MOST_LINES):
            line = returned.popleft() if returned else next(remaining, None)
            if line is None:
                return
            taken.append(line)
            yield line

    while True:
        try:
            for row in csv.reader(taking(), delimiter=delimiter, strict=True):
                if len(taken) > 1 and _are_whole_rows(taken, delimiter, width=len(row)):
                    yield from enumerate((split_line(line, delimiter) for line in taken), number)
                else:
                    width = len(row) or width
                    yield number, row
                number += len(taken)
                taken.clear()
            return
        except csv.Error:
            has_run_on |= len(taken) > MOST_LINES
            returned.extendleft(reversed(taken))
            returned.extend(islice(remaining, max(MOST_LINES - len(returned), 0)))
            length = _length_of_bad_row(list(islice(returned, MOST_LINES)), delimiter, width)
            written = "".join(returned.popleft() for _ in range(length))
            yield number, split_leniently(written.rstrip("\r\n"), delimiter)
            if faults is not None:
                faults.append(number)
            number += length
            taken.clear()


def _length_of_bad_row(lines: list[str], delimiter: str, width: int) -> int:
    """It ends with a line that closes its cell, before any line that opens a cell of its own."""
    mark = re.escape(delimiter)
    opens = re.compile(rf'(?:[^"]*{mark})?"(?!"|{mark}|\s*$)')
    closes = re.compile(rf'(?<!^)(?<!{mark})"(?:{mark}(?! )|\s*$)')
    endings = []
    quotes = 0
    for length, line in enumerate(lines, start=1):
        if length > 1 and opens.match(line):
            break
        quotes += line.count('"')
        if closes.search(line):
            endings.append(length)
            if quotes % 2 == 0:
                break
    width = width or lines[0].count(delimiter) + 1
    if not endings or _are_whole_rows(lines[: endings[-1]], delimiter, width):
        return 1
    return endings[-1] if quotes % 2 == 0 else endings[0]


def split_leniently(row: str, delimiter: str) -> list[str]:
    """Only a quotation mark at the end of a cell closes it.

    >>> split_leniently('1,"He said "hi", and left",5', ",")
    ['1', 'He said "hi", and left', '5']
    """
    mark = re.escape(delimiter)
    quoted = re.compile(rf'(?s)"(.*?)" *(?={mark}(?! )|\Z)')
    cells = []
    at = 0
    can_close = True
    while at <= len(row):
        found = quoted.match(row, at) if can_close else None
        if found:
            cells.append(found[1].replace('""', '"'))
            at = found.end() + 1
        else:
            can_close &= not row.startswith('"', at)
            end = row.find(delimiter, at) % (len(row) + 1)  # The row's end, if there is none.
            cells.append(row[at:end])
            at = end + 1
    return cells


def _are_whole_rows(lines: list[str], delimiter: str, width: int) -> bool:
    """Commas prove nothing, since the lines of a letter in one cell may have one each."""
    is_telling = delimiter != "," and width > 1
    return is_telling and all(line.count(delimiter) == width - 1 for line in lines)


def split_line(line: str, delimiter: str) -> list[str]:
    """Quotation marks that do not pair up are part of the text."""
    try:
        return next(csv.reader([line], delimiter=delimiter, strict=True))
    except csv.Error:
        return line.rstrip("\r\n").split(delimiter)
