"""Handing a file to the reader for its kind."""

import re
from collections.abc import Generator

from explorer.errors import InputError
from explorer.text.decoding import BINARY, decode
from explorer.text.formats import (
    Choices,
    Extracted,
    delimited,
    epub,
    markup,
    office,
    pdf,
    records,
    subtitles,
    tables,
    web_pages,
    workbooks,
)
from explorer.text.formats.budget import Budget, check_runs
from explorer.text.formats.kinds import KINDS, kind_of_text, open_zip

MARKUP = {
    ".html": web_pages.from_html,
    ".md": markup.from_markdown,
    ".xml": markup.from_xml,
    ".rtf": markup.from_rtf,
    ".srt": subtitles.from_subtitles,
}
PACKAGES = {
    ".docx": ("Word", office.from_docx),
    ".pptx": ("PowerPoint", office.from_pptx),
    ".odt": ("OpenDocument", office.from_odt),
    ".epub": ("EPUB", epub.from_epub),
}
WORKBOOKS = {
    ".xlsx": ("Excel", workbooks.sheets_of),
    ".xls": ("Excel", workbooks.old_sheets_of),
    ".ods": ("OpenDocument", workbooks.sheets_of),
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
            text, notes = yield from pdf.from_pdf(data, budget)
            return Extracted([text], "PDF", notes, wrapped=True, typeset=True)
        if kind in WORKBOOKS:
            format_name, sheets_of = WORKBOOKS[kind]
            return tables.from_sheets(sheets_of(data, budget), format_name, [], choices, budget)
        format_name, read = PACKAGES[kind]
        text, notes = read(open_zip(data))
        return Extracted([text], format_name, notes)
    except (InputError, MemoryError):
        raise
    except Exception as error:  # These libraries raise many kinds for a damaged file.
        raise InputError(
            f"it is {KINDS[kind]}, but a damaged one. Save or download it again."
        ) from error


def _from_text(kind: str, data: bytes, choices: Choices, budget: Budget) -> Extracted:
    decoded = decode(data, choices.encoding)
    text = decoded.text
    opening = text[:20_000]
    if len(CONTROL.findall(opening)) > 0.01 * len(opening):  # Any bytes fit some encoding.
        raise InputError(BINARY)
    notes = [decoded.assumption] if decoded.assumption else []
    kind = kind or kind_of_text(opening)
    if kind in MARKUP:
        text, left_out = MARKUP[kind](text)
        return Extracted([text], "RTF" if kind == ".rtf" else decoded.encoding, notes + left_out)
    if kind == ".json":
        return records.from_json(text, decoded.encoding, notes, choices, budget)
    if kind in USUAL_DELIMITERS:
        check_runs(text)
        rows, oddities = delimited.split_rows(text, USUAL_DELIMITERS[kind])
        return tables.from_sheets([rows], decoded.encoding, notes + oddities, choices, budget)
    return Extracted([text], decoded.encoding, notes, wrapped=True)
