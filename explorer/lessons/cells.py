"""An answer that is one cell of one of a view's tables, as `Figure.numbers` lists them."""

import math
from dataclasses import dataclass, replace

from explorer import locations
from explorer.errors import NEEDS_THE_APP, InputError
from explorer.figures.figure import Figure
from explorer.figures.tables import values_of
from explorer.lessons.lesson import Step
from explorer.views import spec
from explorer.views.common.texts import SECOND_UPLOAD, UPLOAD, sources_named
from explorer.views.headless import ImpatientPage
from explorer.views.layout import NotReady, ProgressBar

ON_AN_UPLOAD = (
    "An answer cannot be read from a picture of a student's own text, which the marking does not "
    "have. Use a class text, or ask for free text."
)
TRAINED = (
    "An answer cannot be read from this picture, as it is trained or laid out anew on each "
    "machine. Type the right answer, or ask for free text."
)


@dataclass(frozen=True)
class Cell:
    value: float | str
    table: str  # The names of its table, its row and its column.
    row: str
    column: str
    place: tuple[int, int]  # That row and column, counted from the start.


def figure_at_once(step: Step) -> Figure:
    """The step's figure, if it is the same on every machine and needs no slow work."""
    if sources_named(step.parameters) & {UPLOAD, SECOND_UPLOAD}:
        raise InputError(ON_AN_UPLOAD)
    page = ImpatientPage(step.parameters)
    try:
        figure = spec.load(step.page).run(page)
    except NotReady as error:
        raise InputError(TRAINED) from error
    except ModuleNotFoundError as error:
        if not locations.IN_BROWSER:
            raise
        raise InputError(NEEDS_THE_APP) from error
    if any(isinstance(part, ProgressBar) for part in page.layout.above):
        raise InputError(TRAINED)
    if page.rejected:
        name, text = next(iter(page.rejected.items()))
        raise InputError(f"{name}={text} makes no sense here, so no answer can be read.")
    return figure


def pointing_at(step: Step) -> dict[str, str]:
    """What a click on the step's cell would set, in a view that then works that cell out.

    It names the cell's text too, or a student who has uploaded one would see theirs.
    """
    if step.answer != "cell" or not step.given:
        return {}
    figure = figure_at_once(step)
    asked = cell_of(figure, **step.given)
    places = {"row": asked.place[0], "column": asked.place[1] - 1}
    panels = figure.panels[step.given["table"] :][:1]
    clicked = {
        click.param: str(places[click.by])
        for panel in panels
        for click in panel.clicks
        if click.by in places and not (click.values or click.toggles)
    }
    after = figure_at_once(replace(step, parameters=step.parameters | clicked))
    text = {name: figure.settings[name] for name in figure.settings.keys() & {"source"}}
    return text | clicked if cell_of(after, **step.given) == asked else text


def cell_of(figure: Figure, table: int, row: int, column: int) -> Cell:
    """Each counts from 0. The row of headings does not count, but a column of names does.

    The last row is also −1, as in Python.
    """
    try:
        if min(table, column) < 0:
            raise IndexError
        numbers = figure.numbers[table]
        headings, *rows = numbers.rows()
        value = rows[row][column]
    except IndexError as error:
        raise InputError("The picture no longer has the cell that is asked for.") from error
    is_empty = not value.strip() if isinstance(value, str) else not math.isfinite(value)
    if is_empty:
        raise InputError("The cell that is asked for holds no number.")
    row %= len(rows)
    heading = headings[column] if column < len(headings) else ""
    name = rows[row][0] if column and isinstance(rows[row][0], str) else row + 1
    return Cell(value, str(values_of(numbers.name)), str(name), str(heading), (row, column))
