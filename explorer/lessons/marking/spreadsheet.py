"""The marks as CSV: a row for each student, and then one for each file that was not marked."""

import re

from explorer.figures.csv_files import as_csv
from explorer.lessons.marking.marks import Attempt, Marks, Row

# What a spreadsheet would turn into a date, or into a number that is written another way.
NOT_KEPT_AS_TYPED = re.compile(r"(?![1-9][0-9]{0,10}$)[-+−(]?[\d.][\d\s.,:/()%eE+-]*")


def spreadsheet(marks: Marks) -> str:
    tasks = [f"task {number}" for number in marks.sheet.tasks]
    headings = ["student", *tasks, "total", "out of", "file", "note"]
    rows = [_cells(row, len(tasks)) for row in [*marks.marked, *marks.unmarked]]
    return as_csv([[headings, *rows]])


def _cells(row: Row, tasks: int) -> list[str | float]:
    """A file that was not marked has empty cells, and never zeros."""
    points = [*map(_points, row.attempts.values()), row.total, row.most]
    notes = " ".join(row.notes)
    if not row.attempts:
        points, notes = [""] * (tasks + 2), f"Not marked. {notes}"
    return [_as_text(row.student), *points, _as_text(row.file), notes]


def _points(attempt: Attempt) -> str | float:
    if attempt.is_right is None:
        return "to read" if attempt.typed else "no answer"
    return attempt.step.points if attempt.is_right else 0


def _as_text(name: str) -> str:
    """`as_csv` does the same for whatever opens like a formula.

    >>> [_as_text(name) for name in ("Ada", "20270123", "007", "3-12", "12E45")]
    ['Ada', '20270123', "'007", "'3-12", "'12E45"]
    """
    return f"'{name}" if NOT_KEPT_AS_TYPED.fullmatch(name) else name
