"""Handing a file to the reader for its kind."""

import re

from explorer.errors import InputError
from explorer.text.decoding import BINARY, decode
from explorer.text.formats import (
    Choices,
    Extracted,
    delimited,
    documents,
    markup,
    office,
    records,
    subtitles,
    tables,
    workbooks,
)
from explorer.text.formats.kinds import KINDS, kind_of_text, open_zip

MARKUP = {
    ".html": markup.from_html,
    ".md": markup.from_markdown,
    ".xml": markup.from_xml,
    ".rtf": markup.from_rtf,
    ".srt": subtitles.from_subtitles,
}
PACKAGES = {
    ".docx": ("Word", office.from_docx),
    ".pptx": ("PowerPoint", office.from_pptx),
    ".odt": ("OpenDocument", office.from_odt),
    ".epub": ("EPUB", documents.from_epub),
}
WORKBOOKS = {".xlsx": "Excel", ".xls": "Excel", ".ods": "OpenDocument"}
USUAL_DELIMITERS = {".csv": ",", ".tsv": "\t"}
CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")


def extract(kind: str, data: bytes, choices: Choices, *, most: int) -> Extracted:
    """The text of one file. A reader that can stop early does so after `most` characters."""
    if kind not in (".pdf", *PACKAGES, *WORKBOOKS):
        return _from_text(kind, data, choices)
    try:
        if kind == ".pdf":
            return Extracted([documents.from_pdf(data, most)], "PDF", wrapped=True, typeset=True)
        if kind in WORKBOOKS:
            return tables.from_sheets(workbooks.sheets_of(data), WORKBOOKS[kind], [], choices)
        format_name, read = PACKAGES[kind]
        text, notes = read(open_zip(data))
        return Extracted([text], format_name, notes)
    except InputError:
        raise
    except Exception as error:  # These libraries raise many kinds for a damaged file.
        raise InputError(
            f"it is {KINDS[kind]}, but a damaged one. Save or download it again."
        ) from error


def _from_text(kind: str, data: bytes, choices: Choices) -> Extracted:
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
        return records.from_json(text, decoded.encoding, notes, choices)
    if kind in USUAL_DELIMITERS:
        rows, delimiter = delimited.split_rows(text, USUAL_DELIMITERS[kind])
        if delimiter not in ("", USUAL_DELIMITERS[kind]):
            notes.append(f"Its cells are parted by {delimited.DELIMITERS[delimiter]}.")
        return tables.from_sheets([rows], decoded.encoding, notes, choices)
    return Extracted([text], decoded.encoding, notes, wrapped=True)
