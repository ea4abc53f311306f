"""A flaw in a file costs at most its own row, and whatever is left out is counted."""

import json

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
