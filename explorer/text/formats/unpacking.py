"""Telling what a file is, opening archives within a budget, and choosing each file's reader."""

import gzip
import io
import re
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import PurePosixPath
from zipfile import BadZipFile, ZipFile, ZipInfo

from explorer.errors import InputError
from explorer.text.decoding import decode
from explorer.text.formats import Choices, Extracted, documents, markup, tables

MAX_BYTES = 50_000_000
MAX_FILES = 1_000
DEEPEST = 3  # Archives within archives.
PACKAGES = {
    "word/document.xml": ".docx",
    "xl/workbook.xml": ".xlsx",
    "META-INF/container.xml": ".epub",
}
KINDS = {
    ".pdf": "a PDF",
    ".docx": "a Word document",
    ".xlsx": "an Excel workbook",
    ".epub": "an EPUB book",
    ".zip": "a zip archive",
    ".gz": "a gzip archive",
}
MARKUP = {
    ".html": markup.from_html,
    ".htm": markup.from_html,
    ".xhtml": markup.from_html,
    ".md": markup.from_markdown,
    ".markdown": markup.from_markdown,
    ".srt": markup.from_subtitles,
}
TABLES = {".csv": ",", ".tsv": "\t"}
RECORDS = (".json", ".jsonl", ".ndjson")
ZIP_ERRORS = (BadZipFile, EOFError, zlib.error, OSError, ValueError, NotImplementedError)

Found = tuple[str, Extracted | InputError]


@dataclass
class Budget:
    """What is left of one visitor's limits."""

    size: int
    files: int

    def check(self, size: int, how: str = "is") -> None:
        if size > self.size:
            others = ", with the files before it," * (size <= MAX_BYTES)
            raise InputError(
                f"it {how}{others} over the limit of {MAX_BYTES // 10**6} MB. Choose a part of it."
            )


def open_file(
    name: str, data: bytes, choices: Choices, budget: Budget, depth: int = 0
) -> Iterator[Found]:
    """Each text in the file, or why it was not read."""
    try:
        budget.check(len(data))
        kind = _kind(name, data)
        if kind not in (".zip", ".gz"):
            found = _extract(kind, data, choices, budget)
            size = len(data) if kind not in KINDS else sum(map(len, found.documents))
            budget.check(size, "unpacks to")
            budget.size -= size
            yield name, found
        elif depth == DEEPEST:
            raise InputError("it is an archive inside too many others. Unpack it first.")
        elif kind == ".gz":
            yield from open_file(
                re.sub(r"(?i)\.gz$", "", name), _gunzip(data, budget), choices, budget, depth + 1
            )
        else:
            yield from _open_zip(name, data, choices, budget, depth + 1)
    except InputError as error:
        yield name, error


def _kind(name: str, data: bytes) -> str:
    """The extension, checked against the content."""
    said, actual = PurePosixPath(name).suffix.lower(), None
    if not data:
        raise InputError("it is empty. Choose a file with some text in it, or paste a passage.")
    if data.startswith(b"\x1f\x8b"):
        actual = ".gz"
    elif b"%PDF-" in data[: 1024 if said == ".pdf" else 5]:
        actual = ".pdf"
    elif data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        names = _zip(data).namelist()
        actual = next((kind for part, kind in PACKAGES.items() if part in names), ".zip")
    elif data.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError(
            "it is an old or locked Office document. Save it as .docx or .xlsx, with no password."
        )
    if actual is None and said in KINDS:
        raise InputError(
            f"it is not {KINDS[said]}: it is damaged, or has the wrong extension. If it is plain "
            "text, rename it to .txt."
        )
    if (
        actual
        and said != actual
        and (said == ".txt" or said in {*KINDS, *MARKUP, *TABLES, *RECORDS})
    ):
        raise InputError(f"it is {KINDS[actual]} with the wrong extension. Rename it to {actual}.")
    return actual or said


def _zip(data: bytes) -> ZipFile:
    try:
        return ZipFile(io.BytesIO(data))
    except ZIP_ERRORS as error:
        raise InputError(
            "the archive is damaged or cut short. Download or make it again."
        ) from error


def _gunzip(data: bytes, budget: Budget) -> bytes:
    try:
        unpacked = gzip.GzipFile(fileobj=io.BytesIO(data)).read(budget.size + 1)
    except ZIP_ERRORS as error:
        raise InputError(
            "the archive is damaged or cut short. Download or make it again."
        ) from error
    budget.check(len(unpacked), "unpacks to")
    return unpacked


