"""PDF files and EPUB books."""

import posixpath
import re
import threading
from urllib.parse import unquote
from zipfile import ZipFile

from explorer.errors import InputError
from explorer.text.decoding import decode
from explorer.text.formats import markup
from explorer.text.formats.trees import Text, parse_xml

MARGIN_HYPHEN = re.compile("[\ufffe\x02]")  # PDFium's mark for a hyphen and the line end after it.
PAGE_NUMBER = re.compile(r"[-–— ]*(?:page )?\d+(?: ?(?:/|of) ?\d+)?[-–— ]*", re.IGNORECASE)
_pdfium = threading.Lock()  # It is not safe among threads.


def from_pdf(data: bytes, most: int) -> str:
    """The lines as they are on the pages. It stops soon after `most` characters."""
    import pypdfium2

    pages = []
    size = 0
    with _pdfium:
        try:
            document = pypdfium2.PdfDocument(data)
        except pypdfium2.PdfiumError as error:
            if "password" in str(error).lower():
                raise InputError("it is locked with a password. Save an unlocked copy.") from error
            raise
        try:
            for page in document:
                pages.append(_without_page_number(page.get_textpage().get_text_range()))
                page.close()
                size += len(pages[-1])
                if size > most:
                    break
        finally:
            document.close()
    if not any(map(str.strip, pages)):
        raise InputError("it has no text, so it is probably a scan. Run it through OCR first.")
    return "\n".join(filter(None, pages))


def _without_page_number(page: str) -> str:
    lines = MARGIN_HYPHEN.sub("-\n", page).splitlines()
    edges = (0, len(lines) - 1)
    return "\n".join(
        line
        for number, line in enumerate(lines)
        if not (line.strip().isdecimal() or (number in edges and PAGE_NUMBER.fullmatch(line)))
    )


def from_epub(archive: ZipFile) -> Text:
    """The chapters in reading order."""
    container = parse_xml(archive.read("META-INF/container.xml"))
    package_path = container.find(".//{*}rootfile").get("full-path")
    package = parse_xml(archive.read(package_path))
    folder = posixpath.dirname(package_path)
    items = {item.get("id"): item for item in package.iterfind(".//{*}item")}
    in_order = [items[each.get("idref")] for each in package.iterfind(".//{*}itemref")]
    paths = dict.fromkeys(
        posixpath.normpath(posixpath.join(folder, unquote(item.get("href"))))
        for item in in_order
        if not item.get("media-type", "").startswith(("image/", "audio/", "video/"))
    )
    if "META-INF/encryption.xml" in archive.namelist():
        locked = unquote(archive.read("META-INF/encryption.xml").decode(errors="replace"))
        if any(path in locked for path in paths):  # Fonts alone are often scrambled.
            raise InputError("it is locked against copying (DRM). Choose an unlocked book.")
    chapters = [markup.from_html(decode(archive.read(path)).text) for path in paths]
    notes = dict.fromkeys(note for _, notes in chapters for note in notes)
    return "\n".join(text for text, _ in chapters), list(notes)
