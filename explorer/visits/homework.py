"""Working through a homework sheet: where the student is in it, and what is held back there.

The sheet and its task are parameters of the address. The student's name and answers are kept by
the browser (`figures/static/homework/`), which tells of them whenever Python does not know them.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass, replace

from explorer import cache
from explorer.errors import InputError
from explorer.figures import safe
from explorer.figures.safe import Html
from explorer.lessons import catalogue, cells, variants
from explorer.lessons.judging import Solution, solve
from explorer.lessons.lesson import Lesson, Step
from explorer.views import spec
from explorer.views.params import EVERYWHERE
from explorer.visits.visit import DRAFT, IN_A_LESSON, IN_A_SHEET, Sitting, Visit

NOTHING = Html("")
NO_SUCH_SHEET = "There is no homework sheet called {}. The home page lists them."
NO_SUCH_TASK = "This sheet has no task {}, so it opens at its list of tasks."


@dataclass(frozen=True)
class Place:
    """Where a visitor is in a sheet."""

    name: str
    sheet: Lesson
    number: int  # Of the task, counted from 1. The list of tasks is 0.
    sitting: Sitting

    @property
    def page(self) -> str:
        return page_of(self.sheet.steps[self.number - 1]) if self.number else ""

    @property
    def is_practice(self) -> bool:
        return self.sheet.use != "hand-in"

    @property
    def step(self) -> Step | None:
        """With the student's own values, so there is none until they have given their name."""
        return self.step_at(self.number) if self.number and self.sitting.student else None

    def step_at(self, number: int) -> Step:
        step = variants.step_for(self.sheet, number, self.sitting.student)
        if self.sheet.is_sheet or step.is_plain or not step.ask:
            return step
        # A lesson's words follow its question, and may tell the answer.
        return replace(step, say="", explanation=f"{step.say}\n\n{step.explanation}")

    @property
    def guess(self) -> str:
        """What they asked to have checked. A sheet to hand in checks nothing."""
        return self.sitting.checked.get(str(self.number), "") if self.is_practice else ""

    @property
    def shows_working(self) -> bool:
        step = self.step
        if not (step and self.is_practice):
            return False
        try:
            is_right = (
                bool(self.guess) and step.is_marked and bool(solution_of(step).marks(self.guess))
            )
        except InputError:
            is_right = False
        return is_right or self.number in self.sitting.shown


@dataclass(frozen=True)
class OpenTask:
    """A task whose answer must not be given away."""

    step: Step

    @property
    def is_fixed(self) -> bool:
        """Whether its view runs on the step's values, whatever the address says."""
        return self.step.is_fixed

    def values(self, visit: Visit) -> Mapping[str, str]:
        return values_of(self.step) if self.is_fixed else visit.here.for_view


def solution_of(step: Step) -> Solution:
    return cache.shared.compute(("solution", repr(step)), lambda: solve(step))


def is_a_task(step: Step) -> bool:
    """In a file of version 1 or 2, `say` is a task too."""
    return bool(step.ask) or (step.is_plain and not step.recap)


def has_view(step: Step) -> bool:
    return not step.recap and step.page in spec.paths()


def page_of(step: Step) -> str:
    return step.page if has_view(step) else ""


def start(visit: Visit, name: str) -> None:
    visit.turn_to("")
    visit.here.change({**dict.fromkeys(IN_A_LESSON), "sheet": name, "task": None})


def hear(visit: Visit, told: str) -> None:
    """`told` is the JSON of `Told` in figures/static/homework/sheet.js."""
    try:
        fields = json.loads(told)
        checked = {number: str(guess) for number, guess in fields["checked"].items()}
        shown = frozenset(map(int, fields["shown"]))
        sitting = Sitting(
            told, str(fields["sheet"]), str(fields["student"]).strip(), checked, shown
        )
    except (ValueError, TypeError, KeyError, AttributeError):
        return
    before, visit.sitting = visit.sitting, sitting
    place = place_of(visit)
    is_another = before.sheet == sitting.sheet and before.student != sitting.student
    if is_another and place and place.number and visit.path == place.page:
        visit.here.replace({})  # It held the last student's values.


