"""Markup is never taken for words, whatever the format."""

import io
import zipfile

import mammoth
import openpyxl
import pptx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from odf import opendocument
from odf.table import Table, TableCell, TableRow

from explorer import InputError
from explorer.text.reading import read_files
from explorer.text.words import split_words
from tests.text.documents import FILES, LINES, saved, table, zipped
from tests.text.writers import WRITERS

WRITTEN = {kind: write(LINES) for kind, write in WRITERS.items()}


def read(name, data):
    return read_files([(name, data.encode() if isinstance(data, str) else data)])


def said(name, data):
    return [" ".join(words) for words in read(name, data).sentences]


@pytest.mark.parametrize("kind", WRITTEN)
def test_what_each_formats_own_library_writes_is_read(kind):
    assert read(f"a{kind}", WRITTEN[kind]).sentences == list(map(split_words, LINES))


@pytest.mark.parametrize(
    "kind", [".html", ".rtf", ".vtt", ".srt", ".docx", ".pptx", ".odt", ".tei"]
)
def test_markup_is_recognised_without_an_extension(kind):
    assert read("download", WRITTEN[kind]).sentences == list(map(split_words, LINES))


@settings(max_examples=400, deadline=None)
@given(st.sampled_from(list(WRITTEN)), st.floats(0, 1), st.binary(min_size=1, max_size=6))
def test_any_overwritten_bytes_give_words_or_a_refusal(kind, where, written):
    data = WRITTEN[kind]
    at = int(where * len(data))
    try:
        corpus = read(f"a{kind}", data[:at] + written + data[at + len(written) :])
    except InputError:
        return
    assert corpus.size > 0


@pytest.mark.parametrize(
    ("name", "parts", "what"),
    [
        ("a.odp", {"mimetype": "application/vnd.oasis.opendocument.presentation"}, "presentation"),
        ("a.pages", {"Index/Document.iwa": "words"}, "a Pages document"),
        ("a.kmz", {"doc.kml": "<kml>words</kml>"}, "a .kmz package"),
        ("a.zip", {"[Content_Types].xml": "<Types/>", "a.xml": "<a>words</a>"}, "package"),
    ],
)
def test_other_packages_are_refused_by_name(name, parts, what):
    with pytest.raises(InputError, match=f"{name} was not read: it is .*{what}"):
        read(name, zipped(parts))


def with_part(package, path, content):
    archive = zipfile.ZipFile(io.BytesIO(package))
    return zipped({name: archive.read(name) for name in archive.namelist()} | {path: content})


def word(body):
    space = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    document = f'<document xmlns="{space}"><body>{body}</body></document>'
    return with_part(WRITTEN[".docx"], "word/document.xml", document)


def run(text):
    return f"<r><t>{text}</t></r>"


def test_a_text_box_follows_its_paragraph_and_is_read_once():
    box = f"<txbxContent><p>{run('Boxed')}</p></txbxContent>"
    twice = f"<r><AlternateContent><Choice>{box}</Choice><Fallback>{box}</Fallback>"
    body = f"<p>{run('We rowed ')}{twice}</AlternateContent></r>{run('home.')}</p>"
    assert said("a.docx", word(body)) == ["we rowed home", "boxed"]


@pytest.mark.parametrize(
    "body",
    [
        f"<p><ins>{run('New ')}</ins><del><r><delText>old</delText></r></del>{run('text')}</p>",
        f"<p><r><instrText>PAGEREF x</instrText></r><hyperlink>{run('A link')}</hyperlink></p>",
        f"<sdt><sdtContent><p>{run('A')}<r><tab/></r>{run('form')}</p></sdtContent></sdt>",
        f"<tbl><tr><tc><p>{run('One')}</p></tc><tc><p>{run('Two')}</p></tc></tr></tbl>",
    ],
    ids=["tracked changes", "fields", "controls", "tables"],
)
def test_word_files_give_the_words_that_mammoth_finds(body):
    theirs = mammoth.extract_raw_text(io.BytesIO(word(body))).value
    assert said("a.docx", word(body)) == said("a.txt", theirs)


