import json
import tomllib
from dataclasses import replace
from pathlib import Path

import pytest

from explorer import locations
from explorer.errors import InputError
from explorer.lessons import catalogue, cells, prose, variants, writing
from explorer.lessons.checking import (
    OTHER_SIZES,
    SAME_FOR_ALL,
    ZERO_WILL_DO,
    check_step,
    variants_of,
)
from explorer.lessons.editing import ON_AN_UPLOAD, preview_step, review_step
from explorer.lessons.format import lesson_of, parse_lesson, read_lesson, step_of
from explorer.lessons.judging import solve
from explorer.lessons.recording import take_cell, take_view, vary_parameter
from explorer.views.headless import figure, split_address

STORED = sorted((Path(__file__).parents[1] / "promises").glob("version_[12]/*/*.toml"))
BUNDLED = sorted([*locations.LESSONS.glob("*.toml"), *locations.EXERCISES.glob("*.toml")])
SOFTMAX = "/self-attention?view=softmax&scores=0,0,2,0,1"
ODDLY_SPELT = b"""
format_version = 3
title = "Odd"
use = "hand-in"
[[step]]
open = "http://localhost:8501/self-attention/?view=softmax&scores=0,0,2,0,1"
say = "Say"
ask = "Which?"
choices = [0.5, 1.0, 9007199254740993]
right = 1.0
answer = { what = "dot-product", a = [1.0, 2.0], b = [1, 0] }
"""


def opened(content, name="lesson.toml"):
    """As the browser hands it back, with one kind of number."""
    text = json.dumps(writing.open_lesson(files=[(name, content)]))
    return json.loads(text, parse_float=lambda number: json.loads(number.removesuffix(".0")))


def saved_unchecked(draft):
    steps = [writing.fields_for_file(step) for step in draft["steps"]]
    return lesson_of({"format_version": 3, "title": draft["title"], "step": steps})


def draft_of(*steps):
    return {"title": "T", "about": "", "use": "practice", "steps": [{"fields": s} for s in steps]}


def test_every_bundled_file_is_saved_as_it_was_opened():
    for path in BUNDLED:
        original, again = read_lesson(path), saved_unchecked(opened(path.read_bytes()))
        assert (again.version, again.steps) == (original.version, original.steps), path.name


def test_a_version_outlasts_its_spelling_and_a_mended_mark_but_not_a_new_question():
    draft = opened(ODDLY_SPELT)
    original = parse_lesson(ODDLY_SPELT, "")
    assert parse_lesson(writing.write_lesson(draft)["text"].encode(), "") == original
    draft["steps"][0]["fields"] |= {"right": ["0.5"], "points": "2,5", "explanation": "Since."}
    mended = saved_unchecked(draft)
    assert (mended.version, mended.steps[0].points) == (original.version, 2.5)
    draft["steps"][0]["fields"]["ask"] = "Which one?"
    assert saved_unchecked(draft).version != original.version


def test_an_older_file_means_the_same_and_its_text_stays_plain():
    plain = b'format_version = 1\ntitle = "T"\n[[step]]\nopen = "/masks"\nsay = "1. *a* [b](/) $d$"'
    assert len(STORED) > 3
    for content in [plain, *(path.read_bytes() for path in STORED)]:
        before, after = parse_lesson(content, "").steps, saved_unchecked(opened(content)).steps
        for old, new in zip(before, after, strict=True):
            words = {"say": old.say, "ask": old.ask, "explanation": old.explanation}
            for name, text in words.items():
                assert prose.words_of(new, getattr(new, name)).text.split() == text.split()
            assert [prose.words_of(new, each).text for each in new.recap] == list(old.recap)
            same = replace(new, **words, recap=old.recap, is_plain=True)
            assert vars(same) == vars(replace(old, choices=same.choices, right=same.right))
            assert (list(new.choices), list(new.right)) == (list(old.choices), [])


