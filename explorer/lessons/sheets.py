"""Exercise sheets to print: one for the students, and one with computed answers for the lecturer.

A sheet is written as a lesson. Each step's `say` is a task on the view that it opens. Its answer is
the sentence that the view writes there, after the answer to the step's own question if it has one.
Where a task asks why, the step's `explanation` says what a good answer holds.
"""

from pathlib import Path

from explorer import locations
from explorer.errors import InputError
from explorer.figures import safe
from explorer.figures.safe import Html
from explorer.lessons.checking import check_lesson
from explorer.lessons.export import figure_of
from explorer.lessons.format import read_lesson
from explorer.lessons.judging import solve
from explorer.lessons.lesson import Lesson, Step
from explorer.text.corpus import Corpus

USUAL_URL = "http://localhost:8501"
HANDING_IN = (
    "Each link opens a view in Attention Explorer. When the picture shows your answer, press "
    "Report, write the answer as your note, and press “Add to my report”. At the end, download "
    "the report and hand it in."
)
DOCUMENT = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>{title}</title>
<style>{style}</style>
</head>
<body>
<h1>{title}</h1>
{body}
</body>
</html>
"""


def names() -> list[str]:
    return sorted(path.stem for path in locations.EXERCISES.glob("*.toml"))


def open_sheet(wanted: str) -> Lesson:
    if Path(wanted).is_file():
        return read_lesson(Path(wanted))
    if wanted in names():
        return read_lesson(locations.EXERCISES / f"{wanted}.toml")
    raise InputError(f"There is no sheet {wanted!r}. Give a file, or one of {', '.join(names())}.")


def document(title: str, body: Html) -> str:
    """A page of plain text that prints well."""
    style = Html((locations.STATIC / "alone" / "paper.css").read_text(encoding="utf-8"))
    return safe.fill(DOCUMENT, title=title, style=style, body=body).markup


def for_students(sheet: Lesson, url: str = USUAL_URL) -> str:
    """`url` is where the class finds the app."""
    tasks = [_task(step, url) for step in sheet.steps]
    return document(sheet.title, _listed(f"{sheet.about} {HANDING_IN}", tasks))


def for_lecturer(sheet: Lesson, url: str = USUAL_URL, corpus: Corpus | None = None) -> str:
    """`corpus` stands for the student's own text."""
    check_lesson(sheet, f"“{sheet.title}”")
    tasks = [_task(step, url) + _answer(step, corpus) + _explanation(step) for step in sheet.steps]
    about = (
        "The app worked out each answer, at the settings of its link. A task on the student's own "
        "text is answered for the text that its small print names. What follows “Look for” was "
        "written with the sheet, and is not computed."
    )
    return document(f"{sheet.title}: answers", _listed(about, tasks))


def _listed(introduction: str, tasks: list[Html]) -> Html:
    items = safe.join(safe.fill("<li>{}</li>\n", task) for task in tasks)
    return safe.fill("<p>{}</p>\n<ol>\n{}</ol>", introduction, items)


def _task(step: Step, url: str) -> Html:
    if step.recap:
        return safe.fill("<p>{}</p>", safe.sentences(step.say, *step.recap))
    link = url.removesuffix("/") + step.address_with(step.parameters)
    choices = f"Choose from: {', '.join(step.choices)}." if step.choices else ""
    return safe.fill(
        '<p>{task}</p><p class="caption"><a href="{link}">{link}</a></p>',
        task=safe.sentences(step.ask, choices, step.say),
        link=link,
    )


def _explanation(step: Step) -> Html:
    if not step.explanation:
        return Html("")
    return safe.fill('<p class="answer"><b>Look for:</b> {}</p>', step.explanation)


def _answer(step: Step, corpus: Corpus | None) -> Html:
    if step.recap:
        return Html("")
    asked = safe.fill("<b>{}</b>", solve(step).sentence) if step.ask else ""
    try:
        figure = figure_of(step, corpus)
    except InputError as error:
        return safe.fill('<p class="answer">{}</p>', safe.sentences(asked, str(error)))
    return safe.fill(
        '<div class="answer"><p>{answer}</p><p class="caption">{caption}</p></div>',
        answer=safe.sentences(asked, figure.frame.notice),
        caption=figure.caption,
    )
