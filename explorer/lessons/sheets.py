"""A sheet on paper: its tasks for a student, or its tasks and their answers for the lecturer."""

from pathlib import Path
from urllib.parse import urlencode

from explorer.errors import InputError
from explorer.figures import safe, saved
from explorer.figures.safe import Html, Sentence
from explorer.lessons import catalogue, prose, variants
from explorer.lessons.export import figure_of
from explorer.lessons.format import read_lesson
from explorer.lessons.judging import solve
from explorer.lessons.lesson import Lesson, Step
from explorer.text.corpus import Corpus

USUAL_URL = "http://localhost:8501"
BY_REPORT = (
    "Each link opens a view in Attention Explorer. When the picture shows your answer, press "
    "Report, write the answer as your note, and press “Add to my report”. At the end, download "
    "the report and hand it in."
)
OF_THE_ANSWERS = (
    "A task on the student's own text is answered for the text that its small print names. What "
    "follows “Look for” was written with the sheet, and is not computed."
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


def open_sheet(wanted: str) -> Lesson:
    """By the path of its file, or by the name that it has in the app's links."""
    if Path(wanted).is_file():
        return read_lesson(Path(wanted))
    if name := catalogue.find_sheet(wanted):
        return catalogue.sheets()[name]
    offered = ", ".join(catalogue.sheet_files())
    raise InputError(f"There is no sheet {wanted!r}. Give a file, or one of {offered}.")


def document(title: str, body: Html) -> str:
    """A page of plain text that prints well."""
    style = Html(saved.read_styles(("prose.css", "alone/paper.css")))
    return safe.fill(DOCUMENT, title=title, style=style, body=body).markup


def for_students(sheet: Lesson, name: str, url: str = USUAL_URL, student: str = "") -> str:
    """`name` is the sheet's in a link, and `url` is where the class finds the app.

    A view shows its task's answer. So only a lesson, which holds nothing back, links to its views.
    """
    steps = variants.steps_for(sheet, student or variants.EXAMPLE)
    if sheet.is_sheet:
        link = _link(url, f"/?{urlencode({'sheet': name})}")
        how = safe.fill("Type your answers in at {}.", link)
        tasks = [_task(step) for step in steps]
    else:
        how = safe.as_html(BY_REPORT)
        tasks = [_task(step) + _link_to_view(step, url) for step in steps]
    introduction = safe.sentences(sheet.about, how, _whose(sheet, student))
    return document(sheet.title, _listed(introduction, tasks))


def for_lecturer(
    sheet: Lesson, url: str = USUAL_URL, corpus: Corpus | None = None, student: str = ""
) -> str:
    """`corpus` stands for the student's own text."""
    tasks = [
        _task(step) + _link_to_view(step, url) + _answer(step, corpus) + _explanation(step)
        for step in variants.steps_for(sheet, student or variants.EXAMPLE)
    ]
    introduction = safe.sentences(_whose(sheet, student), OF_THE_ANSWERS)
    return document(f"{sheet.title}: answers", _listed(introduction, tasks))


def _whose(sheet: Lesson, student: str) -> str:
    if not any(step.vary for step in sheet.steps):
        return ""
    if student:
        return f"These are the numbers and words of {student}."
    return "The numbers and words here are an example. Each student gets their own, by their name."


def _listed(introduction: Html, tasks: list[Html]) -> Html:
    items = safe.join(safe.fill('<li class="prose">{}</li>\n', task) for task in tasks)
    return safe.fill("<p>{}</p>\n<ol>\n{}</ol>", introduction, items)


def _task(step: Step) -> Html:
    """Before version 3, a question came before its step's words."""
    say, ask, *recap = (prose.words_of(step, each) for each in [step.say, step.ask, *step.recap])
    choices = f"Choose from: {', '.join(step.choices)}." if step.choices else ""
    parts: list[Sentence] = [ask, choices, say] if step.is_plain else [say, ask, choices]
    return safe.fill("<div>{}</div>", safe.sentences(*parts, *recap))


def _link(url: str, address: str) -> Html:
    return safe.fill('<a href="{0}">{0}</a>', url.removesuffix("/") + address)


def _link_to_view(step: Step, url: str) -> Html:
    link = _link(url, step.address_with(step.parameters))
    return Html("") if step.recap else safe.fill('<p class="caption">{}</p>', link)


def _explanation(step: Step) -> Html:
    if not step.explanation:
        return Html("")
    explanation = prose.words_of(step, step.explanation)
    return safe.fill('<div class="answer hint"><b>Look for:</b> {}</div>', explanation)


def _answer(step: Step, corpus: Corpus | None) -> Html:
    """A free text is answered by the sentence that its view writes."""
    if step.recap:
        return Html("")
    asked = safe.fill("<b>{}</b>", solve(step).sentence) if step.ask else ""
    try:
        figure = figure_of(step, corpus)
    except InputError as error:
        return safe.fill('<p class="answer">{}</p>', safe.sentences(asked, str(error)))
    return safe.fill(
        '<div class="answer"><p>{answer}</p><p class="caption">{caption}</p></div>',
        answer=safe.sentences(asked, "" if step.answer == "cell" else figure.frame.notice),
        caption=figure.caption,
    )