def test_the_answers_of_a_class_hand_in_sheet_are_not_on_offer(tmp_path, monkeypatch):
    (tmp_path / "exam.toml").write_bytes(ODDLY_SPELT)
    (tmp_path / "drill.toml").write_bytes(ODDLY_SPELT.replace(b"hand-in", b"practice"))
    monkeypatch.setattr(catalogue, "own_files", lambda: sorted(tmp_path.iterdir()))
    monkeypatch.setattr(catalogue, "files", dict)
    monkeypatch.setattr(catalogue, "sheet_files", lambda: {p.stem: p for p in tmp_path.iterdir()})
    assert list(writing.files_on_offer()) == ["sheet drill"]
    with pytest.raises(InputError):
        writing.open_lesson("sheet exam")


@pytest.mark.parametrize("link", ["/nowhere", "/masks?view=nothing", "/masks?mask=sideways"])
def test_a_link_that_falls_back_is_shown_on_its_step_and_stops_the_download(link):
    draft = draft_of({"open": SOFTMAX, "say": ""}, {"open": link, "say": ""})
    problems = [review_step(step, "T", 1)["problem"] for step in draft["steps"]]
    assert not problems[0]
    assert link.rpartition("=")[2] in problems[1]
    with pytest.raises(InputError, match="step 2"):
        writing.write_lesson(draft)


def test_what_was_typed_for_another_kind_of_question_is_not_written():
    typed = {"open": SOFTMAX, "say": "", "ask": "?", "choices": ["a", "b"], "right": ["14/25", ""]}
    draft = draft_of(typed | {"kind": "number", "tolerance": ",05"}, typed | {"kind": ""})
    asked, plain = tomllib.loads(writing.write_lesson(draft)["text"])["step"]
    assert (asked["right"], asked["tolerance"], "choices" in asked) == (["14/25"], 0.05, False)
    assert plain == {"open": SOFTMAX, "say": ""}


def test_a_step_keeps_what_its_view_reads_and_nothing_else():
    values = {"view": "own", "step": "4", "scores": "1,2", "presenter": "1", "lesson": "tour"}
    taken = take_view("self-attention", values | {"mask": "sideways"}, {})
    assert taken["open"] == "/self-attention?view=own&step=4"
    assert "sideways" in taken["note"]


@pytest.mark.parametrize("path", ["attention", "counts"])
def test_a_view_of_an_upload_keeps_none_of_its_words(path):
    values = dict.fromkeys(["text", "word", "words", "context", "query", "other"], "Ishmael")
    values["sentence"] = "7"
    link = take_view(path, values, values | {"source": "upload"})["open"]
    assert split_address(link)[1] == {"source": "upload"}
    review = review_step({"fields": {"open": link, "say": ""}}, "T", 1)
    assert (review["problem"], ON_AN_UPLOAD in review["warnings"]) == ("", True)


def test_a_cell_is_taken_only_if_python_finds_the_same_number_there():
    path, values = split_address(SOFTMAX)
    cell = {"table": 0, "row": 2, "column": 3, "value": 0.563731}
    taken = take_cell(path, values, {}, {"open": "/"}, cell)
    fields = {"open": taken["open"], "say": "", "kind": "number", "answer": taken["answer"]}
    review = review_step({"fields": fields}, "T", 1)
    assert review["problem"]  # It has no question yet, and shows its answer all the same.
    assert "0.5637" in review["answers"][0]["computed"]
    with pytest.raises(InputError):
        take_cell(path, values, {}, {"open": "/"}, cell | {"row": 4})


def test_varying_one_matrix_leaves_the_others_as_they_were():
    link = "/self-attention?view=own&step=4"
    varied = vary_parameter({"open": link}, "x")
    assert (varied["variable"]["rows"], varied["variable"]["columns"]) == (3, 3)
    assert figure(varied["open"]).tables == figure(link).tables
    lesson = saved_unchecked(draft_of({"open": varied["open"], "vary": {"x": varied["variable"]}}))
    own = variants.step_for(lesson, 1, "Ada")
    before, after = figure(link).settings, figure(own.address_with(own.parameters)).settings
    assert [name for name in before if before[name] != after[name]] == ["x"]


