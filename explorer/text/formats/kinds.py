"""Telling what a file is, from its extension and its content."""

import io
import re
import zlib
from pathlib import PurePosixPath
from zipfile import BadZipFile, ZipFile

from explorer.errors import InputError

# The kinds whose content shows what they are.
KINDS = {
    ".pdf": "a PDF",
    ".docx": "a Word document",
    ".pptx": "a PowerPoint presentation",
    ".xlsx": "an Excel workbook",
    ".xls": "an Excel 97–2003 workbook",
    ".odt": "an OpenDocument text",
    ".ods": "an OpenDocument spreadsheet",
    ".rtf": "a rich text document",
    ".epub": "an EPUB book",
    ".zip": "a zip archive",
    ".gz": "a gzip archive",
}
# Extensions that promise plain text, with the kind that each is read as.
PLAIN = {
    **{kind: kind for kind in (".txt", ".csv", ".tsv")},
    **dict.fromkeys((".html", ".htm", ".xhtml"), ".html"),
    **dict.fromkeys((".md", ".markdown"), ".md"),
    **dict.fromkeys((".xml", ".tei"), ".xml"),
    **dict.fromkeys((".srt", ".vtt", ".ass", ".ssa"), ".srt"),
    **dict.fromkeys((".json", ".jsonl", ".ndjson"), ".json"),
}
# How a file begins, for one whose extension says nothing.
OPENINGS = {
    ".html": re.compile(r"\s*<(?:!doctype html|html)\b", re.IGNORECASE),
    ".xml": re.compile(r"\s*<(?:\?xml|TEI|svg)\b"),
    ".srt": re.compile(r"\s*(?:WEBVTT|\d+\s+[\d:,]+ --> )"),
}
OFFICE_FOLDERS = {"word": ".docx", "ppt": ".pptx", "xl": ".xlsx"}
MEDIA_TYPES = {
    "application/epub+zip": ".epub",
    "application/vnd.oasis.opendocument.text": ".odt",
    "application/vnd.oasis.opendocument.spreadsheet": ".ods",
}
PACKAGE_MARKS = {"mimetype", "[Content_Types].xml", "Index/Document.iwa", "META-INF/MANIFEST.MF"}
OTHER_PACKAGES = {
    ".odp": "an OpenDocument presentation",
    ".odg": "an OpenDocument drawing",
    ".pages": "a Pages document",
    ".key": "a Keynote presentation",
    ".numbers": "a Numbers spreadsheet",
    ".vsdx": "a Visio drawing",
    ".xps": "an XPS document",
}
OLD_DOCUMENTS = (".doc", ".ppt")
PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".heic", ".tif", ".tiff", ".bmp")
ZIP_ERRORS = (BadZipFile, EOFError, zlib.error, OSError, ValueError, NotImplementedError)
DAMAGED_ARCHIVE = "the archive is damaged or cut short. Download or make it again."


def kind_of(name: str, data: bytes) -> str:
    """The usual extension for this kind of file. It is blank for plain text of no known kind."""
    if not data:
        raise InputError("it is empty. Choose a file with some text in it, or paste a passage.")
    said = PurePosixPath(name).suffix.lower()
    actual = _by_content(data, said)
    if actual is None and said in KINDS:
        raise InputError(
            f"it is not {KINDS[said]}: it is damaged, or has the wrong extension. If it is plain "
            "text, rename it to .txt."
        )
    if actual and said != actual and (said in KINDS or said in PLAIN):
        raise InputError(f"it is {KINDS[actual]} with the wrong extension. Rename it to {actual}.")
    return actual or PLAIN.get(said, "")


def has_encoding(name: str) -> bool:
    """Whether a choice of encoding could change how a file of this name is read."""
    said = PurePosixPath(name).suffix.lower()
    return said == ".rtf" or said not in (*KINDS, *OTHER_PACKAGES, *OLD_DOCUMENTS, *PICTURES)


def kind_of_text(text: str) -> str:
    return next((kind for kind, opening in OPENINGS.items() if opening.match(text)), ".txt")


def open_zip(data: bytes) -> ZipFile:
    try:
        return ZipFile(io.BytesIO(data))
    except ZIP_ERRORS as error:
        raise InputError(DAMAGED_ARCHIVE) from error


def _by_content(data: bytes, said: str) -> str | None:
    if data.startswith(b"\x1f\x8b"):
        return ".gz"
    if b"%PDF-" in data[: 1024 if said == ".pdf" else 5]:
        return ".pdf"
    if data[:100].lstrip(b"\xef\xbb\xbf \r\n").startswith(b"{\\rtf"):
        return ".rtf"
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return _kind_of_zip(open_zip(data), said)
    if not data.startswith(b"\xd0\xcf\x11\xe0"):  # Office's container, until 2007.
        return None
    if said == ".xls":
        return ".xls"
    raise InputError(
        "it is an old or locked Office document. Save it as .docx, .pptx or .xlsx, with no "
        "password."
    )


def _kind_of_zip(archive: ZipFile, said: str) -> str:
    """Many programs save a zip archive of markup, which must never be read as words."""
    names = set(archive.namelist())
    try:
        if kind := _kind_of_package(archive, names):
            return kind
    except ImportError:
        raise
    except Exception as error:  # Each kind of compression has its own errors, and so has XML.
        raise InputError(DAMAGED_ARCHIVE) from error
    if not names & PACKAGE_MARKS and said in ("", *KINDS, *PLAIN):
        return ".zip"
    what = OTHER_PACKAGES.get(said, f"a {said or 'zip'} package made by another program")
    raise InputError(f"it is {what}, which cannot be read. Export it as .pdf, .docx or .txt.")


def _kind_of_package(archive: ZipFile, names: set[str]) -> str | None:
    if "META-INF/container.xml" in names:
        return ".epub"
    if "mimetype" in names:
        with archive.open("mimetype") as file:
            media_type = file.read(100).decode().strip()
        return MEDIA_TYPES.get(media_type.removesuffix("-template"))
    if "_rels/.rels" not in names:
        return None
    from explorer.text.formats import office

    main = office.main_part(archive) or ""
    return OFFICE_FOLDERS.get(main.partition("/")[0]) if main.endswith(".xml") else None
