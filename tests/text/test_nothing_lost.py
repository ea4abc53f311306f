"""A flaw in a file costs at most its own row, and whatever is left out is counted."""

import json
from collections import Counter

import pytest

from explorer import read_corpus
from explorer.text.formats import budget
from explorer.text.reading import read_files
from tests.text.documents import table, zipped
from tests.text.writers import WRITERS

REVIEWS = [f"The soup on day {n} was cold.\nWe left, and so did they." for n in range(9)]


def read(name, data):
    return read_files([(name, data.encode() if isinstance(data, str) else data)])


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        ('"He said "hi" to me"', 'He said "hi" to me'),
        ('"He said "hi", and left"', 'He said "hi", and left'),
        ('"He said "hi" to me.\nThen he left."', 'He said "hi" to me.\nThen he left.'),
        ('"He came.\nHe said "hi" to me."', 'He came.\nHe said "hi" to me.'),
        ('"He said "hi"\nThen he left."', 'He said "hi"\nThen he left.'),
        ('"A 5" nail was in it."', 'A 5" nail was in it.'),
        ('"Never closed', '"Never closed'),
    ],
)
@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("at", [0, 4, 9])
def test_a_stray_quote_spoils_no_other_row_and_is_named(cell, text, delimiter, at):
    cells = [f'"{review}"' for review in REVIEWS]
    cells.insert(at, cell)
    rows = [("id", "text", "stars"), *((str(n), each, "5") for n, each in enumerate(cells))]
    corpus = read("a.csv", "\n".join(map(delimiter.join, rows)))
    assert corpus.documents == [*REVIEWS[:at], text, *REVIEWS[at:]]
    assert corpus.column("stars") == ["5"] * 10
    assert any(f"line {2 + 2 * at}." in note for note in corpus.notes)


BREAD = "The bread was fresh, and warm."


@pytest.mark.parametrize(
    "row", [f'"2,""{BREAD}"",5"', f'"2,""{BREAD}"",5",,', f"2,{BREAD},5"], ids=range(3)
)
def test_a_row_with_too_many_quotes_or_too_few_is_kept(row):
    rows = ["id,text,stars", "1,The soup was cold.,2", row, "3,Tea came late.,3", "4,We left.,4"]
    corpus = read("a.csv", "\n".join(rows))
    assert corpus.documents == ["The soup was cold.", BREAD, "Tea came late.", "We left."]
    assert corpus.column("stars") == ["2", "5", "3", "4"]


def test_every_row_may_be_wholly_in_quotes():
    corpus = read("a.csv", f'"id,text,stars"\n"1,We left.,2"\n"2,""{BREAD}"",5"')
    assert corpus.documents == ["We left.", BREAD]


@pytest.mark.parametrize("labels", [["good", "bad", "good"], ["r8", "r9", "r10"]])
def test_a_table_without_headings_keeps_its_first_row(labels):
    texts = ["Loved it", "The soup was cold and the waiter forgot us", "The room was warm enough"]
    rows = list(zip(labels, texts, strict=True))
    assert read("a.csv", table(rows)).documents == texts
    assert read("a.csv", table([("mood", "What we heard"), *rows])).documents == texts


LONGER = ["The soup was cold and the waiter forgot us", "The room was warm enough for a change"]


@pytest.mark.parametrize("first", ["Great", "Loved it", "No comment"])
def test_a_short_first_row_is_text_unless_something_marks_it_as_a_heading(first):
    texts = [first, *LONGER]
    assert read("a.csv", table(zip(texts))).documents == texts
    assert read("a.csv", table(zip(["Ann_B", "Bo", "Cy"], texts, strict=True))).documents == texts
    assert read("a.csv", table(zip(["Name", "Bo", "Cy"], texts, strict=True))).documents == LONGER


@pytest.mark.parametrize("heading", ["Feedback", "Review text", "avis", "Q1", "Free_Form"])
def test_a_lone_heading_is_known_by_its_word_or_its_form(heading):
    assert read("a.csv", table(zip([heading, *LONGER]))).documents == LONGER


def test_headings_may_be_years():
    rows = [("text", 2019), *((text, 1) for text in LONGER)]
    assert read("a.csv", table(rows)).documents == LONGER


