"""Any paragraphs, saved in every format by that format's own library where it has one."""

import gzip
import html
import json
import textwrap

import docx
import openpyxl
import pptx
import xlwt
from fpdf import FPDF
from odf import opendocument
from odf.table import Table, TableCell, TableRow
from odf.text import P

from tests.text.documents import saved, table, zipped


def rows(paragraphs):
    return [["id", "author", "review"], *([n, "Ann", each] for n, each in enumerate(paragraphs))]


def txt(paragraphs):
    return "\n\n".join(textwrap.fill(each, 70) for each in paragraphs).encode()


def tagged(paragraphs, tag):
    return "".join(f"<{tag}>{html.escape(each, quote=False)}</{tag}>\n" for each in paragraphs)


def web_page(paragraphs):
    return f"<html><body>{tagged(paragraphs, 'p')}</body></html>".encode()


def tei(paragraphs):
    return (
        f"<TEI><teiHeader>Unread</teiHeader><text>{tagged(paragraphs, 'p')}</text></TEI>".encode()
    )


def epub(paragraphs):
    package = '<package><item id="a" href="a.xhtml"/><itemref idref="a"/></package>'
    container = '<container><rootfile full-path="p.opf"/></container>'
    return zipped(
        {"META-INF/container.xml": container, "p.opf": package, "a.xhtml": web_page(paragraphs)}
    )


def rtf(paragraphs):
    body = "\\par\n".join(paragraphs)
    escaped = "".join(each if each.isascii() else f"\\u{ord(each)}?" for each in body)
    return f"{{\\rtf1\\ansi{{\\fonttbl{{\\f0 Times;}}}}{escaped}}}".encode()


def cues(paragraphs, decimal):
    def time(second):
        return f"{second // 3600:02}:{second // 60 % 60:02}:{second % 60:02}{decimal}000"

    return "".join(
        f"{n + 1}\n{time(n)} --> {time(n + 1)}\n{each}\n\n" for n, each in enumerate(paragraphs)
    ).encode()


def pdf(paragraphs):
    document = FPDF()
    document.set_font("Helvetica", size=10)
    lines = [line for each in paragraphs for line in textwrap.wrap(each, 90)]
    for number, line in enumerate(lines):
        if number % 50 == 0:
            document.add_page()
        document.text(20, 20 + 5 * (number % 50), line)
    return bytes(document.output())


def word(paragraphs):
    document = docx.Document()
    last = document.add_paragraph()
    for each in paragraphs:
        last.insert_paragraph_before(each)
    return saved(document.save)


def slides(paragraphs):
    deck = pptx.Presentation()
    for first in range(0, len(paragraphs), 20):
        slide = deck.slides.add_slide(deck.slide_layouts[1])
        slide.placeholders[1].text = "\n".join(paragraphs[first : first + 20])
    return saved(deck.save)


def odt(paragraphs):
    document = opendocument.OpenDocumentText()
    for each in paragraphs:
        document.text.addElement(P(text=each))
    return saved(document.write)


def ods(paragraphs):
    sheet = Table(name="Reviews")
    for values in rows(paragraphs):
        row = TableRow()
        for value in values:
            cell = TableCell(valuetype="string")
            cell.addElement(P(text=str(value)))
            row.addElement(cell)
        sheet.addElement(row)
    book = opendocument.OpenDocumentSpreadsheet()
    book.spreadsheet.addElement(sheet)
    return saved(book.write)


def xlsx(paragraphs):
    book = openpyxl.Workbook()
    for row in rows(paragraphs):
        book.active.append(row)
    return saved(book.save)


def xls(paragraphs):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Reviews")
    for row, values in enumerate(rows(paragraphs)):
        for column, value in enumerate(values):
            sheet.write(row, column, value)
    return saved(book.save)


WRITERS = {
    ".txt": txt,
    ".md": txt,
    ".html": web_page,
    ".xml": lambda paragraphs: f"<items>{tagged(paragraphs, 'item')}</items>".encode(),
    ".tei": tei,
    ".rtf": rtf,
    ".srt": lambda paragraphs: cues(paragraphs, ","),
    ".vtt": lambda paragraphs: b"WEBVTT\n\n" + cues(paragraphs, "."),
    ".pdf": pdf,
    ".docx": word,
    ".pptx": slides,
    ".odt": odt,
    ".epub": epub,
    ".csv": lambda paragraphs: table(rows(paragraphs)),
    ".tsv": lambda paragraphs: table(rows(paragraphs), "\t"),
    ".xlsx": xlsx,
    ".xls": xls,
    ".ods": ods,
    ".json": lambda paragraphs: json.dumps([{"text": each} for each in paragraphs]).encode(),
    ".jsonl": lambda paragraphs: "\n".join(json.dumps({"t": each}) for each in paragraphs).encode(),
    ".txt.gz": lambda paragraphs: gzip.compress(txt(paragraphs)),
    ".zip": lambda paragraphs: zipped(
        {f"{n:06}.txt": txt(paragraphs[n : n + 100]) for n in range(0, len(paragraphs), 100)}
    ),
}
