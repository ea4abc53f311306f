"""Which rows of a table are titles and headings, and which column holds the text."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

import regex

from explorer.errors import InputError
from explorer.text.formats import Choices, Extracted
from explorer.text.formats.budget import Budget
from explorer.text.formats.fragments import without_tags

Rows = list[list[str]]
Columns = dict[str, list[str]]

HEADINGS = "text texts sentence sentences content body review reviews comment comments message"
OTHER_HEADINGS = (
    "abstract answer answers author caption category description feedback headline id label line "
    "lyrics messages name note notes opinion paragraph phrase post question quote response "
    "responses sentiment speaker summary title transcript tweet tweets user utterance word words"
)
HEADING_WORDS = {*HEADINGS.split(), *OTHER_HEADINGS.split()}
AS_IN_CODE = re.compile(r"\w+_\w+|[A-Za-z]+0")  # Such as free_text, or Q1 once its digits are 0.
SURVEY_MARKS = ('{"ImportId"', "Open-Ended Response")  # In Qualtrics' and SurveyMonkey's headings.
MOST_COLUMNS = 200
NUMBER = re.compile(r"[-+]?\d[-\d.,:/ T]*(?:[AP]M)?(?: ?(?:Z|GMT|UTC)?[-+\d:]*)")  # Or a date.
LETTER = regex.compile(r"\p{L}")


def from_sheets(
    sheets: Iterable[Rows], encoding: str, notes: list[str], choices: Choices, budget: Budget
) -> Extracted:
    """Sheets with the same headings are one table."""
    tables: list[Columns] = []
    columns: Columns = {}
    titles: list[str] = []
    repeats = blank = widest = 0
    for sheet in sheets:
        above, rows = _split_titles([row for row in sheet if is_filled(row)])
        titles += above
        if not rows:
            continue
        blank += _count_blank_rows(sheet, first=rows[0])
        width = max(map(len, rows))
        widest = max(widest, width)
        budget.check_cells(len(rows) * min(width, MOST_COLUMNS) - sum(map(len, rows)))
        headings: list[str] = []
        if _has_headings(rows):
            headings = rows.pop(0)
            body = _without_further_headings(headings, rows)
            repeats += len(rows) - len(body)
            rows = body
        tables.append(_columns(headings, rows))
        for name, cells in tables[-1].items():
            columns.setdefault(name, []).extend(cells)
    if columns and not any(columns.values()):
        raise InputError("it has headings, but no rows. Choose a table with some text in it.")

    notes = list(notes)
    if titles:
        more = f" and {len(titles) - 1:,} more" if len(titles) > 1 else ""
        notes.append(f"Left out as a title above the table: “{titles[0][:60]}”{more}.")
    if repeats:
        notes.append(f"Further rows of headings were left out: {repeats:,}.")
    found = from_columns(columns, encoding, notes, choices)
    text_column = found.columns[0]
    notes = list(found.notes)
    if widest > MOST_COLUMNS:
        notes.append(f"Of its {widest:,} columns, the first {MOST_COLUMNS} were read.")
    if others := sum(text_column not in table for table in tables):
        notes.append(f"Sheets with no column “{text_column}” were left out: {others:,}.")
    return replace(found, notes=notes, beside=_beside(text_column, tables), blank_rows=blank)


def is_filled(row: list[str]) -> bool:
    return any(map(str.strip, row))


def _count_blank_rows(sheet: Rows, first: list[str]) -> int:
    """Those below the table's first row. Empty lines at the end of a file are not rows."""
    start = sheet.index(first)
    end = next(at for at in reversed(range(len(sheet))) if sheet[at])
    return sum(not is_filled(row) for row in sheet[start : end + 1])


def _beside(text_column: str, tables: list[Columns]) -> Columns:
    """The other cells of the rows that were read. They are blank where a sheet lacks a column."""
    read = [table for table in tables if text_column in table]
    beside: Columns = {name: [] for table in read for name in table if name != text_column}
    for name in list(beside)[MOST_COLUMNS:]:
        del beside[name]
    for table in read:
        blanks = [""] * len(table[text_column])
        for name, cells in beside.items():
            cells += table.get(name, blanks)
    return beside


def from_columns(columns: Columns, encoding: str, notes: list[str], choices: Choices) -> Extracted:
    """The chosen column or, failing that, the one with most text. Each row is a document."""
    sizes = {name: _letters(cells) for name, cells in columns.items()}
    names = sorted(
        (name for name in sizes if sizes[name]),
        key=lambda name: (name != choices.column, -sizes[name]),
    )
    if not names:
        raise InputError("no column of it holds words. Choose a table with some text in it.")
    note = f"The text was taken from “{names[0]}”, each row as a document."
    if choices.column not in (None, names[0]):
        note = f"It has no column of text called “{choices.column}”. {note}"
    cells = list(map(without_tags, columns[names[0]]))
    if cells != columns[names[0]]:
        note += " Its <br> and <p> tags were read as breaks, and other HTML was left out."
    return Extracted(cells, encoding, [*notes, note], columns=names)


