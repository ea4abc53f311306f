"""Tables and JSON records: find the column that holds the text. Each row is a document."""

import csv
import io
import json
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

import regex

from explorer.errors import InputError

Columns = dict[str, list[str]]

DELIMITERS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars"}
HEADINGS = "text texts sentence sentences content body review reviews comment comments message"
MOST_COLUMNS = 200
NUMBER = re.compile(r"[-\d.,: ]+")
BREAK = re.compile(r"<br ?/?>|</?p>", re.IGNORECASE)  # As in reviews scraped from the web.
LETTER = regex.compile(r"\p{L}")


def split_rows(text: str, usual: str) -> tuple[list[list[str]], str]:
    """The rows, and the delimiter that cuts the first of them most evenly."""
    csv.field_size_limit(2**31 - 1)
    if stated := re.match(r"sep=([,;\t|])\r?\n", text):
        text, usual = text[stated.end() :], stated[1]

    def rows(delimiter: str, *, quoted: bool = True) -> Iterator[list[str]]:
        reader = csv.reader(
            io.StringIO(text, newline=""),
            delimiter=delimiter,
            strict=quoted,
            quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        )
        return (row for row in reader if any(map(str.strip, row)))

    def evenness(delimiter: str) -> float:
        try:
            sample = list(islice(rows(delimiter), 200))
        except csv.Error:
            sample = list(islice(rows(delimiter, quoted=False), 200))
        if not sample:
            return 0
        width, count = Counter(map(len, sample)).most_common(1)[0]
        # Prose has commas too, but it puts a space after them.
        prose = sum(cell[:1] == " " for row in sample for cell in row[1:]) / max(
            count * (width - 1), 1
        )
        return (width > 1) * count / len(sample) - 0.3 * min(prose, 1) + 0.01 * (delimiter == usual)

    best = usual if stated else max(DELIMITERS, key=evenness)
    lone = evenness(best) < 0.6  # One column: whatever would split it is part of the text.
    try:
        found = list(rows(usual if lone else best))
    except csv.Error:  # Quotation marks that are only part of the text.
        found = list(rows(usual if lone else best, quoted=False))
    return ([[usual.join(row)] for row in found], "") if lone else (found, best)


def split_titles(rows: list[list[str]]) -> tuple[list[str], list[list[str]]]:
    """The lines above the table, which are titles or headings for groups of columns, and it."""
    rows = whole = [row for row in rows if any(map(str.strip, row))]
    if not rows:
        return [], []
    filled = [sum(bool(cell.strip()) for cell in row) for row in rows[:200]]
    if Counter(filled).most_common(1)[0][0] > 1 or max(filled[:4]) > 1 == filled[0]:
        start = next(at for at, count in enumerate(filled) if count > 1)
        # A sentence with others below it in its column is a row whose other cells are empty.
        above = any(_is_sentence(row[0]) for row in rows[:start])
        if not (above and _is_sentence(rows[start][0])):
            rows = rows[start:]
    elif len(rows) > 2 and rows[1][0].strip().lower() in HEADINGS.split():
        rows = rows[1:]
    numeric = [any(NUMBER.fullmatch(cell) for cell in row if cell.strip()) for row in rows[:3]]
    if (
        numeric == [False, False, True]
        and sum(map(bool, rows[0])) < sum(map(bool, rows[1]))
        and not any(map(_is_sentence, rows[0] + rows[1]))
    ):
        rows = rows[1:]
    return [" ".join(" ".join(row).split()) for row in whole[: len(whole) - len(rows)]], rows


def columns_of(rows: list[list[str]]) -> Columns:
    """By heading, if the table has headings."""
    if not rows:
        return {}
    width = min(max(map(len, rows)), MOST_COLUMNS)
    table = [[(row[n:] or [""])[0].strip() for row in rows] for n in range(width)]
    if not _has_headings(table):
        return {f"column {n + 1}": cells for n, cells in enumerate(table)}
    columns: Columns = {}
    for n, (name, *cells) in enumerate(table, start=1):
        columns[name if name and name not in columns else f"column {n}"] = cells
    return columns


def _is_sentence(cell: str) -> bool:
    """A question is not counted, since a survey's headings are questions."""
    cell = cell.strip()
    return cell.endswith("。") or (cell.endswith((".", "!")) and len(cell.split()) > 2)


def _has_headings(table: list[list[str]]) -> bool:
    first, *rest = max(table, key=_letters)
    if not rest or _is_sentence(first) or any(NUMBER.fullmatch(cells[0]) for cells in table):
        return False
    numbers = any(NUMBER.fullmatch(cells[1]) for cells in table)
    short = len(first) < 0.6 * sum(map(len, rest)) / len(rest) and not first.endswith(
        (".", "!", "?", "。")
    )
    return numbers or short or first.lower() in HEADINGS.split()


def json_columns(text: str) -> Columns:
    """One value, or one on each line. Nested fields are named with dots, as in `post.body`."""
    try:
        values = [json.loads(text)]
    except (ValueError, RecursionError) as whole:
        values = []
        for number, line in enumerate(re.split(r"\r\n?|\n", text), start=1):
            try:
                values += [json.loads(line)] if line.strip() else []
            except (ValueError, RecursionError) as error:
                at = number if values else getattr(whole, "lineno", number)
                raise InputError(
                    f"line {at:,} is not valid JSON. Mend it, or rename the file to .txt."
                ) from error
    columns: Columns = {}
    waiting: list[tuple[str, object]] = [("", values)]
    while waiting:
        name, value = waiting.pop()
        if isinstance(value, str):
            columns.setdefault(name or "text", []).append(value)
        elif isinstance(value, list):
            waiting += [(name, each) for each in reversed(value)]
        elif isinstance(value, dict):
            # Keys that are numbers, as pandas writes them, are rows and not fields.
            waiting += [
                (name if key.isdecimal() else f"{name}.{key}".lstrip(".")[-80:], each)
                for key, each in reversed(value.items())
            ]
    return (
        columns
        if len(columns) <= MOST_COLUMNS
        else {"all fields": [cell for cells in columns.values() for cell in cells]}
    )


def ranked(columns: Columns, chosen: str | None) -> list[str]:
    """The columns that hold words: the chosen one first, and then those with most."""
    sizes = {name: _letters(cells) for name, cells in columns.items()}
    names = sorted(filter(sizes.get, sizes), key=lambda name: (name != chosen, -sizes[name]))
    if not names:
        raise InputError("no column of it holds words. Choose a table with some text in it.")
    return names


def _letters(cells: list[str]) -> float:
    """Links and ids are long too, but they have digits and no spaces."""
    step = len(cells) // 300 + 1
    prose = (cell[:2000] for cell in cells[::step] if " " in cell or not re.search(r"[\d/@]", cell))
    return step * sum(len(LETTER.findall(cell)) for cell in prose)