def test_a_new_view_keeps_the_place_of_what_varies():
    old = {"open": "/masks?text=The+{{pet}}+ran", "vary": {"pet": ["cat", "dog"]}}
    shown = review_step({"fields": old | {"say": ""}}, "T", 1)["view"]["values"]
    link = take_view("masks", shown | {"token": "2"}, {}, old)["open"]
    assert split_address(link)[1] == {"text": "The {{pet}} ran", "token": "2"}


def test_the_preview_is_what_two_students_of_those_names_get():
    fields = {"open": "/masks", "say": "**{{pet}}**", "vary": {"pet": ["cat", "dog"]}}
    lesson = saved_unchecked(draft_of(fields, fields))
    previews = preview_step({"fields": fields}, "T", 2)
    assert {each["say"] for each in previews} == {"<strong>cat</strong>", "<strong>dog</strong>"}
    for each in previews:
        own = variants.step_for(lesson, 2, each["student"])
        assert each["say"] == prose.markdown(own.say).markup


@pytest.mark.parametrize(("other", "warns"), [("The cat ran", False), ("The big cat ran", True)])
def test_a_cell_of_a_table_whose_size_varies_gets_a_warning(other, warns):
    fields = {"open": "/masks?text=a", "say": "", "ask": "?", "kind": "number"}
    fields["answer"] = {"what": "cell", "table": 0, "row": 2, "column": 1}
    fields["vary"] = {"text": ["The dog ran", other]}
    assert (OTHER_SIZES in review_step({"fields": fields}, "T", 1)["warnings"]) == warns
    assert (OTHER_SIZES in check_step(step_of(fields))) == warns


def test_a_click_on_what_comes_next_is_that_in_a_sentence_of_any_length():
    texts = ["Ben saw big Sam. He waved to big", "Mia met old Max at the shop. She ran to old"]
    fields = {"open": "/?text=a", "say": "", "ask": "?", "kind": "word", "vary": {"text": texts}}
    values = review_step({"fields": fields}, "T", 1)["view"]["values"]
    figure = cells.figure_at_once(step_of({"open": f"/?text={values['text']}", "say": ""}))
    table = [each.name for each in figure.numbers].index("What comes next")
    headings, *rows = figure.tables[table]
    row, column = len(rows) - 5, headings.index("next token")
    cell = {"table": table, "row": row, "column": column, "value": rows[row][column]}
    step = step_of(fields | {"answer": take_cell("", values, {}, fields, cell)["answer"]})
    assert check_step(step) == []
    assert [solve(own).accepted[0].strip(" ·") for own in variants_of(step)] == ["Sam", "Max"]


@pytest.mark.parametrize(("tolerance", "warns"), [(0.01, True), (0.001, False)])
def test_a_share_that_is_within_the_tolerance_of_zero_gets_a_warning(tolerance, warns):
    fields = {"open": "/self-attention?view=softmax&scores=0,1", "say": "", "ask": "?"}
    fields |= {"kind": "number", "tolerance": tolerance, "vary": {"scores": ["0,1", "-2,3"]}}
    fields["answer"] = {"what": "cell", "table": 0, "row": 0, "column": 3}
    assert (ZERO_WILL_DO in check_step(step_of(fields))) == warns


@pytest.mark.parametrize(("table", "warns"), [(0, True), (1, False)])
def test_a_neighbour_follows_the_word_only_in_the_ranked_list(table, warns):
    fields = {"open": "/map?word=hot", "say": "", "ask": "?", "kind": "word"}
    fields["answer"] = {"what": "cell", "table": table, "row": 0, "column": 0}
    fields["vary"] = {"word": ["hot", "north"]}
    assert (SAME_FOR_ALL in check_step(step_of(fields))) == warns
