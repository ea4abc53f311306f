"""The same few sentences, saved in every format."""

import csv
import gzip
import io
import json
import zipfile

import docx
import openpyxl
from fpdf import FPDF

LINES = [
    "The café wasn't open, so we walked home.",
    "Rain fell; the streets were empty and cold.",
    "At last the fire was lit for the night.",
]
TEXT = "\n".join(LINES)


def saved(save):
    stream = io.BytesIO()
    save(stream)
    return stream.getvalue()


def zipped(files):
    def save(stream):
        with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in files.items():
                archive.writestr(name, content)

    return saved(save)


def pdf(text=TEXT, password=None):
    document = FPDF()
    document.add_page()
    document.set_font("Helvetica")
    document.multi_cell(0, text=text)
    if password:
        document.set_encryption(password, password)
    return bytes(document.output())


def word():
    document = docx.Document()
    paragraph = document.add_paragraph(LINES[0][:6])
    paragraph.add_run(LINES[0][6:]).bold = True
    document.add_table(1, 1).cell(0, 0).text = LINES[1]
    document.add_paragraph(LINES[2])
    return saved(document.save)


ROWS = [["id", "author", "review"], *([n, "Ann Lee", line] for n, line in enumerate(LINES))]
UNTIDY = [["Reviews, May"], [], *ROWS[:2], ["", "", ""], *ROWS[2:]]


def table(rows, delimiter=","):
    stream = io.StringIO()
    csv.writer(stream, delimiter=delimiter).writerows(rows)
    return stream.getvalue().encode()


def workbook():
    book = openpyxl.Workbook()
    for row in UNTIDY:
        book.active.append(row)
    return saved(book.save)


def epub(**extra):
    items = '<item id="b" href="a%20b.xhtml"/><item id="a" href="z.xhtml"/>'
    return zipped(
        {
            "META-INF/container.xml": '<container><rootfile full-path="o/p.opf"/></container>',
            "o/p.opf": (
                f'<package xmlns="x">{items}<itemref idref="a"/><itemref idref="b"/></package>'
            ),
            "o/a b.xhtml": (
                "<?xml version='1.0' "
                f"encoding='utf-8'?><html><head><title/></head><body><p>{LINES[2]}</p></body></html>"
            ),
            "o/z.xhtml": f"<p>{LINES[0]}</p><p>{LINES[1]}</p>",
            **{f"META-INF/{name}.xml": content for name, content in extra.items()},
        }
    )


RECORDS = [{"id": f"a1b{n}", "post": {"body": line}} for n, line in enumerate(LINES)]
FILES = {
    "a.md": (
        f"---\ntitle: x\n---\n# {LINES[0]}\n\n- **Rain** fell; the [streets](http://x.invalid)\n  "
        f"were empty and cold.\n\n> {LINES[2]}"
    ).encode(),
    "a.html": (
        "<title>x</title><script>y()</script><p>The caf&eacute; wasn't <b>op</b>en,\nso we "
        f"walked home.<div>{LINES[1]}</div>{LINES[2]}"
    ).encode(),
    "a.srt": "".join(
        f"{n}\r\n00:00:0{n},000 --> 00:00:0{n},900\r\n<i>{line[:8]}</i>\r\n{line[9:]}\r\n\r\n"
        if line[8] == " "
        else f"{n}\r\n00:00:0{n},000 --> 00:00:0{n},900\r\n{line}\r\n\r\n"
        for n, line in enumerate(LINES, 1)
    ).encode(),
    "a.pdf": pdf(),
    "a.docx": word(),
    "a.epub": epub(),
    "a.xlsx": workbook(),
    "a.csv": table(ROWS),
    "semicolons.csv": table(UNTIDY, ";"),
    "stated.csv": b"sep=;\r\n" + table(ROWS, ";"),
    "headless.csv": table(ROWS[1:]),
    "one-column.csv": f"text\n{TEXT}".encode(),
    "a.tsv": table(UNTIDY, "\t").decode().encode("utf-16"),
    "a.json": json.dumps({"version": 1, "posts": RECORDS}, indent=1).encode(),
    "strings.json": json.dumps(LINES).encode(),
    "a.jsonl": "\n\n".join(map(json.dumps, RECORDS)).encode(),
    "a.csv.gz": gzip.compress(table(ROWS)),
    "a.zip": zipped(
        {
            "b/1.txt": LINES[0],
            "b/2.pdf": pdf("\n".join(LINES[1:])),
            "__MACOSX/._1": "x",
            "b/.DS_Store": "x",
        }
    ),
}
