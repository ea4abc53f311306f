"""Every kind of file gives the same words, or a message that names the cause."""

import gzip
import textwrap
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from explorer import InputError
from explorer.text.formats import Choices, budget
from explorer.text.reading import read_files
from explorer.text.words import split_words
from tests.text.documents import FILES, LINES, ROWS, TEXT, epub, pdf, table, zipped

EXPECTED = [split_words(line) for line in LINES]
LANGUAGES = {
    "cp1252": "Le garçon a déjà vu l’été à Noël. Sa sœur était très fière de lui.",
    "cp1251": "Собака бежала по улице и искала своего хозяина. Наступил вечер.",
    "shift_jis": "私は毎朝コーヒーを飲みます。今日は天気がとても良いです。",
    "gb18030": "我们今天去北京看朋友。他们的孩子在学校里读书。",
}


@pytest.mark.parametrize("name", FILES)
def test_every_format_gives_the_same_sentences(name):
    corpus = read_files([(name, FILES[name])])
    assert (corpus.sentences, corpus.skipped) == (EXPECTED, [])


def test_a_tables_rows_are_documents_and_its_column_can_be_changed():
    files = [("a.csv", table(ROWS))]
    guessed = read_files(files)
    assert (guessed.documents, guessed.firsts) == (LINES, [0, 1, 2])
    assert "“review”" in guessed.notes[0]
    assert read_files(files, Choices(column="author")).documents == ["Ann Lee"] * 3


@pytest.mark.parametrize("repeats", [1, 60])
@pytest.mark.parametrize("legacy", LANGUAGES)
def test_every_encoding_gives_the_same_words(legacy, repeats):
    text = LANGUAGES[legacy] * repeats
    results = [
        read_files([("a.txt", text.encode(each))]).documents
        for each in (legacy, "utf-8", "utf-8-sig", "utf-16")
    ]
    assert results == [[text]] * 4


def test_the_encoding_can_be_overridden():
    files = [("a.txt", "Zażółć gęślą jaźń".encode("cp1250"))]
    assert read_files(files, Choices("Windows-1250")).documents == ["Zażółć gęślą jaźń"]
    with pytest.raises(InputError, match="no encoding"):
        read_files(files, Choices("klingon"))


HABITS = [
    lambda text: textwrap.fill(text, 50),
    lambda text: unicodedata.normalize("NFD", text),
    lambda text: text.replace("'", "’"),
    lambda text: text.replace("fi", "ﬁ"),
    lambda text: text.replace("walked", "walk\u00aded"),
    lambda text: text.replace("the ", "the\u00a0"),
    lambda text: (
        f"Header\n*** START OF THE PROJECT GUTENBERG EBOOK X ***\n{text}\n*** END OF THE PROJECT "
        "GUTENBERG EBOOK X ***\nLicence"
    ),
]


@given(
    st.lists(st.sampled_from(LINES), min_size=8, max_size=20),
    st.sets(st.integers(0, len(HABITS) - 1)),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "gb18030"]),
)
def test_any_mix_of_typing_habits_gives_the_same_sentences(lines, habits, line_end, encoding):
    text = " ".join(lines)
    for habit in sorted(habits):
        text = HABITS[habit](text)
    choices = Choices(encoding if encoding == "gb18030" else None)
    corpus = read_files([("a.txt", text.replace("\n", line_end).encode(encoding))], choices)
    assert corpus.sentences == [split_words(line) for line in lines]


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("scan.pdf", pdf(" "), "scan"),
        ("locked.pdf", pdf(password="x"), "password"),
        ("cut.pdf", pdf()[:200], "damaged"),
        ("locked.epub", epub(encryption="o/z.xhtml"), "DRM"),
        ("cut.zip", FILES["a.zip"][:-40], "damaged"),
        ("cut.txt.gz", gzip.compress(TEXT.encode())[:-9], "damaged"),
        ("really-a-pdf.txt", pdf(), "wrong extension. Rename it to .pdf"),
        ("really-word.xlsx", FILES["a.docx"], "Rename it to .docx"),
        ("really-text.docx", TEXT.encode(), "wrong extension"),
        ("old.doc", b"\xd0\xcf\x11\xe0 and so on", "old or locked"),
        ("broken.jsonl", b'{"text": "a b"}\n{"text": ', "line 2"),
        ("numbers.csv", b"1,2\n3,4\n", "no column"),
        ("bomb.zip", zipped({"a.txt": "a " * 30_000}), "unpacks to over the limit"),
        ("bomb.txt.gz", gzip.compress(b"a " * 30_000), "unpacks to"),
        ("many.zip", zipped({str(n): "a" for n in range(9)}), "holds 9 files"),
        ("deep.gz", gzip.compress(gzip.compress(gzip.compress(gzip.compress(b"a")))), "too many"),
        ("large.txt", b"a " * 30_000, "over the limit"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_explained_and_the_rest_of_its_batch_stays(name, data, cause, monkeypatch):
    monkeypatch.setattr(budget, "MAX_BYTES", 50_000)
    monkeypatch.setattr(budget, "MAX_FILES", 5)
    corpus = read_files([(name, data), ("good.txt", TEXT.encode())])
    assert corpus.sentences == EXPECTED
    assert cause in corpus.skipped[0]


@settings(max_examples=300)
@given(st.sampled_from(list(FILES)), st.floats(0, 1), st.integers(0, 60), st.binary(max_size=6))
def test_any_damage_gives_words_or_a_refusal(name, where, cut, inserted):
    data = FILES[name]
    at = int(where * len(data))
    try:
        corpus = read_files([(name, data[:at] + inserted + data[at + cut :])])
    except InputError:
        return
    assert corpus.size > 0
    assert len(corpus.documents) == len(corpus.firsts) == len(corpus.titles)


def test_headings_in_two_rows_are_not_read_as_text():
    data = b"Details,,Values\nid,opinion,stars\n1,The soup was warm.,4\n2,Nobody came.,1\n"
    corpus = read_files([("t.csv", data)])
    assert corpus.documents == ["The soup was warm.", "Nobody came."]
    assert corpus.origins[0].columns == ["opinion"]
    assert "“Details Values”" in corpus.notes[0]


def test_a_table_without_headings_keeps_its_first_rows():
    data = b"The soup was warm.,,\nNobody came at all.,none,x\nIt rained all day.,4,y\nGo.,2,z"
    assert len(read_files([("t.csv", data)]).documents) == 4
    data = b"The soup was warm.,a,\nNobody came at all.,none,x\nIt rained all day.,4,y\n"
    assert len(read_files([("t.csv", data)]).documents) == 3


def test_line_break_tags_in_a_cell_are_breaks_and_other_tags_stay_text():
    corpus = read_files([("t.csv", b"id,review\n1,Fine film<br /><br />See a<b<c <script>\n")])
    assert corpus.sentences == [["fine", "film"], ["see", "a", "b", "c", "script"]]
    assert "tags were read as breaks" in corpus.notes[0]
