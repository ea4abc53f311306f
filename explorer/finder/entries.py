"""All that can be looked up. It is read from what the pages, lessons and glossary declare."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from explorer.figures import safe
from explorer.figures.safe import Html
from explorer.lessons import catalogue, glossary
from explorer.lessons.glossary.term import Term
from explorer.views import spec
from explorer.views.headless import split_address


@dataclass(frozen=True)
class Entry:
    kind: Literal["view", "lesson", "term"]
    name: str
    about: str  # A view's question, a lesson's summary or a term's meaning.
    path: str  # With `values`, the address that it opens.
    values: Mapping[str, str]
    place: str  # A view's page, a lesson's length, or the view that shows a term.
    picture: str  # The name of a view's small picture.
    words: Sequence[str] = ()  # Its other names.
    background: str = ""  # What else is said of it, which counts for little in a search.


def picture_name(path: str, view: spec.View) -> str:
    return f"{path or spec.HOME}.{view.id}.webp"


def views_of(path: str) -> list[Entry]:
    page = spec.load(path)
    return [
        Entry(
            "view",
            view.label,
            view.question,
            path,
            _opening(page, view),
            page.title,
            picture_name(path, view),
            _names_in(view.words) + ([page.title] if view == page.views[0] else []),
            background=_said_of(page, view),
        )
        for view in page.views
    ]


def lessons() -> list[Entry]:
    return [
        Entry(
            "lesson",
            lesson.title,
            lesson.about,
            "",
            {"lesson": name},
            f"A lesson of {safe.count(len(lesson.steps), 'step')}",
            _picture_at(lesson.steps[0].page, lesson.steps[0].parameters),
            words=["lesson", "tutorial"],
            background=" ".join(f"{step.ask} {step.say}" for step in lesson.steps),
        )
        for name, lesson in catalogue.lessons().items()
    ]


def sheets() -> list[Entry]:
    return [
        Entry(
            "lesson",
            sheet.title,
            sheet.about,
            "",
            {"sheet": name},
            f"Homework of {safe.count(len(sheet.tasks), 'task')}",
            _picture_at(sheet.steps[0].page, sheet.steps[0].parameters),
            words=["homework", "exercises", "sheet", "practice"],
        )
        for name, sheet in catalogue.sheets().items()
        if sheet.is_sheet
    ]


def terms() -> list[Entry]:
    return [_term(each) for each in sorted(glossary.TERMS, key=lambda term: term.name.casefold())]


def _term(term: Term) -> Entry:
    path, values = split_address(term.shown_at)
    page = spec.load(path)
    view = page.view_at(values)
    return Entry(
        "term",
        term.name,
        term.meaning,
        path,
        _opening(page, view) | values,
        page.title_of(view),
        picture_name(path, view),
        _names_in(term.words),
    )


def _opening(page: spec.PageSpec, view: spec.View) -> dict[str, str]:
    return {page.tab_name: view.id} if len(page.views) > 1 else {}


def _picture_at(path: str, values: Mapping[str, str]) -> str:
    return picture_name(path, spec.load(path).view_at(values)) if path in spec.paths() else ""


def _names_in(words: str) -> list[str]:
    return [name.strip() for name in words.split(",") if name.strip()]


def _said_of(page: spec.PageSpec, view: spec.View) -> str:
    """The page's sentence introduces its first view."""
    lede = Html(page.lede).text if view == page.views[0] else ""
    return " ".join([lede, *(f"{each.label} {each.claim}" for each in page.experiments_of(view))])
