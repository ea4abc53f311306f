"""Leading a visitor through a lesson, and what to show them at each step.

The lesson and its step are parameters of the address. A clicker presses the buttons by their
names; see `figures/static/keys.js`.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace

from explorer.errors import InputError
from explorer.figures import safe
from explorer.figures.safe import Html, Sentence
from explorer.lessons import catalogue, prose, variants
from explorer.lessons.format import lesson_of
from explorer.lessons.judging import Solution, solve
from explorer.lessons.lesson import Lesson, Step
from explorer.views import spec
from explorer.views.params import EVERYWHERE
from explorer.visits import homework
from explorer.visits.visit import DRAFT, IN_A_LESSON, IN_A_SHEET, Visit

TOUR = "0-tour"  # By its whole name, since a lecturer's lesson may be called "tour" too.
NOTHING = Html("")
NO_SUCH_LESSON = "There is no lesson called {}. The home page lists them."
NO_DRAFT = (
    "This link is to a draft, which only its author's browser has. To share a lesson, download it "
    "in the editor and give it to the app."
)
NO_SUCH_STEP = "This lesson has no step {}, so it opens at its first."


@dataclass(frozen=True)
class Stop:
    """One step of one lesson, counted from 1."""

    name: str
    lesson: Lesson
    number: int

    @property
    def step(self) -> Step:
        return variants.step_for(self.lesson, self.number)

    @property
    def is_last(self) -> bool:
        return self.number == len(self.lesson.steps)


@dataclass(frozen=True)
class GuideButton:
    name: str  # What `press` is told.
    label: str
    is_main: bool = False
    is_disabled: bool = False


@dataclass(frozen=True)
class Guidance:
    """All that a lesson puts on the page."""

    words: Html = NOTHING  # In the bar above the page.
    buttons: Sequence[GuideButton] = ()
    problem: Html = NOTHING
    instead: Html = NOTHING  # A question or a recap, which stands in for the page.
    is_asking: bool = False
    choices: Sequence[str] = ()
    for_report: dict[str, object] | None = None  # `Guess` in figures/static/report/store.js.


def start(visit: Visit, name: str) -> None:
    visit.marks.pop(name, None)
    visit.here.change(dict.fromkeys(IN_A_SHEET))
    if visit.here.values.get("presenter") == "0":
        visit.here.write("presenter", None)
    first = _first_stop(visit, name)
    assert first
    _go(visit, first)


def try_draft(visit: Visit, fields: str) -> Html:
    """Start the lesson in the editor, whose fields come as JSON. Returns what is wrong with it."""
    if not fields:
        return safe.as_html(NO_DRAFT)
    try:
        visit.draft = lesson_of(json.loads(fields))
    except ValueError as error:
        return safe.fill("Your lesson cannot be tried: {}.", str(error))
    (homework.start if visit.draft.is_sheet else start)(visit, DRAFT)
    return NOTHING


def press(visit: Visit, button: str) -> None:
    """From where the lesson is now, which after a quick click is not where the button was drawn."""
    stop = stop_of(visit)
    if stop is None:
        return
    if button == "leave":
        _leave(visit)
        return
    number = stop.number + {"previous": -1, "resume": 0, "next": 1}[button]
    if 1 <= number <= len(stop.lesson.steps):
        _go(visit, replace(stop, number=number))


def reveal(visit: Visit, guess: str) -> None:
    if stop := stop_of(visit):
        visit.revealed = stop.name, stop.number
        visit.guess = guess.strip()


def settle(visit: Visit, *, has_arrived: bool) -> Html:
    """Make the address one that the lesson can be at. Returns what was wrong with it, if anything.

    A link opens its step from any page. Only `paused` says that the visitor went elsewhere.
    """
    wanted, number = visit.here.values.get("lesson"), visit.here.values.get("stop")
    if wanted is None:
        return homework.settle(visit, has_arrived=has_arrived)
    if "sheet" in visit.here.values:
        visit.here.change({"sheet": None, "task": None})
    first = _first_stop(visit, wanted)
    if first is None:
        _leave(visit)
        return homework.missing(NO_SUCH_LESSON, wanted)
    numbers = [str(each + 1) for each in range(len(first.lesson.steps))]
    if number is None or number not in numbers:
        _go(visit, first)
        return NOTHING if number is None else safe.fill(NO_SUCH_STEP, safe.word(number))
    stop = replace(first, number=int(number))
    is_paused = "paused" in visit.here.values
    is_bare = not visit.here.for_view
    if has_arrived and not is_paused and (is_bare or _is_elsewhere(visit, stop.step)):
        _go(visit, stop)
    visit.here.write("paused", "1" if _is_elsewhere(visit, stop.step) else None, stamp=False)
    return NOTHING


def guidance(visit: Visit) -> Guidance:
    stop = stop_of(visit)
    if stop is None:
        return Guidance()
    step = stop.step
    if step.recap:
        heading, *points = (prose.words_of(step, each) for each in [step.say, *step.recap])
        items = safe.join(safe.fill("<li>{}</li>", point) for point in points)
        recap = safe.fill('<h1 class="recap">{}</h1><ul class="recap">{}</ul>', heading, items)
        return Guidance(_in_bar(stop, stop.lesson.title), _buttons(stop), instead=recap)
    if _is_elsewhere(visit, step):  # The step's words would not be true of the open page.
        waiting = f"The lesson is waiting on the page “{spec.load(step.page).title}”."
        resume = GuideButton("resume", "Back to the lesson", is_main=True)
        return Guidance(_in_bar(stop, waiting), [resume, GuideButton("leave", "Leave")])

    problem = NOTHING
    if step.page not in spec.paths():
        problem = safe.fill("This step opens “/{}”, and there is no such page.", step.page)
    if step.ask and visit.revealed != (stop.name, stop.number):
        question = prose.with_meanings(step, step.ask)
        return Guidance(
            _in_bar(stop, stop.lesson.title),
            _buttons(stop, is_asking=True),
            problem,
            instead=safe.fill('<h1 class="question">{}</h1>', question),
            is_asking=True,
            choices=step.choices,
        )
    words, for_report = _after_question(visit, stop) if step.ask else (NOTHING, None)
    said = prose.with_meanings(step, step.say)
    bar = _in_bar(stop, safe.sentences(words, said))
    return Guidance(bar, _buttons(stop), problem, for_report=for_report)


def stop_of(visit: Visit) -> Stop | None:
    """`settle` has checked it."""
    values = visit.here.values
    first = _first_stop(visit, values["lesson"]) if "lesson" in values else None
    return first and replace(first, number=int(values["stop"]))


def _first_stop(visit: Visit, wanted: str) -> Stop | None:
    if wanted == DRAFT:
        return Stop(DRAFT, visit.draft, 1) if visit.draft else None
    name = catalogue.find(wanted)
    return Stop(name, catalogue.lessons()[name], 1) if name else None


def _is_elsewhere(visit: Visit, step: Step) -> bool:
    return not step.recap and step.page in spec.paths() and step.page != visit.path


def _go(visit: Visit, stop: Stop) -> None:
    step = stop.step
    if _is_elsewhere(visit, step):
        visit.turn_to(step.page)
    visit.here.change({"lesson": stop.name, "stop": str(stop.number), "paused": None})
    visit.revealed = None
    if not step.recap and step.page in spec.paths():
        own = {name: text for name, text in step.parameters.items() if name not in EVERYWHERE}
        visit.here.replace(own)


def _leave(visit: Visit) -> None:
    visit.here.change(dict.fromkeys(IN_A_LESSON))


def _after_question(visit: Visit, stop: Stop) -> tuple[Html, dict[str, object] | None]:
    """The verdict on the guess with the answer, and the same for the report."""
    try:
        solution = solve(stop.step)
    except InputError as error:
        return safe.as_html(str(error)), None
    shown = safe.fill("<b>{}</b>", solution.sentence) if solution.sentence else NOTHING
    if not visit.guess:
        return shown, None
    for_report: dict[str, object] = {
        "lesson": stop.lesson.title,
        "question": prose.as_text(stop.step, stop.step.ask),
        "guess": visit.guess,
        "answer": solution.sentence.text,
        "isRight": solution.marks(visit.guess),
    }
    verdict = solution.verdict(visit.guess)
    return safe.sentences(verdict, _score(visit, stop, solution), shown), for_report


def _score(visit: Visit, stop: Stop, solution: Solution) -> str:
    """The first try at each question counts. The last step tells the score."""
    is_right = solution.marks(visit.guess)
    if is_right is None:
        return ""
    marks = visit.marks.setdefault(stop.name, {})
    marks.setdefault(stop.number, is_right)
    score = f"That makes {sum(marks.values())} of {len(marks)} at the first try."
    return score if stop.is_last else ""


def _in_bar(stop: Stop, sentence: Sentence) -> Html:
    frames = stop.step.frames
    limits = "" if frames is None else safe.fill(' data-frames="{}"', ",".join(map(str, frames)))
    heading = safe.fill(
        "<small><span>{title}, </span>step {number} of {count}</small>",
        title=stop.lesson.title,
        number=stop.number,
        count=len(stop.lesson.steps),
    )
    template = '<div class="guide" data-steps="{}"{}>{}{}</div>'
    return safe.fill(template, len(stop.lesson.steps), limits, heading, sentence)


def _buttons(stop: Stop, *, is_asking: bool = False) -> list[GuideButton]:
    previous = GuideButton("previous", "Previous", is_disabled=stop.number == 1)
    if stop.is_last:
        return [previous, GuideButton("leave", "Finish")]
    return [previous, GuideButton("next", "Next", not is_asking), GuideButton("leave", "Leave")]
