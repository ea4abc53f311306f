"""The rows of a CSV or TSV file. CleverCSV finds the delimiter."""

import io
import re
from collections import Counter
from collections.abc import Iterable
from itertools import islice

from explorer.text.formats.quoting import numbered_rows, split_leniently, split_line
from explorer.text.formats.tables import Rows, is_filled

__all__ = ["DELIMITERS", "numbered_rows", "split_line", "split_rows"]

DELIMITERS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas"}  # Rarest in prose first.
SAMPLE = 20_000
STRAY_QUOTES = "Quotation marks that break CSV's rules were read as text"
MORE_CELLS = "A row has more cells than the others, so its text may be cut short"


def split_rows(text: str, usual: str) -> tuple[Rows, list[str]]:
    """The rows, blank ones too, and notes on how they were read."""
    stated = re.match(r"sep=([,;\t|])\r?\n", text)  # Excel's way to name it.
    delimiter = stated[1] if stated else _find_delimiter(text)
    if stated:
        text = "\n" + text[stated.end() :]
    if delimiter:
        rows, notes = _table(text, delimiter)
        if stated or _is_table(_opening(rows)):
            if delimiter != usual:
                notes.insert(0, f"Its cells are parted by {DELIMITERS[delimiter]}.")
            return rows, notes
    faults: list[int] = []
    numbered = numbered_rows(io.StringIO(text, newline=""), usual, faults)
    return [row and [usual.join(row)] for _, row in numbered], _named(STRAY_QUOTES, faults)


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


def _table(text: str, delimiter: str) -> tuple[Rows, list[str]]:
    faults: list[int] = []
    numbered = list(numbered_rows(io.StringIO(text, newline=""), delimiter, faults))
    opening = _opening(row for _, row in numbered)
    widths = Counter(len(_unquoted(row, delimiter)) for row in opening)
    width = max(widths, key=widths.__getitem__, default=1)
    widest_heading = max(map(len, opening[:1]), default=1)
    is_table = _is_table(opening)
    rows = []
    too_wide = []
    for number, row in numbered:
        if len(inner := _unquoted(row, delimiter)) == width:
            row = inner
        elif len(row) > max(width, widest_heading) and is_table:
            row = _rejoined(row, delimiter, width)
            if is_filled(row[width:]):
                too_wide.append(number)
        rows.append(row)
    return rows, _named(STRAY_QUOTES, faults) + _named(MORE_CELLS, too_wide)


def _opening(rows: Iterable[list[str]]) -> Rows:
    return list(islice(filter(is_filled, rows), 200))


def _unquoted(row: list[str], delimiter: str) -> list[str]:
    """A spreadsheet that did not split a line saves all of it as one cell, in quotation marks."""
    if not row or delimiter not in row[0] or is_filled(row[1:]):
        return row
    cells = split_leniently(row[0], delimiter)
    is_prose = len(cells) < 2 or cells[1].startswith(" ") or (len(row) > 1 and '"' not in row[0])
    return row if is_prose else cells


def _rejoined(row: list[str], delimiter: str, width: int) -> list[str]:
    """A comma with a space after it was part of a text that should have been quoted."""
    cells = row[:1]
    for cell in row[1:]:
        if cell.startswith(" "):
            cells[-1] += delimiter + cell
        else:
            cells.append(cell)
    return cells if len(cells) == width else row


def _named(fault: str, lines: list[int]) -> list[str]:
    if not lines:
        return []
    more = f" and {len(lines) - 5:,} more" if len(lines) > 5 else ""
    return [f"{fault}: see line {', '.join(map(str, lines[:5]))}{more}."]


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