OPEN_DOCUMENT = (
    '<document xmlns="urn:oasis:names:tc:opendocument:xmlns:office:1.0"><body><p>The<s/>harbour'
    "<note><note-citation>1</note-citation><p>See below.</p></note><annotation><p>Why?</p>"
    "</annotation> froze.</p></body></document>"
)
WITH_FOOTNOTES = {
    "a.docx": word(f"<p>{run('The harbour')}<r><footnoteReference/></r>{run(' froze.')}</p>"),
    "a.odt": with_part(WRITTEN[".odt"], "content.xml", OPEN_DOCUMENT),
    "a.fodt": f"<?xml version='1.0'?>{OPEN_DOCUMENT}",
    "a.rtf": r"{\rtf1 The harbour{\footnote See below.} froze.}",
    "a.xml": "<TEI><text><p>The harbour<note>See below.</note> froze.</p></text></TEI>",
    "a.html": '<p>The harbour<a role="doc-noteref">a</a> froze.<sup>[12]</sup>',
}


@pytest.mark.parametrize("name", WITH_FOOTNOTES)
def test_footnotes_are_left_out_with_a_note(name):
    corpus = read(name, WITH_FOOTNOTES[name])
    assert corpus.documents == ["The harbour froze."]
    assert "footnote" in corpus.notes[0].lower()


def test_slides_are_read_in_the_order_shown_without_the_speakers_notes():
    deck = pptx.Presentation()
    for title in ("Second", "First"):
        slide = deck.slides.add_slide(deck.slide_layouts[0])
        slide.shapes.title.text = title
    slide.notes_slide.notes_text_frame.text = "Smile"
    order = deck.slides._sldIdLst
    order.append(order[0])
    corpus = read("a.pptx", saved(deck.save))
    assert corpus.documents == ["First\nSecond"]
    assert "speaker's notes" in corpus.notes[0]


CUE = "00:00:01.000 --> 00:00:02.000"
MARKED_UP = {
    "ruby.html": ("<ruby>東京<rp>(</rp><rt>とうきょう</rt><rp>)</rp></ruby>へ", "東京へ"),
    "ordinal.html": ("The 1<sup>st</sup> day", "The 1st day"),
    "footnote.md": ("The harbour[^1] froze.", "The harbour froze."),
    "long-front-matter.md": ("---\n# c\n" + "key: value\n" * 99 + "...\nText", "Text"),
    "rules.md": ("---\n\nText\n\n---\nMore", "Text\nMore"),
    "capitals.srt": (f"1\n{CUE}\n<I>Go</I> {{\\an8}}<FONT color=red>on</FONT>", "Go on"),
    "repeats.srt": (f"1\n{CUE}\nNo.\n\n2\n{CUE}\nNo.\n", "No. No."),
    "names.vtt": (
        f"WEBVTT\n\nNOTE a\n\nab-1\n{CUE}\n<v Ann>Go &amp;</v>\n\nNOTE b\n\nab-2\n{CUE}\nsee",
        "Go & see",
    ),
    "timed.vtt": (f"WEBVTT\n\n{CUE}\n \na<00:00:01.100><c> b</c><00:00:01.200><c> c</c>", "a b c"),
    "link.rtf": (
        r'{\rtf1 See {\field{\*\fldinst{HYPERLINK "http://x.invalid"}}{\fldrslt{\ul this}}} now}',
        "See this now",
    ),
    "russian.rtf": (r"{\rtf1\ansicpg1251 \'e4\'e0\cell \u-10179?\u-8704?}", "да\n😀"),
    "choice.xml": (
        "<TEI><text><p>A <choice><sic>teh</sic><corr>the</corr></choice> har<lb break='no'/>bour"
        "<lb/>wall</p></text></TEI>",
        "A the harbour wall",
    ),
    "entity.xml": ('<!DOCTYPE a SYSTEM "a.dtd"><a>caf&eacute; <i>no</i>ir</a>', "café noir"),
    "feed.xml": ("<rss><t>One</t><d>&lt;p&gt;Two&lt;/p&gt;</d></rss>", "One\nTwo"),
    "half-an-emoji.json": ('["Go \\ud83d on"]', "Go \ufffd on"),
}


@pytest.mark.parametrize("name", MARKED_UP)
def test_only_the_text_is_left(name):
    source, text = MARKED_UP[name]
    assert read(name, source).documents == [text]


