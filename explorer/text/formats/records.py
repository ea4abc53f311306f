"""JSON records as the columns of a table."""

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import replace

from explorer.errors import InputError
from explorer.text.formats import Choices, Extracted, too_deep
from explorer.text.formats.budget import Budget
from explorer.text.formats.tables import MOST_COLUMNS, Columns, from_columns
from explorer.text.nesting import is_deeper

Place = tuple[int | str, ...]  # Of a record: its number in each of the lists that it lies in.
DEEPEST = 8  # Lists within lists that are told apart in a place.
LONGEST_NAME = 80
MOST_LEVELS = 500  # Python's own parser gives up at about twice this.


def from_json(
    text: str, encoding: str, notes: list[str], choices: Choices, budget: Budget
) -> Extracted:
    """Nested fields are named with dots.

    >>> text = '[{"post": {"body": "One"}, "stars": 5}, {"post": {"body": "Two"}}]'
    >>> found = from_json(text, "UTF-8", [], Choices(), Budget.of_visitor(1))
    >>> found.columns, found.documents, found.beside
    (['post.body'], ['One', 'Two'], {'stars': ['5', '']})
    """
    try:
        values = _values(text)
    except RecursionError as error:
        raise InputError(too_deep(MOST_LEVELS)) from error
    if is_deeper(values, MOST_LEVELS + 1):
        raise InputError(too_deep(MOST_LEVELS))
    columns: Columns = {}
    places: dict[str, list[Place]] = {}
    for name, place, value in _fields(
        values, lambda _place, each: not isinstance(each, int | float)
    ):
        if isinstance(value, str):
            columns.setdefault(name, []).append(value)
            places.setdefault(name, []).append(place)
    if len(columns) > MOST_COLUMNS:
        together = [cell for cells in columns.values() for cell in cells]
        return from_columns({"all fields": together}, encoding, notes, choices)
    found = from_columns(columns, encoding, notes, choices)
    text_column = found.columns[0]
    beside, left_out = _beside(text_column, places[text_column], values, budget)
    if left_out:
        note = f"Fields too large to keep beside every row were left out: {left_out:,}."
        found = replace(found, notes=[*found.notes, note])
    blank = _count_without_text(text_column, values) if len(text_column) < LONGEST_NAME else 0
    return replace(found, beside=beside, blank_rows=blank)


def _count_without_text(text_column: str, values: list[object]) -> int:
    """The records that lack the text's field, or have null or a number there."""
    count = 0
    waiting: list[tuple[str, object]] = [("", values)]
    while waiting:
        name, value = waiting.pop()
        if isinstance(value, list):
            waiting += [(name, each) for each in value]
        elif isinstance(value, dict):
            fields = [(_name_inside(name, key), each) for key, each in value.items()]
            on_the_way = [
                (inner, each)
                for inner, each in fields
                if inner == name or f"{text_column}.".startswith(f"{inner}.")
            ]
            count += not on_the_way
            waiting += on_the_way
        else:
            count += not isinstance(value, str)
    return count


def _name_inside(name: str, key: str) -> str:
    return name if key.isdecimal() else f"{name}.{key}".lstrip(".")[-LONGEST_NAME:]


def _fields(
    values: list[object], is_wanted: Callable[[Place, object], bool]
) -> Iterator[tuple[str, Place, object]]:
    """The name, record and value of each string, number and truth value, in order.

    It passes over the items of lists that are not wanted, such as the numbers of a long vector.
    """
    waiting: list[tuple[str, Place, object]] = [("", (), values)]
    while waiting:
        name, place, value = waiting.pop()
        if isinstance(value, list):
            items = (((*place[:DEEPEST], at), each) for at, each in enumerate(value))
            waiting += reversed([(name, *item) for item in items if is_wanted(*item)])
        elif isinstance(value, dict):
            for key, each in reversed(value.items()):
                if key.isdecimal():  # As pandas writes them, these are rows and not fields.
                    waiting.append((name, (*place[:DEEPEST], key), each))
                else:
                    waiting.append((_name_inside(name, key), place, each))
        elif value is not None:
            yield name or "text", place, value


def _beside(
    text_column: str, places: list[Place], values: list[object], budget: Budget
) -> tuple[Columns, int]:
    """For each text, the other fields of its own record, and of the records that it lies in.

    Those are repeated for every text inside them. So it also says how many there was no room for.
    """
    records = {place[:length] for place in places for length in range(len(place) + 1)}
    others: dict[str, dict[Place, object]] = {}
    for name, place, value in _fields(values, lambda place, _each: place in records):
        has_room = name in others or len(others) < MOST_COLUMNS
        if name != text_column and has_room:
            others.setdefault(name, {})[place] = value
    beside: Columns = {}
    room = budget.limit
    for name in list(others)[: budget.most_cells // len(places)]:
        cells = [_cell(others[name], place) for place in places]
        if (size := sum(map(len, cells))) <= room:
            beside[name] = cells
            room -= size
    return beside, len(others) - len(beside)


def _cell(field: dict[Place, object], place: Place) -> str:
    while place and place not in field:
        place = place[:-1]
    value = field.get(place, "")
    return value if isinstance(value, str) else json.dumps(value)


def _values(text: str) -> list[object]:
    """One value, or one on each line."""
    try:
        return [json.loads(text)]
    except ValueError as error:
        first_fault = getattr(error, "lineno", 1)
    values: list[object] = []
    for number, line in enumerate(re.split(r"\r\n?|\n", text), start=1):
        try:
            if line.strip():
                values.append(json.loads(line))
        except ValueError as error:
            at = number if values else first_fault
            raise InputError(
                f"line {at:,} is not valid JSON. Mend it, or rename the file to .txt."
            ) from error
    return values
