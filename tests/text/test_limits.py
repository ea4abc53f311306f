"""A small file that stands for a huge text is refused before it is opened, by the limit's name."""

import json
import zlib

import pytest
import python_calamine

from explorer import InputError, read_corpus
from explorer.lessons.format import read_lesson
from explorer.text.packing import LONGEST_SENTENCE
from explorer.text.reading import read_files
from tests.text.test_readers import WRITTEN, with_part, word
from tests.text.writers import WRITERS

LONG = "word " * 6000


def read(name, data):
    return read_files([(name, data.encode() if isinstance(data, str) else data)])


def ods(row="", cell="", text=LONG):
    content = (
        f"<office:document-content><office:spreadsheet><table:table table:name='a'>"
        f"<table:table-row {row}>"
        f"<table:table-cell office:value-type='string' {cell}><text:p>{text}</text:p>"
        "</table:table-cell></table:table-row></table:table></office:spreadsheet>"
        "</office:document-content>"
    )
    return with_part(WRITTEN[".ods"], "content.xml", content)


def xlsx(rows):
    cells = "<row><c t='s'><v>0</v></c></row>" * rows
    sheet = f"<worksheet><sheetData>{cells}</sheetData></worksheet>"
    book = with_part(WRITTEN[".xlsx"], "xl/worksheets/sheet1.xml", sheet)
    return with_part(book, "xl/sharedStrings.xml", f"<sst><si><t>{LONG}</t></si></sst>")


SWELLING = {
    "rows.ods": lambda: ods(row="table:number-rows-repeated='100000'"),
    "columns.ods": lambda: ods(cell="table:number-columns-repeated='16000'"),
    "letters.ods": lambda: ods(
        "table:number-rows-repeated='1000000'", "table:number-columns-repeated='9'", text="a"
    ),
    "spaces.ods": lambda: ods(text="a<text:s text:c='2000000000'/>"),
    "shared.xlsx": lambda: xlsx(100_000),
    "shared.xls": lambda: WRITERS[".xls"]([LONG] * 8000),
}


@pytest.mark.parametrize("name", SWELLING)
def test_a_workbook_that_repeats_a_text_is_refused_unopened(name, tmp_path, monkeypatch):
    monkeypatch.delattr(python_calamine.CalamineWorkbook, "from_filelike")
    (tmp_path / name).write_bytes(SWELLING[name]())
    with pytest.raises(InputError, match="limit of 50 MB"):
        read(name, (tmp_path / name).read_bytes())
    with pytest.raises(InputError, match="limit of 200 MB"):
        read_corpus(tmp_path / name)


def test_a_table_of_endless_blank_lines_is_refused():
    with pytest.raises(InputError, match="limit of 2,000,000 lines"):
        read("a.csv", "id,text" + "\n" * 2_000_001 + "1,Hello")


def test_a_few_repeats_are_read():
    assert read("a.xlsx", xlsx(3)).size == 3 * 6000
    assert read("a.ods", ods(row="table:number-rows-repeated='3'")).size == 3 * 6000


def test_a_field_that_every_record_would_repeat_is_left_out():
    records = {"about": LONG, "year": 1999, "posts": [{"text": f"Post {n}"} for n in range(9000)]}
    corpus = read("a.json", json.dumps(records))
    assert (len(corpus.documents), corpus.column_names) == (9000, ["year"])
    assert corpus.notes[-1].endswith(": 1.")


@pytest.mark.parametrize("unit", ["a", "a,", "字", "!"])
def test_a_line_without_spaces_is_refused(unit):
    with pytest.raises(InputError, match="limit of 1,000,000 characters"):
        read("a.txt", unit * 1_000_001)


def test_a_text_of_endless_words_is_refused():
    with pytest.raises(InputError, match="limit of 100,000 characters"):
        read("a.txt", f"{'a' * 900_000} " * 2)


@pytest.mark.parametrize("unit", ["a" * 100, "a" * 100 + "\r\n"])
def test_an_endless_line_of_rich_text_is_refused_unparsed(unit, monkeypatch):
    picture = r"{\rtf1 One {\pict\pngblip " + unit * 11_000 + r"}two\par}"
    assert read("a.rtf", picture).documents == ["One two"]
    monkeypatch.setattr("striprtf.striprtf.rtf_to_text", None)
    with pytest.raises(InputError, match="limit of 1,000,000 characters"):
        read("a.rtf", r"{\rtf1 " + unit * 11_000 + "}")


def test_a_pdf_whose_stream_swells_is_refused_unless_that_is_a_picture():
    stream = b"/Filter/FlateDecode>>\nstream\n" + zlib.compress(bytes(60_000_000)) + b"\nendstream"
    page = WRITERS[".pdf"](["Two words"])
    assert read("a.pdf", page + b"endobj 9 0 obj<</Subtype/Image" + stream).size == 2
    with pytest.raises(InputError, match="limit of 50 MB"):
        read("a.pdf", page + b"endobj 9 0 obj<<" + stream)


def test_an_endless_word_is_left_out_and_counted():
    corpus = read("a.txt", f"See {'x' * 50_000} and {'y' * 201} here.")
    assert set(corpus.counts) == {"see", "and", "here"}
    assert max(map(len, corpus.lines)) <= LONGEST_SENTENCE
    assert corpus.notes[0].endswith(": 2.")
    with pytest.raises(InputError, match="limit of 200 characters"):
        read("a.txt", "x" * 50_000)


def test_an_endless_sentence_is_divided_and_keeps_every_word():
    words = [f"é{n}" for n in range(9000)]
    corpus = read("a.txt", " ".join(words))
    assert [word for sentence in corpus.sentences for word in sentence] == words
    assert " ".join(corpus.lines) == corpus.documents[0]
    assert max(map(len, corpus.lines)) <= LONGEST_SENTENCE


TOO_DEEP = {
    "a.json": ("[" * 5000 + '"a"' + "]" * 5000, "500"),
    "b.json": ('{"a":' * 501 + '"a"' + "}" * 501, "500"),
    "a.jsonl": ('"a"\n' + "[" * 5000 + "]" * 5000, "500"),
    "a.xml": ("<a>" * 5000 + "b" + "</a>" * 5000, "2,048"),
    "a.docx": (word("<p>" * 5000 + "</p>" * 5000), "2,048"),
    "a.md": (">" * 5000 + " a", "50"),
}


@pytest.mark.parametrize("name", TOO_DEEP)
def test_a_file_that_is_too_deep_is_called_so(name):
    data, limit = TOO_DEEP[name]
    with pytest.raises(InputError, match=f"too deep: the limit is {limit} "):
        read(name, data)


@pytest.mark.parametrize("levels", [30, 5000])
def test_a_lesson_that_is_too_deep_is_called_so(levels, tmp_path):
    (tmp_path / "a.toml").write_text(f"title = {'[' * levels}{']' * levels}")
    with pytest.raises(InputError, match="too deep: the limit is 20 "):
        read_lesson(tmp_path / "a.toml")
