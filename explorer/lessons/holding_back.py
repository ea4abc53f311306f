"""A figure without whatever would give a task's answer away.

No panel knows of this. One that may hold the answer is built anew from its own table, so that
nothing else in it can reach the browser. What comes after the asked cell is left out, since it
may follow from it.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from explorer.figures.figure import Figure, Frame
from explorer.figures.matrix import Matrix
from explorer.figures.panels import Panel
from explorer.lessons.asked_cell import EXPORTS, Asked, find_asked, grids_of, secret_of
from explorer.lessons.grids import MOST, Grid, Place
from explorer.lessons.judging import same_word
from explorer.lessons.lesson import Step
from explorer.lessons.secret import Secret

# Their scripts draw the fields as they are, and work nothing out.
PLAIN = {"bars", "chart", "diagram", "heat", "matrix", "named_curves", "number_rows", "plane"}
PLAIN |= {"sentences", "table", "text", "window_arrows"}
CONCLUSIONS = ("notices", "habits", "gloss")  # A panel's fields.
RESULT_IN_TITLE = re.compile(r": [−-]?\d.*")  # As in "With no mask: 9 of 9 tokens changed".
MOST_FRAMES = 12
MOST_INPUTS = 3  # Of a panel's further tables.


def hold_back(figure: Figure, step: Step) -> Figure:
    """It has no frames where all of the picture would tell."""
    quiet = replace(figure, formula=None, notes=(), maths=(), is_silent=True, plays=False)
    if not step.is_fixed:
        return replace(quiet, frames=[_without_conclusion(frame) for frame in figure.frames])
    asked = find_asked(figure, step)
    secret = asked.secret if asked else secret_of(figure, step)
    if asked:
        frames = _up_to(asked, figure, step.frames)
    else:
        frames = [] if step.answer else _without_repeats(secret, figure, step.frames)
    settings = {
        name: text
        for name, text in figure.settings.items()
        if name in step.parameters or not _may_tell(text, secret)
    }
    settings[figure.stepper] = str(max(len(frames) - 1, 0))
    return replace(quiet, frames=frames, settings=settings, needs=())


def _may_tell(setting: str, secret: Secret) -> bool:
    """A view may open on its own answer, such as the likeliest word or that word's position."""
    if secret.word:
        return same_word(setting, secret.word) or setting.isdecimal()
    return secret.is_in_text(setting)


def _without_conclusion(frame: Frame) -> Frame:
    def quiet(panel: Panel) -> Panel:
        told = {name: _emptied(getattr(panel, name)) for name in CONCLUSIONS if name in vars(panel)}
        caption = "" if re.search(r"\d", panel.caption) else panel.caption
        return replace(panel, title=RESULT_IN_TITLE.sub("", panel.title), caption=caption, **told)

    stacks = [[quiet(each) for each in stack if each.kind not in EXPORTS] for stack in frame.stacks]
    return Frame(list(filter(None, stacks)), "", frame.label, frame.banner and quiet(frame.banner))


def _emptied(sentences: object) -> Any:  # noqa: ANN401
    return [_emptied(each) for each in sentences] if isinstance(sentences, list | tuple) else ""


def _up_to(asked: Asked, figure: Figure, allowed: Sequence[int] | None) -> list[Frame]:
    """The open frame, after those earlier ones that show anything else.

    Where the step's `allowed` frames end before the open one, the student works out those between.
    """
    at = _open_index(figure)
    stop = min(at, allowed[1] + 1) if allowed else at
    is_open_shown = not allowed or at <= allowed[1]
    later = [_drawn_in(frame) for frame in figure.frames[at + 1 if is_open_shown else stop :]]
    results = {panels[-1].title for panels in later if panels}
    results -= {"", *(panel.title for panel in figure.panels if is_open_shown)}

    last = _held_frame(figure.frame, asked, figure.title, results=set())
    seen = [_numbers_of(panel) for panel in last.panels if is_open_shown]
    earlier = []
    for frame in figure.frames[:stop][-MOST_FRAMES:]:
        if any(_is_nearly_asked(grid, asked) for grid in grids_of(frame.panels, figure.title)):
            continue
        held = _held_frame(frame, asked, figure.title, results)
        if any(_numbers_of(panel) not in seen for panel in held.panels):
            earlier.append(held)
    return [*earlier, last] if is_open_shown and last.panels else earlier


def _open_index(figure: Figure) -> int:
    return next(at for at, frame in enumerate(figure.frames) if frame is figure.frame)


