"""Handing a file to the reader for its kind.

A reader is named as "module:function", and imported with its library when its format is met.
"""

import re
from collections.abc import Callable, Generator
from pkgutil import resolve_name
from typing import Any

from explorer.errors import InputError
from explorer.text.decoding import BINARY, decode
from explorer.text.formats import Choices, Extracted
from explorer.text.formats.budget import Budget, check_runs
from explorer.text.formats.kinds import KINDS, kind_of_text, open_zip

MARKUP = {
    ".html": "web_pages:from_html",
    ".md": "markdown:from_markdown",
    ".xml": "markup:from_xml",
    ".rtf": "markup:from_rtf",
    ".srt": "subtitles:from_subtitles",
}
PACKAGES = {
    ".docx": ("Word", "office:from_docx"),
    ".pptx": ("PowerPoint", "office:from_pptx"),
    ".odt": ("OpenDocument", "office:from_odt"),
    ".epub": ("EPUB", "epub:from_epub"),
}
WORKBOOKS = {
    ".xlsx": ("Excel", "workbooks:sheets_of"),
    ".xls": ("Excel", "workbooks:old_sheets_of"),
    ".ods": ("OpenDocument", "workbooks:sheets_of"),
}
USUAL_DELIMITERS = {".csv": ",", ".tsv": "\t"}
CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")


def extract(
    kind: str, data: bytes, choices: Choices, budget: Budget
) -> Generator[float, None, Extracted]:
    """The text of one file. A reader that goes page by page yields the share that is done."""
    if kind not in (".pdf", *PACKAGES, *WORKBOOKS):
        return _from_text(kind, data, choices, budget)
    try:
        if kind == ".pdf":
            text, notes = yield from _reader("pdf:from_pdf")(data, budget)
            return Extracted([text], "PDF", notes, wrapped=True, typeset=True)
        if kind in WORKBOOKS:
            format_name, sheets_of = WORKBOOKS[kind]
            sheets = _reader(sheets_of)(data, budget)
            return _reader("tables:from_sheets")(sheets, format_name, [], choices, budget)
        format_name, read = PACKAGES[kind]
        text, notes = _reader(read)(open_zip(data))
        return Extracted([text], format_name, notes)
    except (InputError, MemoryError, ImportError):
        raise
    except Exception as error:  # These libraries raise many kinds for a damaged file.
        raise InputError(
            f"it is {KINDS[kind]}, but a damaged one. Save or download it again."
        ) from error


def _reader(name: str) -> Callable[..., Any]:
    return resolve_name(f"explorer.text.formats.{name}")


def _from_text(kind: str, data: bytes, choices: Choices, budget: Budget) -> Extracted:
    decoded = decode(data, choices.encoding)
    text = decoded.text
    opening = text[:20_000]
    if len(CONTROL.findall(opening)) > 0.01 * len(opening):  # Any bytes fit some encoding.
        raise InputError(BINARY)
    notes = [decoded.assumption] if decoded.assumption else []
    kind = kind or kind_of_text(opening)
    if kind in MARKUP:
        text, left_out = _reader(MARKUP[kind])(text)
        return Extracted([text], "RTF" if kind == ".rtf" else decoded.encoding, notes + left_out)
    if kind == ".json":
        return _reader("records:from_json")(text, decoded.encoding, notes, choices, budget)
    if kind in USUAL_DELIMITERS:
        budget.check_lines(text)
        check_runs(text)
        rows, oddities = _reader("delimited:split_rows")(text, USUAL_DELIMITERS[kind])
        notes += oddities
        return _reader("tables:from_sheets")([rows], decoded.encoding, notes, choices, budget)
    return Extracted([text], decoded.encoding, notes, wrapped=True)
