"""PDF, Word, EPUB and Excel files."""

import io
import posixpath
import threading
from itertools import islice
from urllib.parse import unquote
from zipfile import ZipFile

from explorer.errors import InputError
from explorer.text.decoding import decode
from explorer.text.formats import markup

WIDEST_SHEET = 200
_pdfium = threading.Lock()  # It is not safe among threads.


def from_pdf(data: bytes, most: int) -> str:
    """It stops soon after `most` characters."""
    import pypdfium2

    pages, size = [], 0
    with _pdfium:
        try:
            document = pypdfium2.PdfDocument(data)
        except pypdfium2.PdfiumError as error:
            if "password" in str(error).lower():
                raise InputError("it is locked with a password. Save an unlocked copy.") from error
            raise
        try:
            for page in document:
                # PDFium marks a hyphen that only broke a word at the margin.
                text = (
                    page.get_textpage().get_text_range().replace("\ufffe", "").replace("\x02", "")
                )
                pages.append(
                    "\n".join(line for line in text.splitlines() if not line.strip().isdecimal())
                )
                page.close()
                if (size := size + len(text)) > most:
                    break
        finally:
            document.close()
    if not any(map(str.strip, pages)):
        raise InputError("it has no text, so it is probably a scan. Run it through OCR first.")
    return "\n".join(pages)


def from_docx(data: bytes) -> str:
    """Every paragraph, those in tables too, with tracked changes accepted."""
    import docx
    from docx.oxml.ns import qn

    marks = {
        qn("w:tab"): " ",
        qn("w:br"): "\n",
        qn("w:cr"): "\n",
        qn("w:p"): "\n",
        qn("w:noBreakHyphen"): "-",
    }
    body = docx.Document(io.BytesIO(data)).element.body
    # A text box is stored twice, for old and new versions of Word.
    for fallback in body.findall(".//{*}Fallback"):
        fallback.getparent().remove(fallback)
    return "".join(marks.get(each.tag) or each.text or "" for each in body.iter(qn("w:t"), *marks))


def from_epub(archive: ZipFile) -> str:
    """The chapters in reading order."""
    from defusedxml.ElementTree import fromstring

    root = (
        fromstring(archive.read("META-INF/container.xml")).find(".//{*}rootfile").get("full-path")
    )
    package = fromstring(archive.read(root))
    places = {item.get("id"): unquote(item.get("href")) for item in package.iterfind(".//{*}item")}
    order = dict.fromkeys(places[each.get("idref")] for each in package.iterfind(".//{*}itemref"))
    chapters = [posixpath.normpath(posixpath.join(posixpath.dirname(root), each)) for each in order]
    if "META-INF/encryption.xml" in archive.namelist():
        locked = unquote(archive.read("META-INF/encryption.xml").decode(errors="replace"))
        if any(chapter in locked for chapter in chapters):  # Fonts alone are often scrambled.
            raise InputError("it is locked against copying (DRM). Choose an unlocked book.")
    return "\n".join(
        markup.from_html(decode(archive.read(each)).text) for each in dict.fromkeys(chapters)
    )


def from_xlsx(data: bytes) -> dict[str, list[list[str]]]:
    """The rows of each visible sheet. A formula gives its last result, and is never run."""
    import openpyxl

    book, sheets = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True), {}
    for sheet in book.worksheets:
        if sheet.sheet_state == "visible":
            sheet.reset_dimensions()  # Some programs state them wrongly.
            rows = filter(any, islice(sheet.iter_rows(values_only=True), 2**20))
            sheets[sheet.title] = [
                ["" if cell is None else str(cell) for cell in row[:WIDEST_SHEET]] for row in rows
            ]
    return sheets
