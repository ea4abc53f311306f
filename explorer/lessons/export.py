"""A whole lesson as one HTML file, which `figures/static/alone/lesson_page.js` leads through."""

from pathlib import Path
from typing import Any

from explorer.errors import InputError
from explorer.figures import safe, saved
from explorer.figures.figure import Figure
from explorer.lessons import answers, catalogue, glossary
from explorer.lessons.checking import check_lesson
from explorer.lessons.format import Lesson, Step, read_lesson
from explorer.text.corpus import Corpus
from explorer.views import headless
from explorer.views.common.texts import UPLOAD

LESSON_PAGE = "figures/static/alone/lesson_page.js"
SAMPLE = "stories"


def open_lesson(wanted: str) -> Lesson:
    """By the path of its file, or by the name that it has in the app's links."""
    if Path(wanted).is_file():
        return read_lesson(Path(wanted))
    if name := catalogue.find(wanted):
        return catalogue.lessons()[name]
    raise InputError(
        f"There is no lesson {wanted!r}. Give a lesson's file, or one of "
        f"{', '.join(catalogue.files())}."
    )


def figure_of(step: Step, corpus: Corpus | None = None) -> Figure:
    """`corpus` is the text for a step that opens "your text". Without one, a sample stands in."""
    parameters = dict(step.parameters)
    is_on_own_text = parameters.get("source") == UPLOAD
    if is_on_own_text and corpus is None:
        parameters["source"] = SAMPLE
    return headless.figure(step.address_with(parameters), corpus if is_on_own_text else None)


def lesson_page(lesson: Lesson, corpus: Corpus | None = None) -> str:
    check_lesson(lesson, f"“{lesson.title}”")
    steps = []
    scripts: set[str] = set()
    for step in lesson.steps:
        contents = _words_of(step)
        if not step.recap:
            try:
                figure = figure_of(step, corpus)
            except InputError as error:  # A step may mean to show a refusal.
                contents["refusal"] = str(error)
            else:
                contents["figure"] = saved.contents_of(figure)
                scripts |= figure.scripts
        steps.append(contents)
    return saved.page(LESSON_PAGE, lesson.title, {"title": lesson.title, "steps": steps}, scripts)


def _words_of(step: Step) -> dict[str, Any]:
    """`Step` in lesson_page.js, as yet without its figure."""
    return {
        "say": glossary.marked(safe.as_html(step.say), step.page).markup,
        "recap": list(step.recap),
        "frames": step.frames,
        "question": _question_of(step) if step.ask else None,
        "figure": None,
        "refusal": "",
    }


def _question_of(step: Step) -> dict[str, Any]:
    answer = answers.answer(step)
    return {
        "ask": glossary.marked(safe.as_html(step.ask), step.page).markup,
        "answer": answer.sentence.markup,
        "choices": list(step.choices),
        "right": [choice for choice in step.choices if answer.is_met_by(choice)],
    }
