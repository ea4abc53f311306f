"""Finding where a figure has a task's answer. `holding_back.py` then takes it out."""

from collections.abc import Sequence
from dataclasses import dataclass

from explorer.figures.figure import Figure
from explorer.figures.matrix import Matrix
from explorer.figures.panels import Panel
from explorer.lessons import cells
from explorer.lessons.grids import Grid, Place
from explorer.lessons.judging import same_word, solve
from explorer.lessons.lesson import Step
from explorer.lessons.secret import Secret, cell_number, margin_of, numbers_in

EXPORTS = {"copies"}  # They hold the whole working, and draw none of it.


@dataclass(frozen=True)
class Asked:
    """The cell that holds the answer."""

    grid: Grid
    place: Place
    secret: Secret
    tolerance: float
    is_sure: bool = True  # If not, several cells have that number, and the whole table goes.

    def is_nearly(self, cell: object) -> bool:
        """Whether this other number would be marked right. A round one is an input."""
        other = Secret(number=cell_number(cell), givens=self.secret.givens)
        return other.is_distinctive and abs(other.number - self.secret.number) <= self.tolerance


def grids_of(panels: Sequence[Panel], title: str) -> list[Grid]:
    """In the order of `Figure.numbers`."""
    by_panel = [[Grid.of(panel, table) for table in panel.tables(title)] for panel in panels]
    return [grids[0] for grids in by_panel] + [each for grids in by_panel for each in grids[1:]]


def secret_of(figure: Figure, step: Step) -> Secret:
    givens = numbers_in(figure.settings.values())
    if _is_overruled(step):
        return Secret.of(step.right[0], givens)
    computed = solve(step).computed
    assert computed
    return Secret.of(computed.best if computed.number is None else computed.number, givens)


def _is_overruled(step: Step) -> bool:
    """Whether only the lecturer's own answer is right. The model may err."""
    if not step.right:
        return False
    solution = solve(step)
    return not (solution.computed and solution.marks(solution.computed.best))


def find_asked(figure: Figure, step: Step) -> Asked | None:
    """An answer that names no cell is looked for among them."""
    grids, givens = grids_of(figure.panels, figure.title), numbers_in(figure.settings.values())

    def asked(grid: Grid, place: Place, *, is_sure: bool = True) -> Asked:
        return Asked(grid, place, Secret.of(grid.cell(place), givens), step.tolerance, is_sure)

    if step.answer == "cell" and step.given and not _is_overruled(step):
        place = cells.cell_of(figure, **step.given).place  # It refuses a cell that is not there.
        return asked(grids[step.given["table"]], place)
    secret = secret_of(figure, step)
    drawn = [grid for grid in grids if _is_printed(grid)]
    if secret.word:
        is_an_input = any(map(secret.is_in_text, figure.settings.values()))
        found = [] if is_an_input else _with_word(secret.word, drawn)
        return asked(*found[-1]) if found else None
    found = _with_number(secret.number, drawn, step.tolerance)
    if found and (secret.is_distinctive or (len(found) == 1 and secret.number not in givens)):
        return asked(*found[0])
    # A round number may be anywhere by chance, and a "?" among the inputs would mark it.
    for grid in reversed(drawn):
        places = [place for where, place in found if where is grid]
        if places and _is_worked_out(grid, givens, is_last=grid is drawn[-1]):
            return asked(grid, places[0], is_sure=False)
    return None


def _is_printed(grid: Grid) -> bool:
    """A map prints only its list. Among its thousands of dots, any number is found by chance."""
    is_of_dots = grid.panel.kind == "point_map" and "x" in grid.headings
    return not is_of_dots and grid.panel.kind not in EXPORTS


def _with_word(word: str, grids: list[Grid]) -> list[tuple[Grid, Place]]:
    every = ((grid, place) for grid in grids for place in grid.places)
    return [(grid, place) for grid, place in every if same_word(str(grid.cell(place)), word)]


def _with_number(number: float, grids: list[Grid], tolerance: float) -> list[tuple[Grid, Place]]:
    """The nearest first. A lecturer may write 0.66 for 0.665, and leave that to the tolerance."""

    def distance(where: tuple[Grid, Place]) -> float:
        return abs(cell_number(where[0].cell(where[1])) - number)

    every = [(grid, place) for grid in grids for place in grid.places if place[1]]
    found = [each for each in every if distance(each) <= margin_of(number)]
    if not found and not float(number).is_integer():
        found = [each for each in every if distance(each) <= tolerance]
    return sorted(found, key=distance)


def _is_worked_out(grid: Grid, givens: frozenset[float], *, is_last: bool) -> bool:
    """Whether it is a result of arithmetic on the page, and not one of its inputs."""
    numbers = {cell_number(grid.cell(place)) for place in grid.places if place[1]}
    return isinstance(grid.panel, Matrix) and (is_last or not numbers <= givens)