def _split_titles(rows: Rows) -> tuple[list[str], Rows]:
    """The lines above the table, which are titles or headings for groups of columns, and it."""
    if not rows:
        return [], []
    start = 0
    filled = [sum(bool(cell.strip()) for cell in row) for row in rows[:200]]
    if Counter(filled).most_common(1)[0][0] > 1 or max(filled[:4]) > 1 == filled[0]:
        start = next(at for at, count in enumerate(filled) if count > 1)
        # A sentence with others below it in its column is a row whose other cells are empty.
        if _is_sentence(rows[start][0]) and any(_is_sentence(row[0]) for row in rows[:start]):
            start = 0
    elif len(rows) > 2 and rows[1][0].strip().lower() in HEADINGS.split():
        start = 1
    top = rows[start : start + 3]
    if (
        list(map(_has_number, top)) == [False, False, True]
        and sum(map(bool, top[0])) < sum(map(bool, top[1]))
        and not any(map(_is_sentence, top[0] + top[1]))
    ):
        start += 1
    return [" ".join(" ".join(row).split()) for row in rows[:start]], rows[start:]


def _has_headings(rows: Rows) -> bool:
    first, *rest = max(_columns([], rows[:1000]).values(), key=_letters)
    if first.lower() in HEADINGS.split():
        return True
    if _has_number(rows[0]):
        return False
    if not rest:  # Names, and not the parts of a sentence with commas.
        return len(rows[0]) > 1 and not any(_is_sentence(c) or c[:1] == " " for c in rows[0])
    if len(rows) > 2 and _is_further_heading(rows[0], rows[1]) and _has_number(rows[-1]):
        return True
    if _is_sentence(first):  # Such as "Please tell us why.", if the other columns bear it out.
        return any(cell.strip().lower() in ("timestamp", "id") for cell in rows[0])
    if _has_number(rows[1]):
        return True
    answers = list(filter(None, rest)) or rest
    if first.endswith("?"):  # A survey's question, unless the table is one of questions.
        return len(rows[0]) > 1 and sum(cell.endswith("?") for cell in answers) < len(answers) / 5
    is_short = len(first) < 0.6 * sum(map(len, answers)) / len(answers)
    return is_short and not first.endswith((".", "!")) and _stands_apart(rows[:1000])


def _stands_apart(rows: Rows) -> bool:
    """Whether a short first row is unlike the rest. In doubt it is text, so that none is lost."""
    others = [row for row in rows[1:] if not _is_further_heading(rows[0], row) and row != rows[0]]
    signs = [len(others) < len(rows) - 1]  # Only headings come again.
    for column in _columns([], [rows[0], *others]).values():
        top, *below = (re.sub(r"\d+", "0", cell) for cell in column)  # "r01" is then like "r02".
        counts = Counter(filter(None, below))
        if top in counts and len(set(column[1:]) - {""}) > 1:
            return False
        are_labels = sum(count == 1 for count in counts.values()) <= counts.total() / 3
        signs += [
            bool(top) and set(top.lower().split()) <= HEADING_WORDS,
            bool(top and counts) and are_labels and top not in counts,
            top[:1].islower() and {cell[0].isupper() for cell in counts} == {True},
            bool(AS_IN_CODE.fullmatch(top)) and all(" " in cell for cell in counts),
        ]
    return any(signs)


def _without_further_headings(headings: list[str], rows: Rows) -> Rows:
    """Survey tools write up to three rows of headings, and joined files repeat theirs."""
    top = [row for row in rows[:2] if not _is_further_heading(headings, row)]
    return [row for row in top + rows[2:] if row != headings or len(row) == 1]


def _is_further_heading(headings: list[str], row: list[str]) -> bool:
    """It has a survey tool's mark, or says "Start Date" below "StartDate"."""

    def squeezed(cell: str) -> str:
        return cell.replace(" ", "").lower()

    if any(cell.startswith(SURVEY_MARKS) for cell in row):
        return True
    echoes = sum(squeezed(a) == squeezed(b) != "" for a, b in zip(headings, row, strict=False))
    return echoes >= 2 and not _has_number(row)


def _columns(headings: list[str], rows: Rows) -> Columns:
    width = min(max(map(len, [headings, *rows])), MOST_COLUMNS)
    columns: Columns = {}
    for at in range(width):
        name = headings[at].strip() if at < len(headings) else ""
        if not name or name in columns:
            name = f"column {at + 1}"
        columns[name] = [row[at].strip() if at < len(row) else "" for row in rows]
    return columns


def _has_number(row: list[str]) -> bool:
    return any(NUMBER.fullmatch(cell.strip()) for cell in row if len(cell) < 50)


def _is_sentence(cell: str) -> bool:
    """A question is not counted, since a survey's headings are questions."""
    cell = cell.strip()
    return cell.endswith("。") or (cell.endswith((".", "!")) and len(cell.split()) > 2)


def _letters(cells: list[str]) -> float:
    """How much text a column holds. A rating that many rows repeat counts once.

    Links and ids are long too, but they have digits and no spaces.
    """
    different = list(dict.fromkeys(cells))
    step = len(different) // 300 + 1
    prose = (cell for cell in different[::step] if " " in cell or not re.search(r"[\d/@]", cell))
    return step * sum(len(LETTER.findall(cell[:2000])) for cell in prose)
