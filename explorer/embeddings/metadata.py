"""The Embedding Projector's metadata: a table with a row of labels for each vector.

By the Projector's rules it is parted by tabs, and has headings only if it has several columns.
pandas and spreadsheets do not know that, so the number of rows has the last word.
"""

import io
import re
from dataclasses import dataclass

from explorer.embeddings.table_columns import WORD_HEADINGS
from explorer.errors import InputError
from explorer.text.decoding import decode
from explorer.text.formats.delimited import DELIMITERS, numbered_rows, split_line

ESCAPED = re.compile(r"'(?='*[=+@-].*[(|!])")  # See `exports.py`.
HEADINGS = {*WORD_HEADINGS, "label", "labels", "name", "index", "id"}
NUMBER = re.compile(r"-?\d+(?:\.\d+)?")

Rows = list[list[str]]


@dataclass(frozen=True)
class Labels:
    words: list[str]
    columns: dict[str, list[str]]  # The others, which can colour a map.
    notes: list[str]


def read_labels(data: bytes, count: int, *, cut: bool, encoding: str | None = None) -> Labels:
    """Labels for `count` vectors. If the vectors were `cut` short, there may be more labels."""
    try:
        decoded = decode(data, encoding)
    except InputError as error:
        raise InputError(f"The metadata was not read: {error}") from error
    text = re.sub(r"\r\n?", "\n", decoded.text).rstrip("\n")
    rows, delimiter = _rows(text, count, cut)
    notes = [decoded.assumption] if decoded.assumption else []
    if delimiter != "\t":
        notes.append(f"The metadata's cells are parted by {DELIMITERS[delimiter]}.")

    width = len(rows[0])
    names = [f"column {number}" for number in range(1, width + 1)]
    if len(rows) == count + 1 or (width > 1 and (cut or _starts_with_headings(rows))):
        names = [heading or name for heading, name in zip(rows.pop(0), names, strict=True)]
        if width == 1:
            notes.append("The metadata's first line was taken for a header.")
        found = f"has a header and {len(rows):,} labels"
    else:
        if width > 1 or rows[0][0].lower() in HEADINGS:
            notes.append(f"The metadata's first line, “{rows[0][0][:40]}”, was taken for a label.")
        found = f"has {len(rows):,} labels"
    if len(rows) < count or (len(rows) > count and not cut):
        raise InputError(f"The metadata {found} for {count:,} vectors. Give it one line for each.")

    columns = [
        (name, [row[at] if at < len(row) else "" for row in rows[:count]])
        for at, name in enumerate(names)
    ]
    while len(columns) > 1 and _is_index(*columns[0]):
        columns.pop(0)
    if not any(columns[0][1]) and len(columns) > 1:
        columns.pop(0)
    columns.sort(key=lambda column: column[0].lower() not in WORD_HEADINGS)
    words = [word[1:] if ESCAPED.match(word) else word for word in columns[0][1]]
    return Labels(words, dict(columns[1:]), notes)


def _rows(text: str, count: int, cut: bool) -> tuple[Rows, str]:
    lines = text.split("\n")
    delimiter = "\t" if "\t" in text else _other_delimiter(lines)
    rows = [split_line(line, delimiter) for line in lines]
    if len(rows) > count and not cut:  # A label in quotation marks may run over several lines.
        quoted = [row for _, row in numbered_rows(io.StringIO(text), delimiter)]
        if len(quoted) >= count:
            rows = quoted
    if len(rows) > count + 1 and len(rows[0]) > 1:  # In a single column, a blank may be a label.
        rows = [row for row in rows if any(map(str.strip, row))] or rows
    return [row or [""] for row in rows], delimiter


def _other_delimiter(lines: list[str]) -> str:
    """A label may hold a comma. So it must be in every line alike, and without prose's space."""
    for delimiter in ";,":
        rows = [split_line(line, delimiter) for line in lines[:200] if line]
        widths = set(map(len, rows))
        is_prose = all(row[-1].startswith(" ") for row in rows)
        if len(widths) == 1 and widths != {1} and not is_prose:
            return delimiter
    return "\t"


def _starts_with_headings(rows: Rows) -> bool:
    first, *body = rows[:200]
    if not first[0] or any(cell.lower() in HEADINGS for cell in first):
        return True
    return any(
        not NUMBER.fullmatch(top) and all(map(NUMBER.fullmatch, cells))
        for top, *cells in zip(first, *body, strict=False)
        if cells
    )


def _is_index(name: str, cells: list[str]) -> bool:
    """The rows' own numbers, which pandas writes first unless it is told not to."""
    if not all(cell.isdecimal() for cell in cells):
        return False
    is_unnamed = name in ("column 1", "Unnamed: 0") and len(set(cells)) == len(cells)
    counts_up = any(cells == list(map(str, range(n, n + len(cells)))) for n in (0, 1))
    return is_unnamed or counts_up
