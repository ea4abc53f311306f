"""What users stored with a release opens whole. Each folder here was written by one release."""

import json
import shutil
import tomllib
from pathlib import Path

import numpy as np
import pytest

import explorer
from explorer.lessons.checking import check_lesson
from explorer.lessons.format import read_lesson
from explorer.lessons.marking.hand_ins import receive_folder
from explorer.lessons.marking.marks import mark

VERSION_1 = Path(__file__).with_name("version_1")
VERSION_3 = Path(__file__).with_name("version_3")
LESSONS = sorted(Path(__file__).parent.glob("version_*/*/*.toml"))


def test_a_model_folder_gives_the_numbers_that_it_gave_then():
    model = explorer.load_model(VERSION_1 / "model")
    trace = model.trace("the cat")
    assert trace.tokens == ["<start>", "t", "he", " ", "c", "a", "t"]
    weights = [0.1412, 0.1686, 0.0773, 0.1741, 0.1149, 0.1352, 0.1888]
    np.testing.assert_allclose(trace.maps["self"].weights[0, 1, -1], weights, atol=1e-4)
    assert model.predict(trace)[-1].guesses[0] == ("(", pytest.approx(0.019234, abs=1e-5))


def test_a_card_of_an_unknown_kind_is_refused_by_name(tmp_path):
    folder = shutil.copytree(VERSION_1 / "model", tmp_path / "model")
    card = json.loads((folder / "card.json").read_bytes())
    (folder / "card.json").write_text(json.dumps(card | {"kind": "mamba"}))
    with pytest.raises(explorer.InputError, match="does not know, 'mamba'"):
        explorer.load_model(folder)


@pytest.mark.parametrize("name", ["vectors.txt", "vectors.bin", "vectors.tsv"])
def test_exported_vectors_open_whole(name):
    vectors = explorer.load_vectors(VERSION_1 / "vectors" / name)
    assert vectors.words == ["cat", "café", "東京"]
    assert vectors.matrix.tolist() == [[1, 0.5], [-2, 0.25], [0, 3]]


@pytest.mark.parametrize("file", LESSONS, ids=lambda f: f"{f.parents[1].name}-{f.stem}")
def test_a_lesson_keeps_every_step_and_each_still_opens_as_it_asks(file):
    written = tomllib.loads(file.read_text(encoding="utf-8"))
    lesson = read_lesson(file)
    assert lesson.title == written["title"]
    steps = [(step["say"], step.get("ask", "")) for step in written["step"]]
    assert [(step.say, step.ask) for step in lesson.steps] == steps
    assert check_lesson(lesson, file.name) == []


@pytest.mark.parametrize(("name", "points"), [("attention", 10), ("embeddings", 5)])
def test_homework_that_was_all_right_still_is(name, points):
    """So the name draws the same numbers, and each task still asks for the same cell."""
    sheet = read_lesson(VERSION_3 / "exercises" / f"{name}.toml")
    [row] = mark(sheet, receive_folder(VERSION_3 / "homework" / f"{name}.html")).marked
    assert (row.student, row.total, row.most) == ("Zoë O’Neil", points, points)
