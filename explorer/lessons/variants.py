"""Each student's own numbers and words, drawn from their name.

A step's `vary` names its variables. A variable takes the place of the link's parameter of the same
name, and of `{{name}}` anywhere in the step.

Handed-in work is marked by drawing again, perhaps in a later release. So the draws come from
SHA-256 and not from a library's generator, and `_draw` and `student_key` must never change.
"""

import hashlib
import json
import re
import unicodedata
from collections.abc import Mapping
from dataclasses import replace

from explorer.errors import InputError
from explorer.lessons import prose
from explorer.lessons.format import ANSWERS
from explorer.lessons.lesson import Lesson, RandomNumbers, Step

EXAMPLE = "example"  # Whose variant is shown where there is no student.
PLACEHOLDER = re.compile(r"\{\{(\w+)\}\}")

Matrix = list[list[int]]
Values = Mapping[str, Matrix | str]


def student_key(name: str) -> str:
    """Capitals and spaces do not make another student.

    >>> student_key("  Ada  LOVELACE ")
    'ada lovelace'
    """
    plain = unicodedata.normalize("NFKC", name).casefold().replace("’", "'")  # A phone curls it.
    return " ".join(plain.split())


def step_for(lesson: Lesson, number: int, student: str = EXAMPLE) -> Step:
    """The step of this number, counted from 1, with one student's values in it."""
    step = lesson.steps[number - 1]
    return with_values(step, values_for(step, [lesson.title, number, student_key(student)]))


def steps_for(lesson: Lesson, student: str = EXAMPLE) -> list[Step]:
    return [step_for(lesson, number, student) for number in range(1, len(lesson.steps) + 1)]


def values_for(step: Step, whose: list[object]) -> Values:
    """A step's lists go side by side: whoever gets the third of one gets the third of each."""
    values: dict[str, Matrix | str] = {}
    for name, variable in step.vary.items():
        if isinstance(variable, RandomNumbers):
            values[name] = _draw_matrix(variable, [*whose, name])
        else:
            values[name] = variable[_draw(len(variable), whose)]
    return values


def _draw_matrix(shape: RandomNumbers, whose: list[object]) -> Matrix:
    count = shape.most - shape.least + 1
    return [
        [shape.least + _draw(count, [*whose, row, column]) for column in range(shape.columns)]
        for row in range(shape.rows)
    ]


def _draw(count: int, whose: list[object]) -> int:
    digest = hashlib.sha256(json.dumps(whose).encode()).digest()
    return int.from_bytes(digest, "big") % count


def with_values(step: Step, values: Values) -> Step:
    if not values:
        return step
    plain = {name: _as_parameter(value) for name, value in values.items()}

    def filled(text: str) -> str:
        return PLACEHOLDER.sub(lambda found: plain.get(found[1], found[0]), text)

    parameters = {name: plain.get(name, filled(text)) for name, text in step.parameters.items()}
    given = step.given and {
        name: _as_kind(filled(each), ANSWERS[step.answer][name]) if isinstance(each, str) else each
        for name, each in step.given.items()
    }
    return replace(
        step,
        parameters=parameters,
        given=given,
        choices=[filled(each) for each in step.choices],
        right=[filled(each) for each in step.right],
        say=_in_words(step.say, values),
        ask=_in_words(step.ask, values),
        explanation=_in_words(step.explanation, values),
        vary={},
    )


def _as_kind(text: str, kind: type) -> object:
    try:
        return kind(text)
    except ValueError as error:
        raise InputError(f"Its answer needs a whole number, but gets “{text}”.") from error


def _as_parameter(value: Matrix | str) -> str:
    if isinstance(value, str):
        return value
    return ";".join(",".join(map(str, row)) for row in value)


def _in_words(source: str, values: Values) -> str:
    """A value is written as LaTeX within a formula, and as Markdown outside."""
    formulas = [range(*found.span()) for found in prose.FORMULA.finditer(source)]

    def written(found: re.Match[str]) -> str:
        value = values.get(found[1])
        is_in_formula = any(found.start() in formula for formula in formulas)
        if value is None:
            return found[0]
        if isinstance(value, str):
            return value if is_in_formula else prose.as_markdown(value)
        if is_in_formula:
            return _as_latex(value)
        if len(value) > 1:
            return f"${_as_latex(value)}$"
        return ", ".join(map(str, value[0])).replace("-", "−")

    return PLACEHOLDER.sub(written, source)


def _as_latex(matrix: Matrix) -> str:
    if len(matrix) == 1:
        return "{" + ", ".join(f"{{{number}}}" for number in matrix[0]) + "}"
    rows = r" \\ ".join(" & ".join(map(str, row)) for row in matrix)
    return rf"\begin{{bmatrix}} {rows} \end{{bmatrix}}"
