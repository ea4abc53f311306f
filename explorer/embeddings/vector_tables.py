"""Vectors in a table: the Projector's TSV, and whatever pandas' `DataFrame.to_csv` writes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice

from explorer.embeddings.vector_rows import (
    Lines,
    Row,
    checked_width,
    is_number,
    numbers,
    wrong_width,
)
from explorer.errors import InputError
from explorer.text.formats.delimited import numbered_rows, split_line

SAMPLE = 50  # Lines, from which the layout is told.
TRANSPARENT = "latin-1"  # It turns any bytes into text, and back into the same bytes.
NUMBERED = re.compile(r"\D*\d+")  # A heading such as "7", "V7" or "dim_7".

Cells = list[list[str]]


@dataclass(frozen=True)
class Table:
    rows: Iterator[Row]
    dim: int
    headings: list[bytes]  # One for each of a row's labels.
    notes: list[str]


def table_delimiter(opening: list[bytes]) -> str | None:
    """The delimiter that parts most numbers. None for GloVe: words and numbers with spaces."""
    lines = [line.decode(TRANSPARENT) for line in opening]

    def numbers_parted(delimiter: str) -> int:
        rows = [split_line(line, delimiter) for line in lines[:5]]
        return sum(_is_numeric(cell) for row in rows for cell in row)

    best = max("\t;|, ", key=numbers_parted)
    in_glove = sum(is_number(field) for line in opening[:5] for field in line.split())
    if best != " ":
        return best if best in lines[0] and numbers_parted(best) >= max(in_glove, 1) else None
    cells = [split_line(line, " ") for line in lines]
    has_heading = lines[0].startswith(" ") and not all(line[0] == " " for line in lines)
    has_heading |= len(cells) > 1 and _has_header(cells) and any(map(_is_numeric, cells[1]))
    has_no_words = all(_is_decimal(row[0]) for row in cells) or _counts_up([r[0] for r in cells])
    return " " if has_heading or has_no_words or lines[0].endswith('"') else None


def read_table(lines: Lines, delimiter: str) -> Table:
    line_numbers: list[int] = []  # Blank lines are not among `lines`.

    def texts() -> Iterator[str]:
        for number, line in lines:
            line_numbers.append(number)
            yield line.decode(TRANSPARENT) + "\n"

    records = (
        (line_numbers[n - 1], cells) for n, cells in numbered_rows(texts(), delimiter) if any(cells)
    )
    sample = list(islice(records, SAMPLE))
    if not sample:
        raise InputError("The file has only empty cells. Choose a file of word vectors.")
    header = sample.pop(0)[1] if _has_header([cells for _, cells in sample]) else []
    body = [cells for _, cells in sample]
    width = len(header or body[0])
    columns = [[row[at] for row in body if at < len(row)] for at in range(width)]

    dimensions = _dimensions(header, columns)
    dim = checked_width(len(dimensions))
    others = sorted(set(range(width)).difference(dimensions))
    labels = [at for at in others if not _is_index(header[at] if header else None, columns[at])]
    labels.sort(key=lambda at: all(map(_is_numeric, columns[at])))  # Words before counts.

    def rows() -> Iterator[Row]:
        for number, cells in chain(sample, records):
            if len(cells) != width:
                raise wrong_width(number, found=max(len(cells) - len(others), 0), dim=dim)
            fields = [cells[at].replace(",", ".") for at in dimensions]
            words = [cells[at].encode(TRANSPARENT) for at in labels]
            yield Row(words, numbers(fields, number, dim))

    notes = ["The first line was taken for a header."] if header else []
    if len(labels) < len(others):
        notes.append("A column of row numbers was left out.")
    if len(labels) > 1:
        places = ", ".join(str(at + 1) for at in sorted(labels[1:])[:10])
        notes.append(f"These columns were taken for labels, not for numbers of a vector: {places}.")
    names = [(header[at] if header else "") or f"column {at + 1}" for at in labels]
    return Table(rows(), dim, [name.encode(TRANSPARENT) for name in names], notes)


def _has_header(rows: Cells) -> bool:
    """pandas numbers its columns from 0, unless they have names."""
    if len(rows) < 2:
        return False
    first, second = rows[:2]
    above_numbers = [top for top, cell in zip(first, second, strict=False) if _is_numeric(cell)]
    if above_numbers and not any(map(_is_numeric, above_numbers)):
        return True
    digits = [cell.strip() for cell in first if _is_numeric(cell)]
    if digits and first[0] == "":  # The corner above pandas' index.
        return all(float(cell.replace(",", ".")).is_integer() for cell in digits)
    has_decimals = any(_is_decimal(cell) for row in rows[1:] for cell in row)
    return _counts_up(digits) and len(digits) > (1 if has_decimals else 3)


def _dimensions(header: list[str], columns: Cells) -> list[int]:
    """The columns that make up the vectors."""
    numeric = [
        at for at, cells in enumerate(columns) if 2 * sum(map(_is_numeric, cells)) >= len(cells)
    ]
    if header:
        # Beside headings that are numbered, one such as "count" or "year" is no dimension.
        numbered = [at for at in numeric if NUMBERED.fullmatch(header[at].strip())]
        if len(numbered) > len(numeric) / 2:
            numeric = numbered
        return [at for at in numeric if not _is_index(header[at], columns[at]) and header[at]]

    first = columns[0]
    if not _is_numeric(first[0]) and len(first) > 1 and all(map(_is_decimal, first[1:])):
        raise InputError("Line 1 starts with text, where the others have a number. Mend it.")
    has_words = not all(map(_is_numeric, first)) and not any(map(_is_decimal, first[:1]))
    has_decimals = any(_is_decimal(cell) for cells in columns[1:] for cell in cells)
    if has_words or (has_decimals and _is_index(None, first)):
        return [at for at in numeric if at > 0]
    return numeric


def _is_index(heading: str | None, cells: list[str]) -> bool:
    """Whether a column holds only the rows' own numbers."""
    if heading is None:
        return len(cells) > 1 and _counts_up(cells)
    return heading.lower() in ("", "index", "id", "unnamed: 0") and _counts_up(cells)


def _counts_up(cells: list[str]) -> bool:
    return any(cells == list(map(str, range(n, n + len(cells)))) for n in (0, 1))


def _is_numeric(cell: str) -> bool:
    return is_number(cell.replace(",", "."))


def _is_decimal(cell: str) -> bool:
    return _is_numeric(cell) and any(mark in cell for mark in ".,")
