"""`attention-explorer mark`, and the same for the page."""

import csv
import io
import zipfile
from dataclasses import replace

import pytest
from lxml import html

from explorer import classroom, cli
from explorer.errors import InputError
from explorer.lessons import catalogue, sheets, variants
from explorer.lessons.format import parse_lesson
from explorer.lessons.marking.hand_ins import read_hand_in
from explorer.lessons.marking.service import mark_files
from tests.lessons.small_sheets import hand_in

SOURCE = """format_version = 3
title = "Week 3"
use = "hand-in"
[[step]]
open = "/self-attention?view=own&q=1,0;0,1&k=1,1;0,1&v=1;0&step=2"
say = ""
ask = "The first query's scaled score for the second key?"
kind = "number"
answer = { what = "cell", table = 1, row = 0, column = 2 }
points = 2
vary.q = { rows = 2, columns = 2, least = 1, most = 30 }
[[step]]
open = "/masks"
say = "Only read this."
[[step]]
open = "/masks"
say = ""
ask = "Which mask?"
choices = ["causal", "padding"]
right = "causal"
[[step]]
open = "/masks"
say = ""
ask = "Why?"
"""
SHEET = parse_lesson(SOURCE.encode(), "week.toml")


def score_of(student):
    """Before it is scaled."""
    first_query = variants.step_for(SHEET, 1, student).parameters["q"].split(";")[0]
    return int(first_query.split(",")[1])


def all_right(student, **options):
    answers = {"1": f"{score_of(student) / 2**0.5:.2f}", "3": "causal", "4": "It <b>hides</b>."}
    return hand_in(SHEET, student, answers, **options)


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


@pytest.fixture
def run(tmp_path):
    def mark(files, given="in"):
        (tmp_path / "week.toml").write_text(SOURCE)
        for name, content in files.items():
            file = tmp_path / "in" / name
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content if isinstance(content, bytes) else content.encode())
        arguments = [tmp_path / "week.toml", tmp_path / given, "--out", tmp_path / "in/marks.csv"]
        assert cli.main(["mark", *map(str, arguments)]) == 0
        with (tmp_path / "in/marks.csv").open(encoding="utf-8-sig", newline="") as written:
            rows = list(csv.DictReader(written))
        return rows, html.parse(tmp_path / "in/marks-summary.html").getroot()

    return mark


def test_each_student_is_marked_on_their_own_numbers_and_no_mark_in_a_file_is_trusted(run):
    copied = all_right("Ada", marks={"1": 2}, total=3).replace('"Ada"', '"Bob"')
    files = {"a.html": all_right("Ada"), "b.html": copied, "c.html": hand_in(SHEET, "Cy", {})}
    assert score_of("Ada") != score_of("Bob")
    rows, summary = run(files)
    assert [list(row.values())[:6] for row in rows] == [
        ["Ada", "2", "1", "to read", "3", "3"],
        ["Bob", "0", "1", "to read", "1", "3"],
        ["Cy", "0", "0", "no answer", "0", "3"],
    ]
    assert list(rows[0])[1:4] == ["task 1", "task 3", "task 4"]
    assert [each.text for each in summary.find_class("typed")] == ["It <b>hides</b>."] * 2
    assert run(files)[0] == rows  # Its own files, which are now in the folder, are passed over.


def test_the_zips_of_moodle_and_canvas_are_read(run):
    moodle = {
        "Ada L_17_assignsubmission_file/week-3-ada.html": all_right("Ada"),
        "Bob M_18_assignsubmission_file/mine.zip": zipped({"w.html": all_right("Bob")}),
        "__MACOSX/._junk": "",
        "cyn_LATE_19_20_week-3-cy-1.html": all_right("Cy"),
    }
    rows, _ = run({"all.zip": zipped(moodle)}, given="in/all.zip")
    assert [(row["student"], row["total"]) for row in rows] == [
        *(("Ada", "3"), ("Bob", "3"), ("Cy", "3"))
    ]


