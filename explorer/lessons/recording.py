"""What a lecturer's clicks make of a view: a step's link, its answer, and what varies in it."""

import math
from collections.abc import Mapping, Sequence, Set
from contextlib import suppress
from dataclasses import asdict

from explorer import locations
from explorer.errors import InputError
from explorer.figures.figure import Figure
from explorer.figures.tables import Rows
from explorer.lessons import cells, variants
from explorer.lessons.format import LONGEST_SIDE, Fields, step_of
from explorer.lessons.lesson import RandomNumbers, Step
from explorer.text.typed_cells import number_in
from explorer.text.typed_matrices import read_matrix
from explorer.text.typed_numbers import readings
from explorer.views import spec
from explorer.views.common.texts import PLACES_IN_A_TEXT, SECOND_UPLOAD, UPLOAD, sources_named
from explorer.views.common.trained_models import OF_UPLOAD, OWN, PLACES_IN_A_MODEL
from explorer.views.headless import ImpatientPage
from explorer.views.layout import Control, NotReady
from explorer.views.params import (
    EVERYWHERE,
    ChoiceParam,
    FloatParam,
    IntParam,
    NumbersParam,
    TextParam,
)

UPLOADS = {UPLOAD, SECOND_UPLOAD}
KEPT_ON_AN_UPLOAD = {"source", "source_b", "step"}
VECTOR_FILE = "file"
OWN_MODELS = (OWN, OF_UPLOAD, VECTOR_FILE)
FALLS_BACK = "A link cannot keep {0}={1} here, so students will see {0}={2}."
ON_OWN_MODEL = "Your own model stays with you, so students will see this view with the usual one."
NOT_THE_SAME = (
    "Students would get {again} there, and not {seen}, so that cannot be the answer. Type the "
    "right answer instead."
)

Values = Mapping[str, str]


class WatchedPage(ImpatientPage):
    """A view that has been run, with the names of all the parameters that it looked at."""

    def __init__(self, path: str, values: Values) -> None:
        super().__init__(values)
        self.looked_at: set[str] = set()
        self.figure: Figure | None = None
        page_spec = spec.load(path)
        lacking = [ModuleNotFoundError] if locations.IN_BROWSER else []
        with suppress(InputError, NotReady, *lacking):
            self.figure = page_spec.run(self)

    def is_given(self, name: str) -> bool:
        self.looked_at.add(name)
        return super().is_given(name)

    def given(self, name: str) -> str:
        self.looked_at.add(name)
        return super().given(name)


def view_of(fields: Fields) -> Step:
    """A step with no words and no question, which may not be finished yet."""
    return step_of({"say": "", "open": fields["open"], "vary": fields.get("vary", {})})


def example_of(view: Step) -> Step:
    return variants.with_values(view, variants.values_for(view, [variants.EXAMPLE]))


def take_view(
    path: str, values: Values, settings: Values, instead_of: Fields | None = None
) -> Fields:
    """The link that opens a view as it stands, and what students will see differently.

    `values` are the address's, and `settings` what the view was drawn with. A view that was
    waiting for a job has not asked for all its parameters here, but it had there.
    """
    values = {name: text for name, text in values.items() if name not in EVERYWHERE}
    # Or a student who has uploaded a text would see that one.
    values |= {name: settings[name] for name in ("source", "source_b") if name in settings}
    notes = []
    if settings.get("model") in OWN_MODELS:
        notes.append(ON_OWN_MODEL)
        values = _without(values, {"model", *PLACES_IN_A_MODEL})
    if sources_named(settings) & UPLOADS or settings.get("model") == VECTOR_FILE:
        values = _without(values, _of_a_text(path, values))
    page = WatchedPage(path, values)
    rejected = {name for name, text in page.rejected.items() if text not in UPLOADS}
    notes += [
        FALLS_BACK.format(name, values[name], page.settings[name]) for name in sorted(rejected)
    ]
    of_other_tabs = values.keys() - page.looked_at - settings.keys()
    parameters = _without(values, rejected | of_other_tabs)
    if instead_of:
        parameters = _still_varied(view_of(instead_of), path, parameters)
    return {"open": Step(path, {}, "").address_with(parameters), "note": " ".join(notes)}


def _without(values: Values, names: Set[str]) -> dict[str, str]:
    return {name: text for name, text in values.items() if name not in names}


def _of_a_text(path: str, values: Values) -> set[str]:
    """The parameters that may quote the lecturer's text, or point into it."""
    page = WatchedPage(path, values)
    options = {name for name, param in page.params.items() if isinstance(param, ChoiceParam)}
    options -= page.rejected.keys()
    typed = {name for name, param in page.params.items() if isinstance(param, TextParam)}
    worded = {name for name, text in values.items() if name not in options and not readings(text)}
    return (typed | worded | set(PLACES_IN_A_TEXT)) - KEPT_ON_AN_UPLOAD


