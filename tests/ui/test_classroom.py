"""Lessons, class texts, and open models, as a lecturer sets them up."""

import functools
import io
import re
import socket
import sys
from types import SimpleNamespace

import psutil
import pytest

from explorer import InputError, cache, classroom, locations
from explorer.jobs.lanes import LANES
from explorer.lessons import answers, catalogue
from explorer.lessons.checking import check_lesson
from explorer.lessons.format import read_lesson
from explorer.models.hub import files
from explorer.ui.server import invitation
from explorer.views.common import model_picker, word_training

OWN = (
    'format_version = 1\ntitle = "<b>Mine</b>"\n[[step]]\nopen = "http://host/map?word=dog"\nsay '
    '= "**Look**"\n'
)

STORY = "The ferry left at dawn, and number {} was on it."


def folder_for(variable, folder, monkeypatch):
    folder.mkdir()
    monkeypatch.setenv(variable, str(folder))
    return folder


@pytest.fixture
def text_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(classroom, "read_texts", functools.cache(classroom.read_texts.__wrapped__))
    return folder_for(classroom.TEXTS, tmp_path / "texts", monkeypatch)


@pytest.fixture
def lesson_folder(tmp_path, monkeypatch):
    for name in ("files", "lessons", "sheet_files", "sheets"):
        monkeypatch.setattr(catalogue, name, getattr(catalogue, name).__wrapped__)
    return folder_for(classroom.LESSONS, tmp_path / "lessons", monkeypatch)


@pytest.mark.parametrize("name", ["my-lesson-v-2", "My Lesson v.2", "my lesson V.2.toml"])
def test_a_lecturers_lesson_opens_by_its_name_and_stays_text(visit, lesson_folder, name):
    (lesson_folder / "My Lesson v.2.toml").write_text(OWN, encoding="utf-16")
    session = visit("", lesson=name)
    assert "<b>Mine</b>, step 1 of 1**Look**" in session.text
    assert session.panel["subject"] == "dog"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (OWN.replace("= 1", "= 4"), "Upgrade"),
        (OWN.replace("say", "tell"), "step 1, it needs `say`"),
        (OWN + 'ask = "?"\nanswer = { what = "neighbour", model = "cbow" }', "needs `word`"),
        (OWN + "frames = [3, 1]", "the first and the last"),
        (OWN + 'choices = ["a"]', "needs `answer`"),
        (OWN + "recap = [1]", "each of its `recap` must be text"),
        (OWN + "oops", "line 6|end of document"),
    ],
)
def test_a_faulty_lesson_says_where(text, message, tmp_path):
    (tmp_path / "a.toml").write_text(text)
    with pytest.raises(InputError, match=message):
        read_lesson(tmp_path / "a.toml")


def test_a_class_text_is_one_click_away_and_trained_once(
    visit, text_folder, monkeypatch, two_topics_text
):
    (text_folder / "Week_1.txt").write_text(two_topics_text + " For the class.")
    (text_folder / "empty.txt").touch()
    monkeypatch.setattr(cache, "shared", cache.Cache(0))
    assert "empty.txt was not read" in classroom.read_texts().problems[0]
    word_training.train_class_texts()
    monkeypatch.setattr(LANES["training"], "submit", None)  # Nobody may train it again.
    assert "Both models are trained" in visit("").press("`Week 1`").text
    assert (
        visit("map", source="class-week_1", method="pca", word="zebrax").panel["subject"]
        == "zebrax"
    )


def test_only_offered_models_open_and_few_stay_in_memory(visit, hub_folder, monkeypatch):
    folders = [hub_folder(kind) for kind in ("gpt2", "bert", "t5")]
    monkeypatch.setenv(files.MORE_MODELS, ",".join(map(str, folders)))
    session = visit("attention", model=f"hf:{locations.PRETRAINED}")
    assert session.panel["layers"] == 4
    for folder in folders:
        for tab in ("cell", "off", "two", "geometry", "heads"):
            session.go("attention", model=folder.name, tab=tab, text="the cat sat on the mat")
            assert session.has_figure
        assert session.panel["layers"] == 2
    kept = [(model_picker._load, folder) in model_picker.open_models for folder in folders]
    assert kept == [False, True, True]


def test_without_the_extra_the_page_says_so_and_carries_on(visit, monkeypatch):
    monkeypatch.setitem(sys.modules, "transformers", None)
    session = visit("attention", model="distilgpt2")
    assert "not installed" in session.text
    assert session.panel["layers"] == 4


def test_offline_the_page_says_so_and_carries_on(visit, monkeypatch):
    monkeypatch.setenv(files.MORE_MODELS, "nobody/nothing")
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    session = visit("attention", model="nothing").wait()
    assert "could not be downloaded" in session.text
    assert session.panel["layers"] == 4


def test_the_manuals_example_lesson_works(tmp_path):
    manual = (locations.ROOT / "docs" / "lesson-files.md").read_text(encoding="utf-8")
    (tmp_path / "a.toml").write_text(manual.split("```toml")[1].split("```")[0])
    lesson = read_lesson(tmp_path / "a.toml")
    assert check_lesson(lesson, "a.toml") == []
    step = lesson.steps[1]
    assert "The nearest is" in answers.answer(step).sentence.text


