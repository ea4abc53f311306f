"""The anatomy of a page, from top to bottom, as HTML. It is the app's: see `ui/drawing/page.py`."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from explorer.figures import blocks, safe
from explorer.figures.figure import Code, Latex, Listing
from explorer.figures.safe import Html, Sentence
from explorer.figures.saved import as_mathml
from explorer.finder.listing import SEARCH_BOX, Index, query_box
from explorer.site.host import controls, offers, parts
from explorer.site.host.elements import button, link, message, popover, row, tag
from explorer.site.host.uploads import Uploads
from explorer.views import spec
from explorer.views.common.texts import SECOND_UPLOAD, UPLOAD, sources_named
from explorer.visits import experiments, homework
from explorer.visits.answer import Answer, tell_of_missing
from explorer.visits.guide import Guidance
from explorer.visits.visit import Visit
from explorer.visits.wording import NO_MATHS, lede_of, without_upload

Menu = Mapping[str, Sequence[Sequence[str]]]  # By section, the path and title of each page.


@dataclass(frozen=True)
class Screen:
    """All that is drawn from."""

    menu: Menu
    index: Index
    visit: Visit
    uploads: Uploads
    guidance: Guidance
    answer: Answer | None  # None on the index, and at a lesson's question or recap.
    is_presenting: bool
    open_folds: Collection[str]  # Of "maths" and "code".
    remark: Sentence  # On the last event.


def draw(screen: Screen) -> Html:
    if screen.answer:
        page = _page(screen, screen.answer)
    elif homework.hides_page(screen.visit):
        page = Html("")
    elif screen.guidance.instead:
        page = _question(screen.guidance)
    else:
        page = _index(screen) if screen.visit.path == spec.INDEX else _marking(screen)
    in_a_sheet = homework.place_of(screen.visit)
    sheet = tag("div", id="homework-sheet", data_own=True) if in_a_sheet else ""
    main = tag("main", _reading(screen), _guide(screen.guidance), sheet, page, id="main")
    credit = tag("a", "Credits and licences", href="credits.txt", target="_blank")
    footer = Html("") if screen.visit.path or screen.is_presenting else tag("footer", credit)
    return _menu_bar(screen) + main + footer + _glossary(screen.index)


def _menu_bar(screen: Screen) -> Html:
    def entry(path: str, title: str) -> Html:
        return link(title, path, aria_current="page" if path == screen.visit.path else None)

    home = link("", "", class_="logo", aria_label="Attention Explorer")
    sections = [
        popover(section, (entry(*each) for each in entries), style="menu")
        for section, entries in screen.menu.items()
    ]
    corner = tag(
        "div",
        tag("div", SEARCH_BOX, id="finder", data_own=True),
        controls.switch("presenter", "Presenter", screen.is_presenting),
        tag("button", "Glossary", type="button", class_="plain", data_opens="glossary"),
        tag("span", id="tools", data_own=True),  # `browser/corner.js` fills it.
        class_="corner",
    )
    return tag("header", tag("nav", home, sections, aria_label="Pages"), corner, id="menu-bar")


def _reading(screen: Screen) -> Html:
    """Files that are being read, and a text that a link needs."""
    uploads = screen.uploads
    lines = [parts.progress([request], "Reading") for _, request in uploads.coming.values()]
    named = sources_named(screen.visit.here.values)
    wanted = {
        kind for kind, id in [("text", UPLOAD), ("second text", SECOND_UPLOAD)] if id in named
    }
    if wanted - {*uploads.texts, *uploads.coming}:
        lacking = message(without_upload(screen.visit.here.values))
        lines.append(row(lacking, link("Load the file", "text", class_="onward")))
    return tag("div", lines, message(screen.remark), id="reading", class_="stack")


def _guide(guidance: Guidance) -> Html:
    buttons = [
        button(
            each.label,
            {"do": "press", "button": each.name},
            style=f"lesson-{each.name} {'main' if each.is_main else ''}",
            disabled=each.is_disabled,
            id=f"lesson-{each.name}",
        )
        for each in guidance.buttons
    ]
    bar = tag("div", guidance.words, row(buttons), id="guide") if buttons else Html("")
    return bar + message(guidance.problem, is_problem=True)


def _question(guidance: Guidance) -> Html:
    if not guidance.is_asking:
        return guidance.instead
    if guidance.choices:
        choices = [button(each, {"do": "reveal", "guess": each}) for each in guidance.choices]
        reveal = button("Reveal", {"do": "reveal", "guess": ""}, style="lesson-reveal plain")
        return guidance.instead + tag("div", choices, class_="guesses") + reveal
    label = tag("label", "Your guess, if you want to write it down", for_="guess")
    box = tag("input", type="text", name="guess", id="guess", autocomplete="off")
    reveal = tag("button", "Reveal", class_="lesson-reveal main")
    return guidance.instead + tag(
        "form", label, box, reveal, class_="guess", event={"do": "reveal"}
    )


def _page(screen: Screen, answer: Answer) -> Html:
    visit, layout, folds = screen.visit, answer.layout, screen.open_folds
    page = spec.load(visit.path)
    view = page.view_at(visit.here.values)
    area = partial(parts.area, draw_host_part=partial(offers.draw, screen.uploads))
    name = f"{visit.path or 'home'}-{view.id}"
    is_open_task = homework.open_task(visit) is not None

    missing = tell_of_missing(page, visit.here, answer)
    formula = _formula(answer.formula) if answer.formula else ""
    figure = tag("div", id=f"figure-{name}", class_="figure", data_own=True)
    main = tag(
        "div",
        tag("div", area(layout.controls, popovers=layout.popovers), id="controls", class_="stack"),
        tag("div", message(missing), area(layout.above), formula, id="above", class_="stack"),
        figure if answer.picture else "",
        tag("div", area(layout.below), id="below", class_="stack"),
        class_="stack",
    )
    side = tag("div", area(layout.beside), class_="stack") if layout.beside else ""
    return safe.join(
        [
            _heading(screen, page, view, is_open_task=is_open_task),
            tag("div", side, main, id="view", data_view=name, class_="halves" if side else None),
            _experiments(visit, [] if is_open_task else page.experiments_of(view)),
            tag("div", area(layout.foot), id="foot", class_="stack"),
            _fold("maths", "The maths", _maths(answer) if "maths" in folds else []),
            _fold("code", "The code", [*map(_code, answer.code)] if "code" in folds else []),
        ]
    )


def _index(screen: Screen) -> Html:
    page = spec.load(spec.INDEX)
    box = query_box(screen.visit.here.values)
    asking = row(controls.draw(box), id="index-box")
    return _heading(screen, page, page.views[0]) + asking + screen.index.page(box.value)


def _marking(screen: Screen) -> Html:
    page = spec.load(spec.MARKS)
    desk = tag("div", id="marking", class_="figure", data_own=True)  # `browser/start.js` fills it.
    return _heading(screen, page, page.views[0]) + desk


def _heading(
    screen: Screen, page: spec.PageSpec, view: spec.View, *, is_open_task: bool = False
) -> Html:
    def tab(each: spec.View, **attributes: str) -> Html:
        return button(each.label, {"do": "open_tab", "view": each.id}, **attributes)

    in_sight, others = ([], []) if is_open_task else page.tabs_beside(view)
    tabs = [tab(each, role="tab", aria_selected=str(each == view).lower()) for each in in_sight]
    title_row = tag(
        "div",
        tag("h1", page.heading or page.title),
        tag("div", tabs, role="tablist") if len(tabs) > 1 else "",
        popover("Other views", map(tab, others), style="menu") if others else "",
        ""
        if screen.is_presenting or is_open_task
        else offers.draw(screen.uploads, page.beside_heading),
        class_="title-row",
    )
    lede = "" if screen.guidance.words or is_open_task else lede_of(screen.visit.path)
    return tag("div", title_row, lede, id="heading")


def _experiments(visit: Visit, offered: Sequence[spec.Experiment]) -> Html:
    if not offered:
        return Html("")
    here = visit.here
    whose = " on our example" if experiments.is_on_own_text(here.values) else ""
    buttons = [button(each.label, {"do": "experiment", "label": each.label}) for each in offered]
    if experiments.can_go_back(here):
        buttons.append(button("Back to your text", {"do": "back_to_text"}, style="main"))
    claims = [message(each.claim) for each in offered if experiments.is_set_up(here, each)]
    heading = tag("span", tag("b", "Try this"), whose)
    return tag("div", row(heading, buttons), claims, id="try-this", class_="stack")


def _fold(name: str, label: str, inside: Sequence[Html]) -> Html:
    content = tag("div", inside, class_="stack")
    event = {"do": "fold", "name": name}
    return tag("details", tag("summary", label), content, class_="fold", id=name, event=event)


def _maths(answer: Answer) -> list[Html]:
    return [
        _formula(part) if isinstance(part, Latex) else blocks.paragraph(safe.as_html(part))
        for part in answer.maths or [NO_MATHS]
    ]


def _formula(formula: Latex) -> Html:
    return tag("div", Html(as_mathml(formula)), class_="formula", tabindex=0)


def _code(code: Code | Listing) -> Html:
    from pygments import highlight
    from pygments.formatters.html import HtmlFormatter
    from pygments.lexers.python import PythonLexer

    coloured = Html(highlight(code.source, PythonLexer(), HtmlFormatter(nowrap=True)))
    caption = blocks.small_print(safe.sentences(tag("code", code.path), code.note))
    return caption + tag("pre", coloured, tabindex=0)


def _glossary(index: Index) -> Html:
    close = tag("form", tag("button", "Close"), method="dialog")
    title = row(tag("h2", "Glossary"), close)
    return tag("dialog", title, index.glossary, id="glossary", aria_label="Glossary", data_own=True)
