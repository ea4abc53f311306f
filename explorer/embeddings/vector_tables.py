"""Vectors in a table: the Projector's TSV, and whatever pandas' `DataFrame.to_csv` writes."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice

import numpy as np

from explorer.embeddings.table_columns import (
    WORD_HEADINGS,
    choose_dimensions,
    likeness_to_words,
    vector_fields,
)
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

Cells = list[list[str]]


@dataclass(frozen=True)
class TableOfVectors:
    rows: Iterator[Row]
    dim: int
    headings: list[bytes]  # One for each of a row's labels.
    notes: list[str]


def table_delimiter(opening: list[bytes]) -> str | None:
    """The delimiter that parts most numbers. None for GloVe: words and numbers with spaces."""
    lines = [line.decode(TRANSPARENT) for line in opening]
    for delimiter in "\t;|,":
        if _has_whole_vectors(lines, delimiter):
            return delimiter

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


def _has_whole_vectors(lines: list[str], delimiter: str) -> bool:
    """Whether the rows have a vector in one cell. The first may be headings."""
    rows = [cells for _, cells in numbered_rows((f"{line}\n" for line in lines), delimiter)]
    if delimiter == "\t" and "[" not in lines[0] and is_number(lines[0].rpartition(" ")[2]):
        return False  # A word, a tab and numbers with spaces are GloVe's format.
    telling = rows[1:3] or rows
    has_vectors = all(len(row) > 1 and any(map(vector_fields, row)) for row in telling)
    return has_vectors and len(rows[0]) == len(telling[0])


def read_table(lines: Lines, delimiter: str) -> TableOfVectors:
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

    whole = [at for at, cells in enumerate(columns) if cells and vector_fields(cells[0])]
    if len(whole) > 1:
        places = ", ".join(str(at + 1) for at in whole[:5])
        raise InputError(f"Columns {places} all hold whole vectors. Keep only one of them.")
    dimensions = whole or _dimensions(header, columns)
    dim = checked_width(len(_fields(columns[whole[0]][0])) if whole else len(dimensions))
    others = sorted(set(range(width)).difference(dimensions))
    labels = [at for at in others if not _is_index(header[at] if header else None, columns[at])]

    def likeness(at: int) -> tuple[object, ...]:
        is_word, *rest = likeness_to_words(header[at] if header else "", columns[at])
        return is_word, not all(map(_is_numeric, columns[at])), *rest  # Words before counts.

    words_at = max(labels, key=likeness, default=None)
    labels.sort(key=lambda at: at != words_at)

    def rows() -> Iterator[Row]:
        for number, cells in chain(sample, records):
            if len(cells) != width:
                raise wrong_width(number, found=max(len(cells) - len(others), 0), dim=dim)
            if whole:
                fields = _fields(cells[whole[0]])
            else:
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
    return TableOfVectors(rows(), dim, [name.encode(TRANSPARENT) for name in names], notes)


def _fields(cell: str) -> list[str]:
    fields = vector_fields(cell) or []
    if "..." in fields:
        raise InputError(
            "The vectors were saved with “...” in place of most of their numbers. Save the table "
            "again, with each vector as a list: vector.tolist()."
        )
    return fields


def _has_header(rows: Cells) -> bool:
    """pandas numbers its columns from 0, unless they have names."""
    if len(rows) < 2:
        return False
    first, second = rows[:2]
    if any(map(vector_fields, second)):
        return not any(map(vector_fields, first))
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
        numeric = [at for at in numeric if header[at].strip().lower() not in WORD_HEADINGS or at]
        values = [np.array([_value(cell) for cell in columns[at]]) for at in numeric]
        words = {cell for cells in columns[:2] for cell in cells if not _is_numeric(cell)}
        places = choose_dimensions([header[at] for at in numeric], values, words)
        return [numeric[at] for at in places]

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


def _value(cell: str) -> float:
    """Zero for a damaged cell, which is refused when its row is read."""
    value = float(cell.replace(",", ".")) if _is_numeric(cell) else 0.0
    return value if np.isfinite(value) else 0.0


def _is_decimal(cell: str) -> bool:
    return _is_numeric(cell) and any(mark in cell for mark in ".,")
