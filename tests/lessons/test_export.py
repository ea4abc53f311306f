"""Lessons as files, and the exercise sheets, through the command."""

import json

import pytest
from lxml import html

import explorer
from explorer import bundled, classroom, cli, locations
from explorer.lessons import sheets
from explorer.lessons.checking import check_lesson

OWN_TEXT = "The zorb met a zorb, and the zorb sang to one more zorb. " * 30
ONE_STEP = """format_version = 2
title = "Masks"
[[step]]
open = "/masks?mask=padding"
say = "Look."
"""


def contents_of(path):
    return json.loads(html.parse(path).getroot().get_element_by_id("contents").text)


def test_a_lesson_of_the_first_release_is_exported_with_its_computed_answers(tmp_path):
    source = locations.ROOT / "tests/promises/version_1/lessons/2-attention.toml"
    assert cli.main(["export", str(source), "--out", str(tmp_path / "a.html")]) == 0
    steps = contents_of(tmp_path / "a.html")["steps"]
    assert len(steps) == source.read_text("utf-8").count("[[step]]")
    assert all(step["figure"] for step in steps)
    assert any(step["question"] and "%" in step["question"]["answer"] for step in steps)


def test_a_figure_links_to_its_live_view_only_if_a_link_can_open_it(tmp_path, monkeypatch):
    def link_of(figure):
        figure.save(tmp_path / "a.html")
        return contents_of(tmp_path / "a.html")["link"]

    monkeypatch.setenv(classroom.URL, "")
    assert link_of(explorer.figure("/masks?mask=padding")) == ""

    (tmp_path / "a.toml").write_text(ONE_STEP)
    arguments = [str(tmp_path / "a.toml"), "--out", str(tmp_path / "a.html")]
    assert cli.main(["export", *arguments, "--url", "https://class.example/nlp/"]) == 0
    [step] = contents_of(tmp_path / "a.html")["steps"]
    assert step["figure"]["link"] == "https://class.example/nlp/masks?mask=padding"

    (tmp_path / "own.txt").write_text(OWN_TEXT)
    assert link_of(explorer.figure("/masks", explorer.read_corpus(tmp_path / "own.txt"))) == ""


def test_an_unknown_lesson_or_a_name_that_is_no_html_file_is_refused(tmp_path, capsys):
    assert cli.main(["export", "nothing", "--out", str(tmp_path / "a.html")]) == 2
    assert "or one of tour" in capsys.readouterr().err
    with pytest.raises(SystemExit):
        cli.main(["export", "tour", "--out", str(tmp_path / "tour.toml")])
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("name", ["attention", "embeddings", "your-text"])
def test_each_task_opens_as_it_is_written_and_has_an_answer(name):
    sheet = sheets.open_sheet(name)
    assert check_lesson(sheet, name) == []
    answers = html.fromstring(sheets.for_lecturer(sheet)).xpath("//div[@class='answer']")
    assert len(answers) == len(sheet.steps)


def test_only_the_lecturer_is_told_the_rule_of_the_head_and_the_head_follows_it():
    sheet = sheets.open_sheet("attention")
    assert "induction" not in sheets.for_students(sheet)
    answers = html.fromstring(sheets.for_lecturer(sheet)).text_content()
    assert "Look for: It is an induction head" in answers
    assert "4 times the scores" in answers
    for text, target in {
        "Ben saw big Tom and little Sam. He waved to big": " Tom",
        "Ben saw big Tom and little Sam. He waved to little": " Sam",
        "Ben saw little Sam. He waved": "<start>",
    }.items():
        attention = bundled.model("tiny-gpt").trace(text).maps["self"]
        assert attention.key_tokens[attention.weights[1, 2, -1].argmax()] == target


def test_the_answers_are_computed_from_the_models_and_from_the_text_that_is_given(tmp_path):
    (nearest, cosine), *_ = explorer.load_vectors("skipgram").neighbours("hot")
    answers = html.fromstring(sheets.for_lecturer(sheets.open_sheet("embeddings"))).text_content()
    assert f"The nearest is {nearest} ({cosine:.2f})" in answers

    (tmp_path / "zorb.txt").write_text(OWN_TEXT)
    out = tmp_path / "answers.html"
    arguments = ["sheet", "your-text", "--answers", "--text", str(tmp_path / "zorb.txt")]
    assert cli.main([*arguments, "--out", str(out)]) == 0
    assert f"zorb alone is {4 / 13:.1%}" in html.parse(out).getroot().text_content()


def test_a_sheet_for_students_links_to_the_given_address_and_has_no_answers():
    page = sheets.for_students(sheets.open_sheet("attention"), "https://class.example/nlp/")
    sheet = html.fromstring(page)
    assert sheet.xpath("//a/@href")[0] == "https://class.example/nlp/self-attention?step=5"
    assert sheet.xpath("//*[@class='answer']") == []