def _open_zip(
    name: str, data: bytes, choices: Choices, budget: Budget, depth: int
) -> Iterator[Found]:
    def wanted(entry: ZipInfo) -> bool:
        return not (
            entry.filename.endswith("/")
            or re.search(r"(^|/)(\.[^./]|__MACOSX|Thumbs\.db|desktop\.ini)", entry.filename)
        )

    archive = _zip(data)
    entries = sorted(filter(wanted, archive.infolist()), key=lambda entry: entry.filename)
    if not entries:
        raise InputError("the archive is empty. Choose another.")
    if len(entries) - 1 > budget.files:
        raise InputError(
            f"it holds {len(entries):,} files, which goes over the limit of {MAX_FILES:,}. Choose "
            "fewer."
        )
    budget.check(sum(entry.file_size for entry in entries), "unpacks to")
    budget.files -= len(entries) - 1
    for entry in entries:
        inner = f"{name}/{entry.filename}"
        try:
            with archive.open(entry) as member:
                content = member.read(entry.file_size)
        except RuntimeError:
            yield (
                inner,
                InputError(
                    "it is locked with a password, or packed in an unusual way. Unpack it first."
                ),
            )
        except Exception:  # Each kind of compression has its own errors.
            yield (
                inner,
                InputError("its place in the archive is damaged. Download or make it again."),
            )
        else:
            yield from open_file(inner, content, choices, budget, depth)


def _extract(kind: str, data: bytes, choices: Choices, budget: Budget) -> Extracted:
    if kind in KINDS:
        try:
            return _extract_document(kind, data, choices, budget)
        except InputError:
            raise
        except Exception as error:  # These libraries raise many kinds for a damaged file.
            raise InputError(
                f"it is {KINDS[kind]}, but a damaged one. Save or download it again."
            ) from error
    decoded = decode(data, choices.encoding)
    text, notes = decoded.text, [decoded.assumption] if decoded.assumption else []
    if kind in MARKUP:
        return Extracted([MARKUP[kind](text)], decoded.encoding, notes)
    if kind in RECORDS:
        return _from_columns(tables.json_columns(text), decoded.encoding, notes, choices)
    if kind in TABLES:
        rows, delimiter = tables.split_rows(text, TABLES[kind])
        notes += (
            [f"Its cells are parted by {tables.DELIMITERS[delimiter]}."]
            if delimiter not in ("", TABLES[kind])
            else []
        )
        return _from_sheets([rows], decoded.encoding, notes, choices)
    return Extracted([text], decoded.encoding, notes, wrapped=True)


def _extract_document(kind: str, data: bytes, choices: Choices, budget: Budget) -> Extracted:
    if kind == ".pdf":
        return Extracted([documents.from_pdf(data, budget.size)], "PDF", wrapped=True)
    archive = _zip(data)
    budget.check(
        sum(entry.file_size for entry in archive.infolist()) // 2, "unpacks to"
    )  # Much is markup.
    if kind == ".docx":
        return Extracted([documents.from_docx(data)], "Word")
    if kind == ".epub":
        return Extracted([documents.from_epub(archive)], "EPUB")
    return _from_sheets(documents.from_xlsx(data).values(), "Excel", [], choices)


def _from_sheets(
    sheets: Iterable[list[list[str]]], encoding: str, notes: list[str], choices: Choices
) -> Extracted:
    """Sheets with the same headings are one table."""
    columns: tables.Columns = {}
    titles: list[str] = []
    for sheet in sheets:
        above, rows = tables.split_titles(sheet)
        titles += above
        for heading, cells in tables.columns_of(rows).items():
            columns.setdefault(heading, []).extend(cells)
    if titles:
        more = f" and {len(titles) - 1:,} more" if titles[1:] else ""
        notes = [*notes, f"Left out as a title above the table: “{titles[0][:60]}”{more}."]
    return _from_columns(columns, encoding, notes, choices)


def _from_columns(
    columns: tables.Columns, encoding: str, notes: list[str], choices: Choices
) -> Extracted:
    names = tables.ranked(columns, choices.column)
    lacking = f"It has no column of text called “{choices.column}”. " * (
        choices.column not in (None, names[0])
    )
    note = f"{lacking}The text was taken from “{names[0]}”, each row as a document."
    cells = [tables.BREAK.sub("\n\n", cell) for cell in columns[names[0]]]
    if cells != columns[names[0]]:
        note += " Its <br> and <p> tags were read as breaks."
    return Extracted(cells, encoding, [*notes, note], names)
