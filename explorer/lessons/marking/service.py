"""Marking the files that were dropped on the page /marks."""

from collections import Counter
from collections.abc import Sequence

from explorer import locations
from explorer.classroom import slug
from explorer.errors import InputError
from explorer.lessons import catalogue, sheets
from explorer.lessons.format import parse_lesson
from explorer.lessons.lesson import Lesson
from explorer.lessons.marking.hand_ins import Received, receive
from explorer.lessons.marking.marks import mark
from explorer.lessons.marking.spreadsheet import spreadsheet
from explorer.lessons.marking.summary import summary
from explorer.text.formats.unpacking import CLUTTER


def mark_files(files: Sequence[tuple[str, bytes]] = ()) -> dict[str, str]:
    """`Marked` in figures/static/marking.js. The sheet's own file may be among the files."""
    given: list[Lesson] = []
    received: list[Received] = []
    for name, content in files:
        if name.lower().endswith(".toml"):
            given.append(parse_lesson(content, name))
        elif not CLUTTER.search(name):
            received += receive(name, content)
    if not received:
        raise InputError("Now add the students' files, or the zip that holds them.")
    sheet = given[-1] if given else _open_sheet_of(received)
    marks = mark(sheet, received)
    told = summary(marks)
    return {
        "title": sheet.title,
        "name": f"marks-{slug(sheet.title)}",
        "summary": told.markup,
        "page": sheets.document(f"{sheet.title}: marks", told),
        "spreadsheet": spreadsheet(marks),
    }


def _open_sheet_of(received: Sequence[Received]) -> Lesson:
    """Students can open this page too. So a lecturer's sheet for handing in is marked only for
    someone who has its file.
    """
    named = Counter((each.hand_in.title, each.hand_in.version) for each in received if each.hand_in)
    if not named:
        raise InputError(f"{received[0].file} cannot be marked. {received[0].problem}")
    [(wanted, _)] = named.most_common(1)
    for name, sheet in catalogue.sheets().items():
        is_bundled = catalogue.sheet_files()[name].parent == locations.EXERCISES
        if (sheet.title, sheet.version) == wanted and (is_bundled or sheet.use != "hand-in"):
            return sheet
    raise InputError(f"This is homework for “{wanted[0]}”. Now add that sheet's own .toml file.")
