import json

import pytest

from explorer.lessons import catalogue, variants
from explorer.lessons.format import lesson_of
from explorer.lessons.judging import solve
from explorer.visits import guide, homework, sheet_words
from explorer.visits.visit import Visit

STEPS = [
    {
        "open": "/self-attention?view=softmax&scores=0,0,2,0,1",
        "say": "The scores are {{scores}}.",
        "ask": "What is the third share?",
        "kind": "number",
        "answer": {"what": "cell", "table": 0, "row": 2, "column": 3},
        "explanation": "Divide by the sum of the powers.",
        "vary": {"scores": {"columns": 5, "least": -2, "most": 3}},
    },
    {"open": "/subwords?word=a", "say": "", "ask": "Why?", "vary": {"word": list("abcdefgh")}},
    {"open": "/masks", "say": "Look at this."},
]


def fields_of(use, steps=STEPS):
    return {"format_version": 3, "title": "Week 1", "use": use, "step": steps}


@pytest.fixture(autouse=True)
def sheets(monkeypatch):
    offered = {use: lesson_of(fields_of(use)) for use in ("practice", "hand-in")}
    monkeypatch.setattr(catalogue, "sheets", lambda: offered)
    monkeypatch.setattr(catalogue, "find_sheet", lambda name: name if name in offered else None)
    return offered


def arrive(visit, path="", **values):
    visit.arrive(path, values)
    return guide.settle(visit, has_arrived=True)


def tell(visit, student, checked=None, shown=()):
    told = {"sheet": visit.here.values["sheet"], "student": student, "shown": shown}
    homework.hear(visit, json.dumps(told | {"checked": checked or {}}))
    guide.settle(visit, has_arrived=False)


def at_task(sheet, task, student="Ada"):
    visit = Visit()
    arrive(visit, sheet=sheet, task=task)
    tell(visit, student)
    return visit


def right_answer(sheet):
    return str(solve(variants.step_for(sheet, 1, "Ada")).numbers[0])


def test_no_view_is_shown_until_the_student_is_known():
    visit = Visit()
    arrive(visit, sheet="hand-in", task="1")
    assert (visit.path, homework.hides_page(visit)) == ("self-attention", True)
    tell(visit, "Ada")
    assert not homework.hides_page(visit)


def test_a_fixed_task_runs_on_the_students_numbers_whatever_the_address_says(sheets):
    visit = at_task("hand-in", "1")
    arrive(visit, "self-attention", sheet="hand-in", task="1", view="own", divisor="2", paused="1")
    assert visit.mirror()["values"] == {"sheet": "hand-in", "task": "1", "view": "softmax"}
    own = variants.step_for(sheets["hand-in"], 1, "Ada").parameters
    assert homework.open_task(visit).values(visit) == own


def test_a_sheet_to_hand_in_never_tells(sheets):
    visit = at_task("hand-in", "1")
    right = right_answer(sheets["hand-in"])
    tell(visit, "Ada", {"1": right}, shown=[1])
    assert homework.open_task(visit)
    said = sheet_words.on_screen(visit) | {"heard": ""}
    assert said["feedback"] is None
    assert right[:5] not in str(said)
    assert "powers" not in str(said)


def test_practice_allows_another_try_and_then_shows_the_working(sheets):
    visit = at_task("practice", "1")
    tell(visit, "Ada", {"1": "7"})
    feedback = sheet_words.on_screen(visit)["feedback"]
    assert (feedback["isRight"], feedback["working"]) == (False, None)
    assert homework.open_task(visit)

    for checked, shown in [(right_answer(sheets["practice"]), []), ("7", [1])]:
        tell(visit, "Ada", {"1": checked}, shown)
        feedback = sheet_words.on_screen(visit)["feedback"]
        assert (feedback["isRight"], "powers" in feedback["working"]) == (not shown, True)
        assert homework.open_task(visit) is None
        assert visit.here.for_view == variants.step_for(sheets["practice"], 1, "Ada").parameters


def test_the_working_is_that_of_the_asked_cell():
    cell = {"what": "cell", "table": 1, "row": 2, "column": 2}
    step = STEPS[0] | {"open": "/self-attention?view=own&step=6", "answer": cell}
    visit = Visit()
    guide.try_draft(visit, json.dumps(fields_of("practice", [step])))
    arrive(visit, sheet="~draft", task="1")
    tell(visit, "Ada", shown=[1])
    assert (visit.here.values["row"], visit.here.values["column"]) == ("2", "1")


def test_free_text_keeps_the_students_changes_but_not_for_the_next_student(sheets):
    visit = at_task("hand-in", "2")
    visit.here.write("word", "mine")
    visit.turn_to("text")
    guide.settle(visit, has_arrived=False)
    assert (sheet_words.on_screen(visit)["isAway"], homework.open_task(visit)) == (True, None)
    visit.turn_to("subwords")
    guide.settle(visit, has_arrived=False)
    assert homework.open_task(visit).values(visit) == {"word": "mine"}
    tell(visit, "Bob")
    assert visit.here.for_view == variants.step_for(sheets["hand-in"], 2, "Bob").parameters


def test_a_lessons_words_wait_for_the_working():
    visit = Visit()
    visit.draft = lesson_of(fields_of("lesson"))
    arrive(visit, sheet="~draft", task="1")
    tell(visit, "Ada")
    assert "The scores are" not in str(sheet_words.on_screen(visit))
    tell(visit, "Ada", shown=[1])
    assert "The scores are" in sheet_words.on_screen(visit)["feedback"]["working"]


def test_a_step_with_no_question_holds_nothing_back():
    visit = at_task("hand-in", "3")
    assert (homework.open_task(visit), homework.hides_page(visit)) == (None, False)


def test_an_answer_belongs_to_its_task_as_it_was_put():
    def digests(steps, student="Ada"):
        visit = Visit()
        guide.try_draft(visit, json.dumps(fields_of("hand-in", steps)))
        tell(visit, student)
        return [task["digest"] for task in sheet_words.on_screen(visit)["tasks"]]

    first, *others = digests(STEPS)
    assert digests([STEPS[0] | {"tolerance": 0.1}, *STEPS[1:]], " ADA") == [first, *others]
    changed, *same = digests([STEPS[0] | {"ask": "And the first?"}, *STEPS[1:]])
    assert (changed != first, same) == (True, others)
    assert digests(STEPS, "Bob")[0] != first


@pytest.mark.parametrize(
    ("values", "left"),
    [
        ({"sheet": "nothing"}, {}),
        ({"sheet": "practice", "task": "4"}, {"sheet": "practice"}),
        ({"sheet": "practice", "task": "²"}, {"sheet": "practice"}),
    ],
)
def test_a_faulty_link_says_so(values, left):
    visit = Visit()
    assert arrive(visit, **values)
    assert visit.here.values == left


@pytest.mark.parametrize("use", ["sheet", "lesson"])
def test_a_reloaded_draft_is_missed_only_once_the_browser_has_none_to_hand_back(use):
    visit = Visit()
    assert not arrive(visit, **{use: "~draft"})
    assert visit.here.values == {}
    assert guide.try_draft(visit, "")


@pytest.mark.parametrize("told", ["", "[]", '{"sheet": 1}', '{"checked": [], "shown": 3}'])
def test_nonsense_from_the_browser_changes_nothing(told):
    visit = at_task("practice", "1")
    homework.hear(visit, told)
    assert visit.sitting.student == "Ada"