def _still_varied(old: Step, path: str, parameters: Values) -> dict[str, str]:
    """The lecturer was shown an example. Where that is untouched, the link stays as it was."""
    shown = example_of(old).parameters if old.page == path else {}
    return {
        name: old.parameters[name] if shown.get(name) == text else text
        for name, text in parameters.items()
    }


def take_cell(
    path: str, values: Values, settings: Values, instead_of: Fields, cell: Fields
) -> Fields:
    """A clicked cell as the answer, if the step's link gives the `value` that the browser had."""
    if sources_named(settings) & UPLOADS:
        raise InputError(cells.ON_AN_UPLOAD)
    if settings.get("model") in OWN_MODELS:
        raise InputError(cells.TRAINED)
    link = take_view(path, values, settings)["open"]
    place = {name: int(cell[name]) for name in ("table", "row", "column")}
    figure = cells.figure_at_once(view_of({"open": link}))
    again = cells.cell_of(figure, **place).value
    if figure.settings.get("text"):
        place["row"] = _following_the_end(figure.numbers[place["table"]].rows()[1:], place["row"])
    seen = cell["value"]
    if isinstance(again, str) or isinstance(seen, str):
        is_same = again == seen
    else:  # The browser is sent fewer digits.
        is_same = math.isclose(again, seen, rel_tol=1e-4, abs_tol=1e-6)
    if not is_same:
        raise InputError(NOT_THE_SAME.format(again=again, seen=seen))
    link = take_view(path, values, settings, instead_of)["open"]
    is_number = not isinstance(again, str) or bool(readings(again))
    return {"open": link, "answer": {"what": "cell", **place}, "isNumber": is_number}


def _following_the_end(rows: Rows, row: int) -> int:
    """A row of a sentence's last token counts from the end, so that it is that in any sentence.

    >>> [_following_the_end([["a"], ["b"], ["a"], ["a"]], row) for row in range(4)]
    [0, 1, -2, -1]
    """
    is_of_the_last = all(each[0] == rows[-1][0] for each in rows[row:])
    return row - len(rows) if is_of_the_last else row


def can_vary(page: WatchedPage) -> dict[str, str]:
    """The labels of the parameters that hold what is typed, or a number on a control."""
    controls = [part.param.name for part in page.layout.parts if isinstance(part, Control)]
    return {
        name: param.label
        for name, param in page.params.items()
        if (isinstance(param, TextParam | NumbersParam) and page.settings[name])
        or (isinstance(param, IntParam | FloatParam) and name in controls)
    }


def vary_parameter(fields: Fields, name: str) -> Fields:
    """The link with this parameter written out, and a variable like its value."""
    view = view_of({"open": fields["open"]})
    shown = example_of(view_of(fields)).parameters
    page = WatchedPage(view.page, shown)
    if name not in can_vary(page):
        raise InputError(f"This view has no “{name}” that can vary.")
    variable = _variable_like(page, name)
    added = {name: page.settings[name]}
    # Other defaults may hang on this parameter, as the weights do on X. They are written out too.
    drawn = example_of(view_of({"open": view.address_with(added), "vary": {name: variable}}))
    while moved := _moved(page, WatchedPage(view.page, shown | added | drawn.parameters), added):
        added |= moved
    return {"open": view.address_with(view.parameters | added), "variable": variable}


def _moved(before: WatchedPage, after: WatchedPage, but: Values) -> dict[str, str]:
    """A place, such as the last token, is left to follow what varies."""
    return {
        name: text
        for name, text in before.settings.items()
        if after.settings.get(name, text) != text
        and name not in but
        and not isinstance(before.params.get(name), IntParam)
    }


def _variable_like(page: WatchedPage, name: str) -> Fields | Sequence[str]:
    text, param = page.settings[name], page.params[name]
    if isinstance(param, IntParam | FloatParam):
        reach = max(round(abs(float(text)) / 2), 2)
        least = math.ceil(max(float(text) - reach, param.least))
        most = math.floor(min(float(text) + reach, param.most))
        return asdict(RandomNumbers(1, 1, least, most)) if least < most else [text]
    try:
        rows = [[number_in(cell) for cell in row] for row in read_matrix(text).cells]
    except InputError:
        return [text]
    numbers = [number for row in rows for number in row if number is not None]
    if len(numbers) < len(rows) * len(rows[0]) or max(len(rows), len(rows[0])) > LONGEST_SIDE:
        return [text]
    least = math.floor(min(numbers))
    return asdict(
        RandomNumbers(len(rows), len(rows[0]), least, max(math.ceil(max(numbers)), least + 2))
    )
