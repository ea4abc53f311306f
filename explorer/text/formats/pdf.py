"""The text of a PDF, a page at a time."""

import re
import threading
import zlib
from collections.abc import Generator
from contextlib import suppress

import regex

from explorer.errors import InputError
from explorer.text.formats.budget import Budget

MARGIN_HYPHEN = re.compile("[\ufffe\x02]")  # PDFium's mark for a hyphen and the line end after it.
PAGE_NUMBER = re.compile(r"[-–— ]*(?:page )?\d+(?: ?(?:/|of) ?\d+)?[-–— ]*", re.IGNORECASE)
# Scripts that run from right to left, and those from Devanagari to Khmer, whose letters combine.
SHAPED = regex.compile(r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}\u0900-\u109f\u1780-\u17ff]")
STREAM = re.compile(rb">>\s*stream\r?\n?")
PICTURE = re.compile(rb"/Subtype\s*/Image")
USUAL_SWELLING = 20  # The drawing of honest pages is no more than this many times the file's size.
_pdfium = threading.Lock()  # It is not safe among threads.


def from_pdf(data: bytes, budget: Budget) -> Generator[float, None, tuple[str, list[str]]]:
    """Yield the share of the pages that is done. Return their lines, and notes.

    PDFium is quick, but it reverses or splits the words of shaped scripts. So a page that has any
    is read again, glyph by glyph.
    """
    import pypdfium2

    _check_streams(data, budget)
    try:
        with _pdfium:
            document = pypdfium2.PdfDocument(data)
            count = len(document)
    except pypdfium2.PdfiumError as error:
        if "password" in str(error).lower():
            raise InputError("it is locked with a password. Save an unlocked copy.") from error
        raise
    glyphs = None
    pages = []
    size = doubtful = 0
    try:
        for number in range(count):
            with _pdfium:
                page = document[number]
                text = page.get_textpage().get_text_range()
                page.close()
            size += len(text)
            budget.check(size)
            if SHAPED.search(text):
                from explorer.text.formats.glyphs import GlyphReader  # A browser has no pdfminer.

                glyphs = glyphs or GlyphReader(data)
                again = glyphs.text_of_page(number)
                doubtful += not again
                text = again or text
            pages.append(_without_page_number(text))
            yield (number + 1) / count
    finally:
        with _pdfium:
            document.close()
    blank = sum(not page.strip() for page in pages)
    if blank == count:
        raise InputError("it has no text, so it is probably a scan. Run it through OCR first.")
    counts = {
        "Pages with no text, which may be scans, were left out": blank,
        "Pages that are damaged, so that their words may be reversed or split": doubtful,
    }
    notes = [f"{what}: {number:,} of {count:,}." for what, number in counts.items() if number]
    return "\n".join(filter(None, pages)), notes


def _check_streams(data: bytes, budget: Budget) -> None:
    """PDFium unpacks a page's stream whole, however large. It never unpacks a picture."""
    size = -USUAL_SWELLING * len(data)
    for found in STREAM.finditer(data):
        before = data[max(found.start() - 2000, 0) : found.start()]
        if PICTURE.search(before.rpartition(b"endobj")[2]):
            continue
        stream = zlib.decompressobj()
        with suppress(zlib.error):  # It is packed in another way, or not at all.
            for start in range(found.end(), len(data), 4096):
                size += len(stream.decompress(data[start : start + 4096]))
                budget.check(size)
                if stream.eof:
                    break


def _without_page_number(page: str) -> str:
    lines = MARGIN_HYPHEN.sub("-\n", page).splitlines()
    edges = (0, len(lines) - 1)
    return "\n".join(
        line
        for number, line in enumerate(lines)
        if not (line.strip().isdecimal() or (number in edges and PAGE_NUMBER.fullmatch(line)))
    )