def test_a_page_with_no_stop_at_the_end_of_a_line_is_unwrapped():
    text = " ".join(["the river ran past the old mill and on through the meadows"] * 7)
    assert read("a.pdf", WRITERS[".pdf"]([text])).documents == [text]


WITH_GAPS = ["The soup was cold.", "", "?!", "We left early."]
GAPS = {
    **{kind: WRITERS[kind](WITH_GAPS) for kind in (".csv", ".xlsx", ".xls", ".ods", ".json")},
    "-one-column.csv": "\n".join(["text", *WITH_GAPS, "", ""]),
    "-empty-row.csv": "id,text\n1,The soup was cold.\n,\n3,?!\n4,We left early.\n",
    "-null.json": json.dumps([{"text": each or None} for each in WITH_GAPS]),
    "-nested.json": json.dumps(
        {"tags": list("abcdef"), "all": [{"post": {"body": t} if t else {}} for t in WITH_GAPS]}
    ),
    "-absent.json": json.dumps([{"id": 1} | ({"text": t} if t else {}) for t in WITH_GAPS]),
}


@pytest.mark.parametrize("kind", GAPS)
def test_rows_without_words_are_counted(kind):
    corpus = read(f"a{kind}", GAPS[kind])
    assert len(corpus.documents) == 2
    assert corpus.notes[-1].endswith("2 of 4.")


@pytest.mark.parametrize("tags", ["<p><font size=2>", "<div>", "<li><b><i>", "<br><sup>"])
def test_html_whose_tags_are_never_closed_is_read_whole(tags):
    assert read("a.html", f"{tags}Three more words" * 3000).size == 9000


@pytest.mark.parametrize(
    "page",
    ["<nav><p>One<p>Two", "<head><title>No</title><main>One<p>Two", "<html>One</html><p>Two"],
)
def test_a_misplaced_tag_hides_no_text(page):
    assert read("a.html", page).documents == ["One\nTwo"]


@pytest.mark.parametrize("opener", ["<title>No", "<script>a<b", "<STYLE id=a>p {}", "<!-- No"])
def test_what_is_hidden_and_never_closed_ends_at_the_next_block(opener):
    page = f"<script><!-- '<title>' </script><p>One{opener}<p>Two"
    assert read("a.html", page).documents == ["One\nTwo"]


@pytest.mark.parametrize("mention", ["<title>", "<script>", "<style>", "List<String>", "<!-- a >"])
def test_a_tag_that_prose_only_mentions_hides_no_word(mention):
    plain = read("a.txt", f"Use {mention} in bold here").sentences
    text = f"Use {mention} in <b>bold</b> here"
    for corpus in (read("a.md", text), read("a.csv", f"id,text\n1,{text}")):
        assert corpus.counts == Counter(word for sentence in plain for word in sentence)


def test_verse_in_markdown_keeps_its_lines_and_prose_is_joined():
    verse = "Roses are red,\nViolets are blue,\nSugar is sweet\nAnd so are you."
    prose = "We walked to the\nmill, where we met\nAnn and her two\nsons."
    (text,) = read("a.md", f"{verse}\n\n{prose}").documents
    assert text.split("\n") == [*verse.split("\n"), prose.replace("\n", " ")]


def test_a_deep_list_in_markdown_is_read_whole():
    assert read("a.md", "".join(f"{'  ' * depth}- item\n" for depth in range(30))).size == 30


def test_a_program_reads_past_the_limits_on_uploads(tmp_path, monkeypatch):
    monkeypatch.setattr(budget, "MAX_BYTES", 20)
    monkeypatch.setattr(budget, "MAX_FILES", 2)
    for name in "abc":
        (tmp_path / f"{name}.txt").write_text("word " * 10)
    (tmp_path / "d.zip").write_bytes(zipped(dict.fromkeys("abc", "word " * 10)))
    assert read_corpus(tmp_path).size == 60


def test_a_program_is_warned_of_a_file_that_cannot_be_read(tmp_path):
    (tmp_path / "good.txt").write_text("Some words.")
    (tmp_path / "bad.pdf").write_text("Other words.")
    with pytest.warns(UserWarning, match=r"bad\.pdf"):
        assert read_corpus(tmp_path).documents == ["Some words."]