def settle(visit: Visit, *, has_arrived: bool) -> Html:
    """Make the address one that the sheet can be at. Returns what was wrong with it, if anything.

    A link opens its task from any page. Only `paused` says that the student went elsewhere.
    """
    wanted, number = visit.here.values.get("sheet"), visit.here.values.get("task")
    if wanted is None:
        return NOTHING
    if not wanted:  # The link that leaves a sheet.
        visit.here.change(dict.fromkeys(IN_A_SHEET))
        return NOTHING
    name = DRAFT if wanted == DRAFT else catalogue.find_sheet(wanted)
    sheet = _sheet_called(visit, name)
    if sheet is None:
        visit.here.change(dict.fromkeys(IN_A_SHEET))
        return missing(NO_SUCH_SHEET, wanted)
    problem = NOTHING
    if number is not None and number not in map(str, range(1, len(sheet.steps) + 1)):
        problem, number = safe.fill(NO_SUCH_TASK, safe.word(number)), None
    visit.here.write("sheet", name, stamp=False)
    visit.here.write("task", number, stamp=False)

    place = place_of(visit)
    assert place
    if has_arrived and "paused" not in visit.here.values and visit.path != place.page:
        visit.turn_to(place.page)
        visit.here.replace({})
    visit.here.write("paused", None if visit.path == place.page else "1", stamp=False)
    if visit.path == place.page and (step := place.step) and has_view(step):
        _set_up(visit, step)
    return problem


def missing(template: str, wanted: str) -> Html:
    """After a reload the browser hands a draft back, so nothing is wrong yet."""
    return NOTHING if wanted == DRAFT else safe.fill(template, safe.word(wanted))


def _set_up(visit: Visit, step: Step) -> None:
    """A fixed task's address has none of its numbers, or it would be a link to its answer."""
    here, page, task = visit.here, spec.load(step.page), open_task(visit)
    values = values_of(step)
    bare = {name: values[name] for name in (page.tab_name, "source") if name in values}
    if task and task.is_fixed:
        wanted = bare
    elif here.for_view in ({}, bare):
        wanted = values if task else values | _pointing_at(step)
    else:
        wanted = here.for_view
    if wanted != here.for_view:
        here.replace(wanted)
    if task and page.view_at(here.values) != page.view_at(values):
        here.open_tab(page, page.view_at(values).id)


def _pointing_at(step: Step) -> dict[str, str]:
    """So that the working is that of the asked cell."""
    try:
        return cells.pointing_at(step)
    except InputError:
        return {}


def place_of(visit: Visit) -> Place | None:
    """`settle` has checked it."""
    values = visit.here.values
    name = values.get("sheet", "")
    sheet = _sheet_called(visit, name)
    if sheet is None:
        return None
    sitting = visit.sitting
    if sitting.sheet != name:
        sitting = replace(Sitting(), told=sitting.told)
    return Place(name, sheet, int(values.get("task", 0)), sitting)


def _sheet_called(visit: Visit, name: str | None) -> Lesson | None:
    return visit.draft if name == DRAFT else catalogue.sheets().get(name) if name else None


def hides_page(visit: Visit) -> bool:
    """Whether the sheet stands in for the page, as its list of tasks does."""
    place = place_of(visit)
    if place is None or visit.path != place.page:
        return False
    step = place.step
    return not (step and has_view(step))


def open_task(visit: Visit) -> OpenTask | None:
    place = place_of(visit)
    step = place.step if place and visit.path == place.page else None
    if not (place and step and is_a_task(step)) or place.shows_working:
        return None
    return OpenTask(step)


def values_of(step: Step) -> dict[str, str]:
    return {name: text for name, text in step.parameters.items() if name not in EVERYWHERE}
