"""What the editor shows of one step: its words as students read them, its answer, its faults."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from explorer.figures import safe
from explorer.lessons import cells, prose, variants
from explorer.lessons.checking import check_step
from explorer.lessons.format import Fields, step_of
from explorer.lessons.judging import solve
from explorer.lessons.lesson import Lesson, Step
from explorer.lessons.recording import UPLOADS, WatchedPage, can_vary, example_of, view_of
from explorer.lessons.writing import DraftStep, fields_for_file, title_of
from explorer.views import spec
from explorer.views.common.texts import sources_named

STUDENTS = ("Ada", "Ben", "Chen", "Dara", "Emil", "Femi", "Gita", "Hugo", "Ines", "Jun")
MOST_STEPS = 1000
ON_AN_UPLOAD = (
    "This view was on your own text, which stays with you, as do the words and places that you "
    "chose in it. Each student sees their own upload here, or else the page's example. To give "
    "everyone your text, make it a class text."
)


def preview_step(step: DraftStep, title: str, number: int) -> list[Fields]:
    """The words as HTML, for two students if they vary. No view runs, so it keeps up with keys."""
    fields = step["fields"]
    words = {name: str(fields.get(name, "")) for name in ("say", "ask", "explanation")}
    choices = [each for each in fields.get("choices", []) if each.strip()]
    draft = Step("", {}, words["say"], choices=choices if fields.get("kind") == "choice" else ())
    draft = replace(draft, ask=words["ask"] if fields.get("kind") else "")
    with suppress(ValueError):  # The review tells of that.
        draft = replace(draft, vary=view_of(fields | {"open": "/"}).vary)
    draft = replace(draft, explanation=words["explanation"])
    return [
        {
            "student": student,
            **{name: prose.markdown(getattr(own, name)).markup for name in words},
            "recap": [prose.markdown(each).markup for each in fields.get("recap", []) if each],
            "choices": list(own.choices),
        }
        for student, own in _for_students(draft, title, number).items()
    ]


def _for_students(step: Step, title: str, number: int) -> dict[str, Step]:
    """As a sheet would give it to students of these names. The second's differs, if one does."""
    if not step.vary:
        return {"": step}
    number = min(max(number, 1), MOST_STEPS)
    lesson = Lesson(title_of(title), "", [step] * number)
    drawn = {
        student: variants.values_for(step, [lesson.title, number, variants.student_key(student)])
        for student in STUDENTS
    }
    first = STUDENTS[0]
    second = next((each for each in STUDENTS if drawn[each] != drawn[first]), STUDENTS[1])
    return {student: variants.step_for(lesson, number, student) for student in (first, second)}


def review_step(step: DraftStep, title: str, number: int) -> Fields:
    """`Review` in static/editor/reviews.js. A step with a `problem` cannot be downloaded."""
    fields = step["fields"]
    review: Fields = {"problem": "", "warnings": [], "answers": []}
    # These are shown while the rest is unfinished. The check below tells of their faults.
    with suppress(ValueError):
        if "open" in fields:
            review["view"] = _describe(fields)
            answered = _with_answers(fields)
            for own in _for_students(answered, title, number).values():
                review["answers"].append(_answer(own, answered.vary))
    try:
        whole = step_of(fields_for_file(step))
        review["warnings"] = list(map(_as_sentence, check_step(whole)))
        if sources_named(whole.parameters) & UPLOADS:
            review["warnings"].append(ON_AN_UPLOAD)
    except ValueError as error:
        review["problem"] = _as_sentence(str(error))
    return review


def _with_answers(fields: Fields) -> Step:
    step = view_of(fields)
    if not fields.get("kind"):
        return step
    answers = {name: fields[name] for name in ("answer", "vary") if name in fields}
    right = [each for each in fields.get("right", []) if each.strip()]
    return step_of({"open": fields["open"], "say": "", "ask": "?", "right": right, **answers})


def _describe(fields: Fields) -> Fields:
    """The step's view, with an example for whatever varies."""
    view = view_of({"open": fields["open"]})
    with suppress(ValueError):
        view = example_of(view_of(fields))
    page_spec = spec.load(view.page)
    open_view = page_spec.view_at(view.parameters)
    page = WatchedPage(view.page, view.parameters)
    frames = page.figure.frames if page.figure else []
    return {
        "title": page_spec.title_of(open_view),
        "name": open_view.label if page_spec.views[1:] else page_spec.title,
        "picture": f"{view.page or spec.HOME}.{open_view.id}.webp",
        "path": view.page,
        "values": view.parameters,
        "frames": [frame.label for frame in frames],
        "frame": int(page.settings.get(page.figure.stepper, 0))
        if page.figure and frames[1:]
        else 0,
        "canVary": can_vary(page),
    }


def _answer(step: Step, varied: Iterable[str]) -> Fields:
    """One student's link and answers, and where in the picture the computed one stands."""
    solution = solve(step)
    place = safe.as_html("")
    if step.answer == "cell":
        cell = cells.cell_of(cells.figure_at_once(step), **(step.given or {}))
        column = safe.fill(", column {}", safe.word(cell.column)) if cell.column else ""
        place = safe.fill("{}: row {}{}.", cell.table.rstrip("."), safe.word(cell.row), column)
    return {
        "varied": [
            f"{name} = {step.parameters[name]}" for name in varied if name in step.parameters
        ],
        "right": list(step.right),
        "computed": solution.computed.sentence.markup if solution.computed else "",
        "place": place.markup,
    }


def _as_sentence(clause: str) -> str:
    """
    >>> _as_sentence("its question has no words"), _as_sentence("view=x makes no sense.")
    ('Its question has no words.', 'view=x makes no sense.')
    """
    first = clause.partition(" ")[0]
    begun = clause[0].upper() + clause[1:] if first.isalpha() else clause
    return begun.replace("`", "") + ("" if clause.endswith((".", "”")) else ".")