def _drawn_in(frame: Frame) -> list[Panel]:
    return [panel for panel in frame.panels if panel.kind not in EXPORTS]


def _numbers_of(panel: Panel) -> str:
    return repr(panel.table().rows())


def _held_frame(frame: Frame, asked: Asked, title: str, results: set[str]) -> Frame:
    """It ends with the asked table. An overview also ends before the `results` of later frames."""
    shown: list[Panel] = []
    for panel in frame.panels:
        if panel.title in results:
            break
        if panel.kind in EXPORTS and panel is not asked.grid.panel:
            continue
        grids = grids_of([panel], title)
        at = next((at for at, grid in enumerate(grids) if _is_asked(grid, asked)), None)
        if at is None:
            shown += _as_input(grids, asked.secret)
            continue
        # A panel's first table is its result, and its further ones are what that is made of.
        inputs = [] if panel.kind in EXPORTS else grids[1 : at or None]
        shown += _as_grids([grid for grid in inputs if grid.is_matrix], asked.secret)
        shown += [_with_question_mark(grids[at], asked)] if asked.is_sure else []
        break
    return Frame(shown, label=asked.secret.scrubbed(frame.label))


def _is_asked(grid: Grid, asked: Asked) -> bool:
    """Other frames may draw the same table."""
    return _in_its_place(grid, asked) == asked.grid.cell(asked.place)


def _is_nearly_asked(grid: Grid, asked: Asked) -> bool:
    """As a moment earlier in a training."""
    return asked.is_nearly(_in_its_place(grid, asked)) and not _is_asked(grid, asked)


def _in_its_place(grid: Grid, asked: Asked) -> object:
    row, column = asked.place
    is_as_large = row < len(grid.rows) and column < len(grid.headings)
    return grid.cell(asked.place) if grid.name == asked.grid.name and is_as_large else None


def _with_question_mark(grid: Grid, asked: Asked) -> Panel:
    if asked.secret.word and grid.panel.kind in PLAIN:
        still = _still(grid.panel, asked.secret)
        if _numbers_of(still) != _numbers_of(grid.panel):  # A cell may be made of several fields.
            return still
    blank = _telling(grid, asked.secret)
    if not asked.secret.word:
        blank |= grid.giving_away(asked.place) | grid.following(asked.place)
    if not grid.is_matrix:  # Such as the same share before and after smoothing.
        near = {at for at in grid.places if asked.is_nearly(grid.cell(at))}
        columns = {column for row, column in near - {asked.place} if row == asked.place[0]}
        blank |= {at for at in near if at[1] in columns}
    return grid.drawn(asked.secret, blank, asked.place)


def _telling(grid: Grid, secret: Secret) -> set[Place]:
    repeats = grid.repeats_of(secret)
    return set(repeats) if secret.word else set().union(*map(grid.giving_away, repeats))


def _as_input(grids: list[Grid], secret: Secret) -> list[Panel]:
    """A panel before the asked one. A picture that draws the answer is left out."""
    panel = grids[0].panel
    is_clean = not (secret.is_within(panel) or grids[0].repeats_of(secret))
    if panel.kind in PLAIN and (is_clean or secret.word):
        return [_still(panel, secret)]
    first, *further = grids
    is_readable = panel.kind != "plane" and (first.is_matrix or len(first.rows) <= MOST)
    kept = [*(each for each in further if each.is_matrix), first] if is_readable else []
    return _as_grids(kept, secret)


def _still(panel: Panel, secret: Secret) -> Panel:
    if isinstance(panel, Matrix):  # It is lit for whichever cell the view works out.
        panel = replace(panel, lit_row=None, lit_column=None)
    return secret.scrubbed_within(replace(panel, clicks=(), hint=""))


def _as_grids(grids: list[Grid], secret: Secret) -> list[Panel]:
    return [
        grid.drawn(secret, _telling(grid, secret)) for grid in grids[-MOST_INPUTS:] if grid.rows
    ]


def _without_repeats(secret: Secret, figure: Figure, allowed: Sequence[int] | None) -> list[Frame]:
    """For a lecturer's number that the open frame lacks, such as a count of what it shows."""
    stop = min([_open_index(figure), *(allowed or ())[1:]]) + 1
    return [
        _without_conclusion(frame)
        for frame in figure.frames[:stop][-MOST_FRAMES:]
        if frame is figure.frame
        or not any(grid.repeats_of(secret) for grid in grids_of(_drawn_in(frame), figure.title))
    ]
