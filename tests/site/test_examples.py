"""What the site shows of the views that need the full app, and of experiments and lessons."""

import pytest

from explorer.lessons import catalogue
from explorer.models.hub import files
from explorer.site import ready_made
from explorer.site.builder import build
from explorer.site.host import worked
from explorer.views import spec
from tests.site.asking import arrive, visit

COMMAND = "<code>attention-explorer</code>"


def test_a_view_that_needs_the_app_has_its_example_or_at_least_says_how_to_get_it(built_site):
    visits = {
        "example": [arrive("lab", {})],
        "changed": [arrive("lab", {"puzzle": "sort"})],
        "with a parameter of the lab's own kind": [arrive("lab", {"view": "compare"})],
        "left out": [arrive("lab", {"view": "test"})],
    }
    seen = visit(built_site, visits)
    assert [each["has_picture"] for each in seen.values()] == [True, True, True, False]
    for each in seen.values():
        assert not each["is_live"]
        assert each["html"].count(COMMAND) == 1
        assert "<select" not in each["html"]


def test_a_button_that_clears_a_parameter_does_so_in_a_browser(built_site):
    clearing = {"do": "change", "changes": {"text": None}}
    visits = {"usual": [arrive("", {})], "cleared": [arrive("", {"text": "A dog"}), clearing]}
    seen = visit(built_site, visits)
    assert seen["cleared"]["figure"] == seen["usual"]["figure"]


def write_example(folder, path, values):
    for name, content in ready_made.work_out(path, values).items():
        (folder / name).write_bytes(content)


def test_a_worked_example_serves_for_each_of_its_steps(tmp_path):
    page, values = spec.load("translation"), {"view": "rnn", "keep": "4"}
    write_example(tmp_path, "translation", {"view": "rnn"})
    write_example(tmp_path, "translation", values)
    stepped = values | {"step": "2"}
    answer = worked.shown(worked.find(tmp_path, "translation", page, stepped), page, stepped)
    assert stepped.items() <= answer.settings.items()


def test_a_bundled_models_picture_never_passes_for_an_open_models(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "find", lambda _name: None)
    page, values = spec.load("why"), {"view": "parts", "model": "gpt2"}
    write_example(tmp_path, "why", values)
    answer = worked.shown(worked.find(tmp_path, "why", page, values), page, values)
    assert answer.picture is None
    (message,) = answer.layout.above
    assert "gpt2" in message.sentence.text
    assert [button.changes for button in message.buttons] == [{"model": None}]
    assert worked.find(tmp_path, "why", page, {"view": "parts"}) is None


def every_experiment():
    for path in spec.paths():
        for each in spec.load(path).experiments:
            pressed = {"do": "experiment", "label": each.label}
            yield (path, each.label), each.settings, [arrive(path, {}), pressed]


def every_lesson_step():
    for name, lesson in catalogue.lessons().items():
        for number, step in enumerate(lesson.steps, start=1):
            opened = arrive("", {"lesson": name, "stop": str(number)})
            revealed = [{"do": "reveal", "guess": "a guess"}] if step.ask else []
            if not step.recap:
                yield (name, number), step.parameters, [opened, *revealed]


def lacks_its_open_model(values):
    name = files.CHAT_MODEL if values.get("view") == "chat" else values.get("model")
    name = files.offered().get(name, name)
    return name in files.offered().values() and files.find(name) is None


@pytest.mark.thorough
def test_every_experiment_and_lesson_step_has_a_picture_with_no_job(tmp_path):
    list(build(tmp_path))
    visits = {
        name: events
        for name, values, events in [*every_experiment(), *every_lesson_step()]
        if not lacks_its_open_model(values)
    }
    faults = {
        name: (seen["has_picture"], seen["jobs"], seen["rejected"], seen["problems"])
        for name, seen in visit(tmp_path, visits).items()
        if not seen["has_picture"] or seen["jobs"] or seen["rejected"]
    }
    assert faults == {}