def test_serving_a_class_prints_its_address_and_shows_its_code(visit, monkeypatch, capsys):
    monkeypatch.setenv(classroom.URL, "")
    monkeypatch.setattr(invitation, "local_addresses", lambda: ["class.example"])
    invitation.prepare_class("127.0.0.1", 80)
    assert capsys.readouterr().out == ""
    invitation.prepare_class("0.0.0.0", 80)
    assert re.match(
        "The class can open http://class.example:80\n[█▀▄ ]{25}", capsys.readouterr().out
    )
    assert 'alt="A QR code for http://class.example:80"' in visit("").markup


def test_every_class_text_is_offered_under_its_own_name(visit, text_folder):
    names = ["Ch. 1 opening.txt", "Ch. 2 ball.txt", "Ch. 3 visit.txt", "notes.md", "notes.txt"]
    for number, name in enumerate([*names, "desktop.ini", "~$essay.docx", "Thumbs.db"]):
        (text_folder / name).write_text(STORY.format(number))
    labels = [label for label, _ in classroom.texts().values()]
    assert labels == ["Ch. 1 opening", "Ch. 2 ball", "Ch. 3 visit", "notes.md", "notes.txt"]
    assert classroom.read_texts().problems == []
    session = visit("")
    for source, number in {"class-ch-2-ball": 1, "class-notes-md": 3, "class-notes-txt": 4}.items():
        assert STORY.format(number) in session.go("text", source=source).text


def test_no_lesson_replaces_another_and_each_link_is_printed(lesson_folder, capsys):
    bundled_count = len(catalogue.lessons())
    for name in ("1-week", "2-week", "attention"):
        (lesson_folder / f"{name}.toml").write_text(OWN.replace("<b>Mine</b>", name))
    titles = {name: lesson.title for name, lesson in catalogue.lessons().items()}
    assert len(titles) == bundled_count + 3
    assert titles["2-attention"] == "How attention works"
    assert [titles[catalogue.find(name)] for name in ("1-week", "2-week", "week", "attention")] == [
        *("1-week", "2-week", "2-week", "attention")
    ]
    invitation.prepare_class("127.0.0.1", 80)
    assert capsys.readouterr().out.splitlines() == [
        f"Lesson: {title}: http://127.0.0.1:80/?lesson={name}"
        for title, name in [("1-week", "1-week"), ("2-week", "week"), ("attention", "attention")]
    ]


@pytest.mark.parametrize(
    ("step", "message"),
    [
        ('open = "/mpa"', "no page “/mpa”"),
        ('open = "/map?source=class-week"', "no class text class-week"),
        ('open = "/transformer?view=generate&model=tiny-bert"', "cannot use tiny-bert"),
        (
            'open = "/map"\nask = "?"\nanswer = { what = "translation", model = "tiny-gpt", '
            'text = "Hi." }',
            "does not translate",
        ),
        (
            'open = "/map"\nask = "?"\nchoices = ["3"]\nanswer = { what = "scores", length = 2 }',
            "“4”, which is not among its choices",
        ),
    ],
)
def test_a_step_that_cannot_be_shown_stops_the_start(lesson_folder, step, message):
    (lesson_folder / "a.toml").write_text(f'{OWN}[[step]]\nsay = ""\n{step}')
    with pytest.raises(InputError, match=f"a.toml fails in step 2. .*{message}"):
        invitation.prepare_class("127.0.0.1", 80)


def test_a_value_that_falls_back_is_only_a_warning(lesson_folder, capsys):
    (lesson_folder / "a.toml").write_text(OWN.replace("word=dog", "method=isomap"))
    invitation.prepare_class("127.0.0.1", 80)
    assert "step 1: method=isomap makes no sense, so it will be umap" in capsys.readouterr().out


def test_an_unknown_lesson_says_so(visit):
    assert "There is no lesson called nothing" in visit("", lesson="nothing").text
    past_the_end = visit("self-attention", lesson="attention", stop="99")
    assert (past_the_end.address["stop"], "99" in past_the_end.text) == ("1", True)


def test_a_steps_words_never_stand_over_another_page(visit):
    step = catalogue.lessons()["attention"].steps[1]
    session = visit("self-attention", lesson="attention", stop="2").go("subwords")
    assert step.say not in session.text
    assert "The lesson is waiting" in session.text
    assert step.say in session.press("Back to the lesson").text
    assert session.page == step.page


def test_a_name_that_the_terminal_cannot_write_does_not_stop_the_start(text_folder, monkeypatch):
    (text_folder / "Čapek.txt").write_text(STORY)
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), encoding="cp1252"))
    invitation.prepare_class("127.0.0.1", 80)
    assert b"/text?source=class-%C4%8Dapek" in sys.stdout.buffer.getvalue()


def test_the_wireless_address_comes_before_a_vpns_and_a_self_assigned_one(monkeypatch):
    interfaces = {
        "lo": ("127.0.0.1", "up,loopback"),
        "corporate": ("10.8.0.2", "up,pointopoint"),
        "eth1": ("169.254.3.4", "up"),
        "docker0": ("172.17.0.1", "up"),
        "eth0": ("192.168.0.9", "up"),
        "Wi-Fi": ("192.168.1.20", "up"),
    }
    addresses, states = {}, {}
    for name, (address, flags) in interfaces.items():
        addresses[name] = [SimpleNamespace(family=socket.AF_INET, address=address, netmask=None)]
        states[name] = SimpleNamespace(isup=True, flags=flags)
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
    expected = ["192.168.1.20", "192.168.0.9", "10.8.0.2", "172.17.0.1", "169.254.3.4"]
    assert invitation.local_addresses() == expected
