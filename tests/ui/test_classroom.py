"""Lessons, class texts, and open models, as a lecturer sets them up."""

import re
import sys

import pytest

from explorer import InputError, locations
from explorer.lessons import ANSWERS, read_lesson
from explorer.models.hub import files
from explorer.ui import answers, bundled, cache, classroom, server, shelf, spaces
from explorer.jobs.tasks import LANES

OWN = (
    'format_version = 1\ntitle = "<b>Mine</b>"\n[[step]]\nopen = "http://host/map?word=dog"\nsay '
    '= "**Look**"\n'
)


@pytest.mark.parametrize("name", ["embeddings", "attention", "long-context"])
def test_every_step_of_a_lesson_opens_its_page_and_questions_hide_it_first(visit, name):
    lesson, session = classroom.lessons()[name], visit("")
    session.app.button(key=f"start-{name}").click()
    session.run()
    assert len(lesson.steps) == 10
    assert sum(bool(step.ask) for step in lesson.steps) >= 3
    for number, step in enumerate(lesson.steps, start=1):
        assert step.parameters.items() | {("stop", str(number))} <= session.address.items()
        if step.ask:
            assert (set(session.figures), step.ask in session.text) == ({"address"}, True)
            session.app.text_input(key="guess").set_value("<i>no idea")
            assert "You said <i>no idea" in session.press("Reveal").text
            assert answers.answer(step).markup in session.markup
        assert session.has_picture
        assert step.say in session.text
        assert "problem" not in session.markup
        session.press("Next" if number < 10 else "Finish")
    assert "lesson" not in session.address


def test_the_lessons_answers_are_what_their_words_assume():
    found = [
        answers.answer(step).markup
        for lesson in classroom.lessons().values()
        for step in lesson.steps
        if step.ask
    ]
    expected = [
        ">warm<",
        'say <bdi class="word">tokyo<',
        ">elephant<",
        'says <bdi class="word">tail<',
        'at <bdi class="word">Lily<',
        ">tail<",
        "voiture rouge",
        "9 tokens",
        "recall it: Memorizing, Block-recurrent.",
        "recall it: Block-recurrent.",
    ]
    assert [word for word, answer in zip(expected, found, strict=True) if word not in answer] == []
    assert set(answers.WORKERS) == set(ANSWERS)


def test_a_lecturers_lesson_is_offered_and_stays_text(visit, tmp_path, monkeypatch):
    (tmp_path / "My Lesson.toml").write_text(OWN, encoding="utf-16")
    monkeypatch.setenv(classroom.LESSONS, str(tmp_path))
    monkeypatch.setattr(classroom, "lessons", classroom.lessons.__wrapped__)
    session = visit("", lesson="my-lesson")
    assert "<b>Mine</b>, step 1 of 1**Look**" in session.text
    assert session.figures["map"]["chosen"] == "dog"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (OWN.replace("= 1", "= 2"), "Upgrade"),
        (OWN.replace("say", "tell"), "step 1, it needs `say`"),
        (OWN + 'ask = "?"\nanswer = { what = "neighbour", model = "cbow" }', "needs `word`"),
        (OWN + "oops", "line 6|end of document"),
    ],
)
def test_a_faulty_lesson_says_where(text, message, tmp_path):
    (tmp_path / "a.toml").write_text(text)
    with pytest.raises(InputError, match=message):
        read_lesson(tmp_path / "a.toml")


def test_a_class_text_is_one_click_away_and_trained_once(
    visit, tmp_path, monkeypatch, two_topics_text
):
    (tmp_path / "Week_1.txt").write_text(two_topics_text + " For the class.")
    (tmp_path / "empty.txt").touch()
    monkeypatch.setenv(classroom.TEXTS, str(tmp_path))
    monkeypatch.setattr(classroom, "read_texts", bundled.once(classroom.read_texts.__wrapped__))
    monkeypatch.setattr(cache, "shared", cache.ByteCache(0))
    assert "empty.txt was not read" in classroom.read_texts()[1][0]
    spaces.train_class_texts()
    monkeypatch.setattr(LANES["training"], "submit", None)  # Nobody may train it again.
    assert "Both models are trained" in visit("").press("`Week 1`").text
    assert (
        visit("map", source="class-week_1", method="pca", word="zebrax").figures["map"]["chosen"]
        == "zebrax"
    )


def test_only_offered_models_open_and_few_stay_in_memory(visit, hub_folder, monkeypatch):
    folders = [hub_folder(kind) for kind in ("gpt2", "bert", "t5")]
    monkeypatch.setenv(files.MORE_MODELS, ",".join(map(str, folders)))
    session = visit("attention", model=f"hf:{locations.PRETRAINED}")
    assert session.figures["heads"]["layers"] == 4
    for folder in folders:
        for tab in ("cell", "off", "two", "geometry", "heads"):
            session.go("attention", model=folder.name, tab=tab, text="the cat sat on the mat")
            assert session.has_picture
        assert session.figures["heads"]["layers"] == 2
    assert list(shelf._open) == folders[1:]


def test_without_the_extra_the_page_says_so_and_carries_on(visit, monkeypatch):
    monkeypatch.setitem(sys.modules, "transformers", None)
    session = visit("attention", model="distilgpt2")
    assert "not installed" in session.text
    assert session.figures["heads"]["layers"] == 4


def test_offline_the_page_says_so_and_carries_on(visit, monkeypatch):
    monkeypatch.setenv(files.MORE_MODELS, "nobody/nothing")
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    session = visit("attention", model="nothing").wait()
    assert "could not be downloaded" in session.text
    assert session.figures["heads"]["layers"] == 4


def test_the_manuals_example_lesson_works(tmp_path):
    manual = (locations.ROOT / "docs" / "teaching.md").read_text(encoding="utf-8")
    (tmp_path / "a.toml").write_text(manual.split("```toml")[1].split("```")[0])
    assert "The nearest is" in answers.answer(read_lesson(tmp_path / "a.toml").steps[1]).markup


def test_serving_a_class_prints_its_address_and_shows_its_code(visit, monkeypatch, capsys):
    monkeypatch.setenv(classroom.URL, "")
    monkeypatch.setattr(classroom, "local_addresses", lambda port: [f"http://class.example:{port}"])
    server._prepare_class("127.0.0.1", 80)
    assert capsys.readouterr().out == ""
    server._prepare_class("0.0.0.0", 80)
    assert re.match(
        "The class can open http://class.example:80\n[█▀▄ ]{25}", capsys.readouterr().out
    )
    assert 'alt="A QR code for http://class.example:80"' in visit("").markup
