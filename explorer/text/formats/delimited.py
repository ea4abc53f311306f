"""The rows of a CSV or TSV file. CleverCSV finds the delimiter, and `csv` splits at it."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain

DELIMITERS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas"}  # Rarest in prose first.
SAMPLE = 20_000


def split_rows(text: str, usual: str) -> tuple[list[list[str]], str]:
    """The rows, and their delimiter, which is blank if there is one column only."""
    stated = re.match(r"sep=([,;\t|])\r?\n", text)  # Excel's way to name it.
    if stated:
        text = text[stated.end() :]
    delimiter = stated[1] if stated else _find_delimiter(text)
    rows = _rows(text, delimiter) if delimiter else []
    if stated or _is_table(rows[:200]):
        return rows, delimiter
    return [[usual.join(row)] for row in _rows(text, usual)], ""


def _find_delimiter(text: str) -> str:
    from clevercsv import Detector

    sample = re.sub(r"\r\n?", "\n", text[:SAMPLE]).replace("\0", "")
    if len(text) > SAMPLE:
        sample = sample.rpartition("\n")[0] or sample
    present = [delimiter for delimiter in DELIMITERS if delimiter in sample]
    if len(present) < 2:
        return "".join(present)
    dialect = Detector().detect(sample, delimiters=present)
    return (dialect and dialect.delimiter) or present[0]  # It gives none where two fit equally.


def _rows(text: str, delimiter: str) -> list[list[str]]:
    lines = io.StringIO(text, newline="")
    return [row for _, row in numbered_rows(lines, delimiter) if any(map(str.strip, row))]


def _is_table(rows: list[list[str]]) -> bool:
    """Prose has commas too, but not as many in every line, and it puts a space after them."""
    if not rows:
        return False
    width, count = Counter(map(len, rows)).most_common(1)[0]
    later_cells = [cell for row in rows for cell in row[1:]]
    spaced = sum(cell.startswith(" ") for cell in later_cells) > len(later_cells) / 2
    is_sentence = rows[0][-1].endswith((".", "!")) and not rows[0][0].isdecimal()
    if spaced and (is_sentence or len(rows) == 1):
        return False
    return width > 1 and count >= (0.9 if spaced else 0.6) * len(rows)


def numbered_rows(lines: Iterable[str], delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """Each row, with the number of its first line. A stray quotation mark never merges rows.

    >>> list(numbered_rows(['1|"Stay', '2|Go"'], "|"))
    [(1, ['1', '"Stay']), (2, ['2', 'Go"'])]
    """
    csv.field_size_limit(2**31 - 1)
    remaining = iter(lines)
    taken: list[str] = []  # The lines of the row that is being read.
    number = 1

    def taking() -> Iterator[str]:
        for line in remaining:
            taken.append(line)
            yield line

    try:
        for row in csv.reader(taking(), delimiter=delimiter, strict=True):
            if len(taken) > 1 and _are_whole_rows(taken, delimiter, width=len(row)):
                yield from enumerate((split_line(line, delimiter) for line in taken), number)
            else:
                yield number, row
            number += len(taken)
            taken.clear()
    except csv.Error:  # Its writer did not quote by the rules, so from here a line is a row.
        rest = chain(taken, remaining)
        yield from enumerate((split_line(line, delimiter) for line in rest), number)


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
