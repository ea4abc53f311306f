"""Lessons as files, and the exercise sheets, through the command."""

import json

import pytest
from lxml import html

import explorer
from explorer import classroom, cli, locations
from explorer.lessons import sheets, variants
from explorer.lessons.checking import check_lesson
from explorer.lessons.judging import solve

OWN_TEXT = "The zorb met a zorb, and the zorb sang to one more zorb. " * 30
ONE_STEP = """format_version = 2
title = "Masks"
[[step]]
open = "/masks?mask=padding"
say = "Look."
"""


@pytest.fixture(autouse=True)
def _own_url(monkeypatch):
    """The command writes its `--url` there."""
    monkeypatch.setenv(classroom.URL, "")


def contents_of(path):
    return json.loads(html.parse(path).getroot().get_element_by_id("contents").text)


def test_a_lesson_of_the_first_release_is_exported_with_its_computed_answers(tmp_path):
    source = locations.ROOT / "tests/promises/version_1/lessons/2-attention.toml"
    assert cli.main(["export", str(source), "--out", str(tmp_path / "a.html")]) == 0
    steps = contents_of(tmp_path / "a.html")["steps"]
    assert len(steps) == source.read_text("utf-8").count("[[step]]")
    assert all(step["figure"] for step in steps)
    assert any(step["question"] and "%" in step["question"]["answer"] for step in steps)


def test_a_figure_links_to_its_live_view_only_if_a_link_can_open_it(tmp_path):
    def link_of(figure):
        figure.save(tmp_path / "a.html")
        return contents_of(tmp_path / "a.html")["link"]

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


def test_a_link_that_falls_back_stops_an_export(tmp_path, capsys):
    for link, named in [("/masks?view=nothing", "view=nothing"), ("/masks?mask=odd", "mask=odd")]:
        (tmp_path / "a.toml").write_text(ONE_STEP.replace("/masks?mask=padding", link))
        assert (
            cli.main(["export", str(tmp_path / "a.toml"), "--out", str(tmp_path / "a.html")]) == 2
        )
        assert named in capsys.readouterr().err
    assert not (tmp_path / "a.html").exists()


def test_the_induction_head_follows_the_rule_that_its_task_states():
    step = sheets.open_sheet("attention").steps[6]
    for entry in range(len(step.vary["target"])):
        values = {name: options[entry] for name, options in step.vary.items()}
        solution = solve(variants.with_values(step, values))
        assert solution.marks(solution.computed.best)


def test_the_answers_are_one_students_and_from_the_text_that_is_given(tmp_path):
    out = tmp_path / "answers.html"
    assert (
        cli.main(["sheet", "embeddings", "--answers", "--student", "Ada", "--out", str(out)]) == 0
    )
    word = variants.step_for(sheets.open_sheet("embeddings"), 4, "Ada").parameters["word"]
    (nearest, cosine), *_ = explorer.load_vectors("skipgram").neighbours(word)
    answers = html.parse(out).getroot().text_content()
    assert f"The nearest is {nearest} ({cosine:.2f})" in answers
    assert "Look for: Opposites" in answers

    (tmp_path / "zorb.txt").write_text(OWN_TEXT)
    arguments = ["sheet", "your-text", "--answers", "--text", str(tmp_path / "zorb.txt")]
    assert cli.main([*arguments, "--out", str(out)]) == 0
    assert f"zorb alone is {4 / 13:.1%}" in html.parse(out).getroot().text_content()


def test_a_sheet_for_students_has_no_answers_and_no_link_to_a_view_that_shows_one(tmp_path):
    def printed(sheet):
        arguments = ["sheet", sheet, "--out", str(tmp_path / "a.html")]
        assert cli.main([*arguments, "--url", "https://class.example/nlp/"]) == 0
        return html.parse(tmp_path / "a.html").getroot()

    sheet = printed("attention")
    assert sheet.xpath("//a/@href") == ["https://class.example/nlp/?sheet=attention"]
    assert sheet.find_class("answer") == []
    earlier = printed(str(locations.ROOT / "tests/promises/version_2/exercises/attention.toml"))
    assert earlier.xpath("//a/@href")[0] == "https://class.example/nlp/self-attention?step=5"