def test_a_file_that_cannot_be_marked_is_named_and_has_no_zero(run, capsys):
    other = parse_lesson(SOURCE.replace("Week 3", "Week 4").encode(), "")
    earlier = parse_lesson(SOURCE.replace("Why?", "How?").encode(), "")
    files = {
        "cut.html": (all_right("Ada")[:150], "damaged"),
        "empty.html": ("", "empty"),
        "essay.pdf": (b"%PDF-1.7\0\xff\xfe", "no homework"),
        "broken.zip": (zipped({"a.html": all_right("Ada")})[:60], "damaged"),
        "other.html": (hand_in(other, "Di", {}), "another sheet"),
        "earlier.html": (hand_in(earlier, "Ed", {}), "another version"),
        "later.html": (all_right("Flo", format_version=2), "Upgrade"),
        "nameless.html": (all_right(" "), "name"),
        "odd.html": (hand_in(SHEET, "Gus", {"1": [1]}), "damaged"),
        "more.html": (hand_in(SHEET, "Hal", {"9": "1"}), "damaged"),
    }
    rows, summary = run({name: content for name, (content, _) in files.items()})
    printed = capsys.readouterr().out
    assert {row["file"] for row in rows} == set(files)
    for row in rows:
        assert (row["task 1"], row["total"]) == ("", "")
        assert files[row["file"]][1] in row["note"]
        assert row["file"] in printed
        assert row["file"] in summary.text_content()


def test_of_two_files_with_one_name_the_later_is_marked_and_both_are_named(run):
    first_try = hand_in(SHEET, "ada ", {"3": "causal"}, saved="2027-01-01T09:00:00Z")
    (marked, other), _ = run({"a.html": first_try, "b.html": all_right("Ada")})
    assert (marked["file"], marked["total"], "a.html" in marked["note"]) == ("b.html", "3", True)
    assert (other["file"], other["total"], "worth 1" in other["note"]) == ("a.html", "", True)


def test_names_stay_text_in_the_spreadsheet_the_summary_and_the_terminal(run, capsys):
    names = ['=HYPERLINK("x")', "007", "+4412", "-5", "<img src=x>\x1b[2J", "李明", "20270123"]
    files = {f"{n}.html": all_right(name) for n, name in enumerate(names)}
    other = replace(SHEET, title="\x1b[2J")
    rows, summary = run(files | {"@twice.html": hand_in(other, "x", {})})
    assert {row["student"] for row in rows} == {"x", *names[4:], *(f"'{n}" for n in names[:4])}
    assert rows[-1]["file"] == "'@twice.html"
    assert summary.xpath("//img") == []
    assert "\x1b" not in capsys.readouterr().out


def test_the_hardest_task_comes_first_with_the_slip_that_its_wrong_answers_share(run):
    students = [f"student {number}" for number in range(6)]
    files = {
        f"{name}.html": hand_in(SHEET, name, {"1": str(score_of(name)), "3": choice})
        for name, choice in zip(students, ["causal"] * 4 + ["padding"] * 2, strict=True)
    }
    _, summary = run(files)
    first, second = [row.text_content() for row in summary.xpath("//tr[td/meter]")]
    assert ("0 of 6" in first, "6 are the student's own number in “Scores”" in first) == (1, 1)
    assert ("4 of 6" in second, "padding (2)" in second) == (True, True)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_that_was_saved_again_reads_the_same(encoding):
    page = all_right("Zoë Müller") + "\n<p>Zoë Müller’s homework, for the café’s class.</p>"
    saved = page.replace("\n", "\r\n").encode(encoding)
    assert read_hand_in(saved) == read_hand_in(page.encode())


def test_the_page_marks_a_lecturers_sheet_only_for_whoever_has_its_file(tmp_path, monkeypatch):
    (tmp_path / "week.toml").write_text(SOURCE)
    monkeypatch.setenv(classroom.LESSONS, str(tmp_path))
    for name in ("sheet_files", "sheets"):
        monkeypatch.setattr(catalogue, name, getattr(catalogue, name).__wrapped__)
    files = [("a.html", all_right("Ada").encode())]
    with pytest.raises(InputError, match="add that sheet's own"):
        mark_files(files)
    assert "Ada,2,1," in mark_files([*files, ("week.toml", SOURCE.encode())])["spreadsheet"]

    bundled = hand_in(sheets.open_sheet("attention"), "Ada", {})
    assert mark_files([("a.html", bundled.encode())])["title"] == "Exercises on attention"