def test_an_xml_file_cannot_make_us_open_another(tmp_path):
    (tmp_path / "other").write_text("private")
    source = f'<!DOCTYPE a [<!ENTITY e SYSTEM "{(tmp_path / "other").as_uri()}">]><a>Go &e;</a>'
    assert "private" not in read("a.xml", source).documents[0]


def test_broken_xml_is_refused_by_line():
    with pytest.raises(InputError, match="line 2 is not valid XML"):
        read("a.xml", "<a>\n<b></a>")


@pytest.mark.parametrize("kind", [".csv", ".xlsx", ".ods", ".json"])
def test_scraped_cells_lose_their_entities_and_tags(kind):
    cells = ["Fish &amp; chips, it&#39;s <b>good</b>.", 'A <a href="x">cafÃ©</a>&nbsp;near by.']
    documents = read(f"a{kind}", WRITERS[kind](cells)).documents
    assert documents == ["Fish & chips, it's good.", "A café near by."]


def test_a_stray_cell_far_from_the_table_is_refused_before_it_fills_the_memory():
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["BZ1048576"] = "Some words."
    with pytest.raises(InputError, match="stray cell"):
        read("a.xlsx", saved(book.save))


def ods_with_a_gap(*, ends_in_words):
    """LibreOffice pads a formatted sheet with empty cells, out to its last row and column."""
    sheet = Table(name="Notes")
    for rows, columns, words in [(1, 1, True), (1_000_000, 70, False), (1, 70, ends_in_words)]:
        row = TableRow(numberrowsrepeated=rows)
        row.addElement(TableCell(numbercolumnsrepeated=columns))
        if words:
            row.addElement(TableCell(valuetype="string", stringvalue="Here are some words."))
        sheet.addElement(row)
    book = opendocument.OpenDocumentSpreadsheet()
    book.spreadsheet.addElement(sheet)
    return saved(book.write)


def test_an_opendocument_sheet_is_refused_for_a_stray_cell_but_not_for_empty_ones():
    assert read("a.ods", ods_with_a_gap(ends_in_words=False)).documents == ["Here are some words."]
    with pytest.raises(InputError, match="stray cell"):
        read("a.ods", ods_with_a_gap(ends_in_words=True))


def test_hidden_and_empty_sheets_are_left_out():
    book = openpyxl.load_workbook(io.BytesIO(FILES["a.xlsx"]))
    book.create_sheet("empty")
    hidden = book.create_sheet("hidden")
    hidden.append(["A hidden sentence. " * 50])
    hidden.sheet_state = "hidden"
    assert read("a.xlsx", saved(book.save)).documents == LINES


TABLES = {
    "a letter in one cell": ('id,text\n1,"Dear Ann\nyes, do"\n', ["Dear Ann\nyes, do"]),
    "a quote left open": (
        'id,text\n1,"Go, now."\n2,"Stay here.\n3,"Sit, now."\n',
        ["Go, now.", '"Stay here.', "Sit, now."],
    ),
    "semicolons beside commas": ("1;Well, yes\n2;No, not\n", ["Well, yes", "No, not"]),
    "joined files": ("id,text\n1,One day\nid,text\n2,Two days\n", ["One day", "Two days"]),
    "a question with no dates": (
        "Name,What did you think?\nAnn,Good\nBo,Too long\n",
        ["Good", "Too long"],
    ),
    "questions alone": (
        "Who is it?\nWhy not?\nWhere to?\n",
        ["Who is it?", "Why not?", "Where to?"],
    ),
    "a request as a heading": (
        "Timestamp,Please tell us why.\n3/1/2024 10:00,It was good.\n",
        ["It was good."],
    ),
    "one sentence": ("Well, it rained", ["Well, it rained"]),
    "two rows of headings": (
        table([["StartDate", "Progress", "Q1"], ["Start Date", "Progress", "Why?"], [1, 9, "So"]]),
        ["So"],
    ),
}


@pytest.mark.parametrize("name", TABLES)
def test_a_tables_rows_are_found(name):
    source, documents = TABLES[name]
    assert read("a.csv", source).documents == documents
