"""All that a homework sheet says, as plain values. `figures/static/homework/` draws it."""

import hashlib
import json
import math
import re
from typing import Any

from explorer import locations
from explorer.errors import InputError
from explorer.figures import safe
from explorer.figures.safe import Html
from explorer.lessons import catalogue, prose, variants
from explorer.lessons.lesson import Step
from explorer.text import typed_numbers
from explorer.visits import homework
from explorer.visits.homework import Place
from explorer.visits.visit import DRAFT, Visit

Plain = dict[str, Any]


def on_screen(visit: Visit) -> Plain | None:
    """`Data` in figures/static/homework/sheet.js. No right answer is in it until it is earned."""
    place = homework.place_of(visit)
    if place is None:
        return None
    sheet, student = place.sheet, place.sitting.student
    numbers = range(1, len(sheet.steps) + 1) if student else ()
    return {
        "name": place.name,
        "title": sheet.title,
        "about": sheet.about,
        "version": sheet.version,
        "isPractice": place.is_practice,
        "isDraft": place.name == DRAFT,
        "heard": place.sitting.told,
        "tasks": [_task(place, number, place.step_at(number)) for number in numbers],
        "open": place.number,
        "isAway": visit.path != place.page,
        "feedback": _feedback(place) if visit.path == place.page else None,
    }


def _task(place: Place, number: int, step: Step) -> Plain:
    say, ask, *points = (prose.words_of(step, each) for each in [step.say, step.ask, *step.recap])
    recap = safe.join(safe.fill("<li>{}</li>", point) for point in points)
    parts = [say, safe.fill("<ul>{}</ul>", recap) if recap else "", ask and _question(ask)]
    ordered = reversed(parts) if step.is_plain and step.ask else parts  # Those ask first.
    written = place.sheet.steps[number - 1]
    said = set(variants.PLACEHOLDER.findall(f"{written.say} {written.ask}"))
    worth = " (1 point)" if step.points == 1 else f" ({step.points:g} points)"
    asked = [number, step.page, step.parameters, step.say, step.ask, step.choices, step.given]
    return {
        "number": number,
        "heading": f"Task {number}{worth if step.is_marked and not place.is_practice else ''}",
        "page": homework.page_of(step),
        "words": safe.join(safe.fill("<div>{}</div>", each) for each in ordered if each).markup,
        "brief": _in_one_line(ask or say),
        "text": prose.as_text(step, step.ask or step.say),
        "given": [
            f"{name} = {text}"
            for name, text in step.parameters.items()
            if name in written.vary.keys() - said
        ],
        "kind": (step.kind or "text") if homework.is_a_task(step) else "",
        "choices": list(step.choices),
        "advice": _advice(step),
        # An answer belongs to its task as it was put, should the lecturer change the sheet.
        "digest": hashlib.sha256(json.dumps(asked, sort_keys=True).encode()).hexdigest()[:12],
    }


def _in_one_line(words: Html) -> str:
    """For the list of tasks, where each line is itself a link."""
    return re.sub(r'</?(a|p|br|ul|ol|li)\b[^>]*>| display="block"', " ", words.markup)


def _question(ask: Html) -> Html:
    return safe.fill('<div class="asking">{}</div>', ask)


def _advice(step: Step) -> str:
    """
    >>> _advice(Step("", {}, "", kind="number", tolerance=0.005))
    'It must be right to within 0.005, so you may round it to 3 decimals.'
    """
    if step.kind != "number":
        return ""
    if not step.tolerance:
        return "It must be exact. A fraction such as 14/25 will do."
    decimals = math.ceil(-math.log10(step.tolerance) - 1e-9)
    enough = f", so you may round it to {safe.count(decimals, 'decimal')}" if decimals > 0 else ""
    within = f"{step.tolerance:.12f}".rstrip("0").rstrip(".")
    return f"It must be right to within {within}{enough}."


def _feedback(place: Place) -> Plain | None:
    step, shows_working = place.step, place.shows_working
    if not (step and homework.is_a_task(step) and (place.guess or shows_working)):
        return None
    feedback: Plain = {"guess": place.guess, "isRight": None, "verdict": "", "working": None}
    try:
        solution = homework.solution_of(step)
    except InputError as error:
        return feedback | {"verdict": safe.as_html(str(error)).markup}
    if place.guess and step.is_marked:
        verdict = solution.verdict(place.guess).markup
        feedback |= {"isRight": solution.marks(place.guess), "verdict": verdict}
    if shows_working:
        working = safe.sentences(solution.sentence, prose.words_of(step, step.explanation))
        feedback["working"] = working.markup
    return feedback


def offer() -> Html:
    """For the home page. A lecturer's plain lessons are offered as lessons."""
    files = catalogue.sheet_files()
    card = '<a class="onward-link" href="?sheet={}"><b>{}</b><small class="use">{}</small></a>'
    cards = [
        safe.fill(card, name, sheet.title, "To hand in" if sheet.use == "hand-in" else "Practice")
        for name, sheet in catalogue.sheets().items()
        if sheet.is_sheet or files[name].parent == locations.EXERCISES
    ]
    row = '<nav class="homework-offer" aria-label="Homework"><b>Homework</b>{}</nav>'
    return safe.fill(row, safe.join(cards))


def student_key(name: str) -> str:
    """A service: the same for every way of typing one name."""
    key = variants.student_key(str(name))
    if not any(letter.isalnum() for letter in key):
        raise InputError("Type your name, or your student number.")
    return key


def read_entry(text: str) -> Plain:
    """A service: how the marking will read what was typed."""
    try:
        typed_numbers.read_number(str(text))
    except InputError as error:
        return {"isNumber": False, "sentence": str(error)}
    found = [f"{each:.10g}".replace("-", "−") for each in typed_numbers.readings(str(text))]
    return {"isNumber": True, "sentence": f"Read as {' or '.join(dict.fromkeys(found))}."}
