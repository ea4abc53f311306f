"""A whole lesson as one HTML file, which `figures/static/alone/lesson_page.js` leads through."""

from pathlib import Path
from typing import Any

from explorer.errors import InputError
from explorer.figures import saved
from explorer.figures.figure import Figure
from explorer.lessons import catalogue, prose, variants
from explorer.lessons.format import read_lesson
from explorer.lessons.judging import solve
from explorer.lessons.lesson import Lesson, Step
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
    steps = []
    scripts: set[str] = set()
    for step in variants.steps_for(lesson):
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
        "say": prose.with_meanings(step, step.say).markup,
        "recap": [prose.words_of(step, point).markup for point in step.recap],
        "frames": step.frames,
        "question": _question_of(step) if step.ask else None,
        "figure": None,
        "refusal": "",
    }


def _question_of(step: Step) -> dict[str, Any]:
    """A file has no Python, so it marks only choices."""
    solution = solve(step)
    return {
        "ask": prose.with_meanings(step, step.ask).markup,
        "asText": prose.as_text(step, step.ask),
        "answer": solution.sentence.markup,
        "choices": list(step.choices),
        "right": solution.right_choices,
        "verdicts": [solution.verdict(choice).markup for choice in step.choices],
    }
