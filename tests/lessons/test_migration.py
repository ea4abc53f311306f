import pytest

import explorer
from explorer import classroom
from explorer.lessons.checking import check_lesson
from explorer.lessons.export import figure_of
from explorer.lessons.format import read_lesson
from explorer.lessons.migration import SUCCESSORS
from explorer.views import spec


@pytest.fixture
def step_of(tmp_path):
    def read(address, more="", version=2):
        file = tmp_path / "a.toml"
        step = f'[[step]]\nopen = "{address}"\nsay = ""\n{more}'
        file.write_text(f'format_version = {version}\ntitle = ""\n{step}')
        lesson = read_lesson(file)
        assert check_lesson(lesson, file.name) == []
        return lesson.steps[0]

    return read


@pytest.mark.parametrize(("path", "view"), SUCCESSORS)
def test_a_removed_view_opens_from_a_lesson_but_its_link_opens_the_first_and_says_so(
    step_of, path, view
):
    page = spec.load(path)
    address = f"/{path}?{page.tab_name}={view}"
    linked = explorer.figure(address)
    assert linked.title == page.title_of(page.views[0])
    assert f"{page.tab_name}={view}" in linked.messages[0].text
    assert figure_of(step_of(address)).notice != linked.notice


def test_a_page_of_one_view_also_tells_of_an_unknown_one():
    assert "view=nothing" in explorer.figure("/?view=nothing").messages[0].text


@pytest.mark.parametrize(
    ("query", "layer"), [("", 3), ("layer=0", 0), ("model=translator", 1), ("model=tiny-bert", 3)]
)
def test_a_zoom_keeps_its_frame_and_those_that_the_clicker_turns_to(step_of, query, layer):
    step = step_of(f"/transformer?view=zoom&step=11&head=1&{query}", "frames = [0, 14]")
    figure = figure_of(step)
    first, last = step.frames
    whole, enlarged, head, *_, neuron = figure.frames[first : last + 1]
    assert whole.panels[0].framed == layer
    assert (enlarged.label, head.label[:6]) == (f"Layer {layer}", "Head 1")
    assert (figure.frame.label, neuron.label) == ("One weight", "One neuron")


@pytest.mark.parametrize(
    ("query", "opening"),
    [  # What the second release showed.
        ("", "From ·little to ·Lily, layer 1, head 2 gives the most: 89%"),
        ("model=tiny-bert", "From ·waved to ·saw, layer 1, head 1 gives the most: 87%"),
        ("model=translator", "From ·chat to ·cat, layer 1, head 1 gives the most: 99%"),
        ("source=topics&sentence=3", "From . to The, layer 2, head 0 gives the most: 86%"),
        (
            "text=Ben+saw+Sam+and+Ben+saw&key=1",
            "From ·Sam to Ben, layer 2, head 2 gives the most: 42%",
        ),
    ],
)
def test_a_link_between_two_words_keeps_its_words_and_its_weight(step_of, query, opening):
    assert figure_of(step_of(f"/attention?tab=link&{query}")).notice.startswith(opening)


def test_the_views_that_moved_keep_what_was_typed_or_chosen(step_of):
    words = figure_of(step_of("/next-word?view=onehot&text=hot+cold+boy")).panels[1].labels
    assert words == ["hot", "cold", "boy"]
    toy = figure_of(step_of("/next-word?view=toy&rate=0.1&step=50")).settings
    assert (toy["model"], toy["rate"], toy["step"]) == ("next", "0.1", "50")
    search = figure_of(step_of("/counts?view=documents&query=flour&rank=5")).settings
    assert (search["query"], search["unit"]) == ("flour", "document")


@pytest.mark.parametrize(
    ("version", "source", "file"),
    [
        (1, "class-ch", "Ch. 1 opening.txt"),
        (1, "class-ch-txt", "Ch. 2 ball.txt"),
        (2, "class-ch", "Ch. 1 opening.txt"),
        (1, "class-week", "week.2.txt"),
        (2, "class-week", "week.txt"),
        (2, "class-week-2", "week.2.txt"),
        (2, "class-week-3", "week.txt"),
    ],
)
def test_a_class_text_is_found_by_the_id_that_it_had(step_of, class_texts, version, source, file):
    step = step_of(f"/tokens?source={source}", version=version)
    _, corpus = classroom.texts()[step.parameters["source"]]
    assert corpus.origins[0].name == file


@pytest.fixture
def class_texts(tmp_path, monkeypatch):
    folder = tmp_path / "texts"
    folder.mkdir()
    for name in ["Ch. 1 opening.txt", "Ch. 2 ball.txt", "week.2.txt", "week.txt"]:
        (folder / name).write_text(f"This is the text of {name}. It has two sentences.")
    monkeypatch.setenv(classroom.TEXTS, str(folder))
    monkeypatch.setattr(classroom, "read_texts", classroom.read_texts.__wrapped__)
