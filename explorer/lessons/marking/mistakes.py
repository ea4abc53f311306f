"""The commonest wrong answers to a task."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from explorer.errors import InputError
from explorer.figures.tables import values_of
from explorer.lessons import cells
from explorer.lessons.judging import word_key
from explorer.lessons.marking.marks import Attempt
from explorer.text.typed_numbers import readings

MOST_LISTED = 3
MOST_LOOKED_INTO = 60  # Wrong answers. Each needs its student's picture once more.
LARGEST_TABLE = 500  # Cells. In a larger one, any number is found by chance.
FEWEST_ALIKE = 3

Place = tuple[str, str, str]  # The names of a table, a row and a column.


def wrong_ones(attempts: Sequence[Attempt]) -> list[Attempt]:
    return [each for each in attempts if each.typed and each.is_right is False]


def commonest(wrong: Sequence[Attempt]) -> list[tuple[str, int]]:
    """Each as one student typed it, with how many gave it. 0.5, .50 and 1/2 are one answer."""
    alike: dict[object, list[str]] = {}
    for each in wrong:
        numbers = readings(each.typed) if each.step.kind == "number" else []
        key = f"{numbers[0]:.6g}" if numbers else word_key(each.typed)
        alike.setdefault(key, []).append(each.typed)
    largest_first = sorted(alike.values(), key=len, reverse=True)
    return [(typed[0], len(typed)) for typed in largest_first[:MOST_LISTED]]


def commonest_place(wrong: Sequence[Attempt]) -> tuple[Place, int, int] | None:
    """Where each has their own numbers, one slip gives many answers, but often from one cell.

    Returns the cell whose number was given most often, how often, and of how many answers.
    """
    looked_into = [each for each in wrong if each.step.answer == "cell"][:MOST_LOOKED_INTO]
    counts: Counter[Place] = Counter()
    for each in looked_into:
        with suppress(InputError):
            counts.update(dict.fromkeys(_places_of(each)).keys())
    for place, count in counts.most_common(1):
        if count >= max(FEWEST_ALIKE, len(looked_into) / 3):
            return place, count, len(looked_into)
    return None


def _places_of(attempt: Attempt) -> list[Place]:
    """Every cell of the student's picture that holds the number which they gave."""
    typed = readings(attempt.typed)
    if not typed:
        return []
    figure = cells.figure_at_once(attempt.step)
    nearest_first = [figure.frame, *figure.frames]  # Of two cells that fit, the first is named.
    panels = {id(panel): panel for frame in nearest_first for panel in frame.panels}
    places = []
    for table in (panel.tables(figure.title)[0] for panel in panels.values()):
        headings, *rows = table.rows()
        for row in rows if len(rows) * len(headings) <= LARGEST_TABLE else ():
            places += [
                (str(values_of(table.name)), str(row[0]), str(heading))
                for heading, value in zip(headings, row, strict=False)
                if not isinstance(value, str) and abs(value - typed[0]) <= attempt.step.tolerance
            ]
    return places
