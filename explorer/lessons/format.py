"""Reading a lesson's file, which is TOML. docs/lesson-files.md describes every field."""

import hashlib
import json
import math
import tomllib
from dataclasses import replace
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from explorer.errors import InputError
from explorer.lessons.lesson import KINDS, USES, Lesson, RandomNumbers, Step, Variable
from explorer.lessons.migration import Opening, migrate
from explorer.text.decoding import decode
from explorer.text.nesting import is_deeper

FORMAT_VERSION = 3  # Earlier ones had fewer fields, and plain words. See `migration.py` too.
# Each kind of computed answer, and what it must be told.
ANSWERS: dict[str, dict[str, type]] = {
    "cell": {"table": int, "row": int, "column": int},
    "next-token": {"model": str, "text": str},
    "dot-product": {"a": list, "b": list},
    "neighbour": {"model": str, "word": str},
    "analogy": {"model": str, "a": str, "b": str, "c": str},
    "attends-to": {"model": str, "text": str, "layer": int, "head": int, "token": int},
    "weight": {"model": str, "text": str, "layer": int, "head": int, "token": int, "key": int},
    "translation": {"model": str, "text": str},
    "scores": {"length": int},
    "reach": {"kind": str, "window": int, "layers": int},
    "recall": {"distance": int},
}
ASKED = ("open", "say", "recap", "ask", "kind", "choices", "answer", "vary")  # A step's fields.
OF_A_QUESTION = {"ask", "kind", "choices", "right", "answer"}
STEP_FIELDS = {*ASKED, *OF_A_QUESTION, "frames", "explanation", "tolerance", "points"}
LESSON_FIELDS = {"format_version", "title", "about", "use", "step"}
MOST_LEVELS = 20
LONGEST_SIDE = 16  # Of a matrix that varies.
TOO_DEEP = f"its brackets are nested too deep: the limit is {MOST_LEVELS} levels"
KIND_NAMES = {int: "a whole number", str: "text", list: "a list", dict: "a table"}

Fields = dict[str, Any]


def read_lesson(path: Path) -> Lesson:
    try:
        return parse_lesson(path.read_bytes(), path.name)
    except OSError as error:
        raise InputError(f"The lesson {path.name} cannot be read: {error}.") from error


def parse_lesson(content: bytes, file_name: str) -> Lesson:
    try:
        return lesson_of(parse_toml(decode(content).text))
    except ValueError as error:
        reason = str(error).removesuffix(".")
        raise InputError(f"The lesson {file_name} cannot be read: {reason}.") from error


def parse_toml(source: str) -> Fields:
    try:
        fields = tomllib.loads(source)
    except RecursionError as error:
        raise InputError(TOO_DEEP) from error
    if is_deeper(fields, MOST_LEVELS):
        raise InputError(TOO_DEEP)
    return fields


def lesson_of(fields: Fields) -> Lesson:
    """From a file's fields, or the editor's. A refusal is a clause, such as "it needs `title`"."""
    version = _field(fields, "format_version", int)
    if version > FORMAT_VERSION:
        raise InputError(f"it has format version {version}. Upgrade Attention Explorer to open it")
    steps = []
    for number, written in enumerate(_field(fields, "step", list), start=1):
        try:
            steps.append(step_of(written, version))
        except ValueError as error:
            raise InputError(f"in step {number}, {error}") from error
    if not steps:
        raise InputError("it needs a [[step]]")
    title, about = _field(fields, "title", str), _field({"about": ""} | fields, "about", str)
    lesson = Lesson(title, about, steps, version=_digest(fields["step"]))
    if version < 3:
        return lesson
    _refuse_others(fields, LESSON_FIELDS)
    return replace(lesson, use=_one_of({"use": USES[0]} | fields, "use", USES))


def _digest(steps: list[Fields]) -> str:
    """Of the fields as they are written, so that it is the same in every release."""
    asked = [[step.get(name) or None for name in ASKED] for step in steps]
    return hashlib.sha256(json.dumps(asked, sort_keys=True, default=str).encode()).hexdigest()[:12]


def step_of(fields: Any, version: int = FORMAT_VERSION) -> Step:  # noqa: ANN401
    step = Step("", {}, _field(fields, "say", str), is_plain=version < 3)
    if version >= 3:
        _refuse_others(fields, STEP_FIELDS)
    if "recap" in fields:
        return replace(step, recap=_list_of(fields, "recap", str))
    link = urlsplit(_field(fields, "open", str))
    page = link.path.removesuffix("/" if version >= 3 else "").rpartition("/")[2]
    parameters = dict(parse_qsl(link.query, keep_blank_values=version >= 3))
    frames = _frames(fields) if "frames" in fields else None
    opening = migrate(Opening(page, parameters, frames), version)
    step = replace(step, page=opening.page, parameters=opening.parameters, frames=opening.frames)
    if "explanation" in fields:
        step = replace(step, explanation=_field(fields, "explanation", str))
    if version < 3:
        return _with_early_question(step, fields)
    if "vary" in fields:
        step = replace(step, vary=_variables(_field(fields, "vary", dict)))
    return _with_question(step, fields) if OF_A_QUESTION & set(fields) else step


def _frames(fields: Fields) -> list[int]:
    frames = _list_of(fields, "frames", int)
    if frames and not (len(frames) == 2 and 0 <= frames[0] <= frames[1]):
        raise InputError("give `frames` as the first and the last, such as [0, 2], or as []")
    return frames


def _with_early_question(step: Step, fields: Fields) -> Step:
    """In versions 1 and 2 every answer was computed, and only a choice was marked."""
    if not {"ask", "answer", "choices"} & set(fields):
        return step
    step = _with_computed_answer(step, fields)
    choices = _list_of(fields, "choices", str) if "choices" in fields else ()
    ask = _field(fields, "ask", str)
    return replace(step, ask=ask, choices=choices, kind=ask and ("choice" if choices else "text"))


def _with_question(step: Step, fields: Fields) -> Step:
    usual: Fields = {
        "kind": "choice" if "choices" in fields else "text",
        "choices": [],
        "right": [],
    }
    fields = usual | fields
    right = fields["right"] if isinstance(fields["right"], list) else [fields["right"]]
    step = replace(
        step,
        ask=_field(fields, "ask", str),
        kind=_one_of(fields, "kind", KINDS),
        choices=_texts(_field(fields, "choices", list), "choices"),
        right=_texts(right, "right"),
        tolerance=_size(fields, "tolerance", step.tolerance),
        points=_size(fields, "points", step.points),
    )
    if "answer" in fields:
        step = _with_computed_answer(step, fields)
    if not step.ask.strip():
        raise InputError("its question has no words")
    if step.kind == "choice" and len(step.choices) < 2:
        raise InputError("its question needs two choices or more")
    if step.kind != "choice" and step.choices:
        raise InputError('only a question of the kind "choice" has `choices`')
    if step.is_marked and not (step.right or step.answer):
        raise InputError("its question needs a right answer, or a computed one")
    return step


def _with_computed_answer(step: Step, fields: Fields) -> Step:
    answer = _field(fields, "answer", dict)
    what = _one_of(answer, "what", tuple(ANSWERS))
    varying = {f"{{{{{name}}}}}" for name in step.vary}  # A whole number may vary too.
    given = {
        name: _field(
            answer, name, str if kind is int and str(answer.get(name)) in varying else kind
        )
        for name, kind in ANSWERS[what].items()
    }
    return replace(step, answer=what, given=given)


def _variables(table: Fields) -> dict[str, Variable]:
    variables = {name: _variable(table, name) for name in table}
    lengths = {len(each) for each in variables.values() if not isinstance(each, RandomNumbers)}
    if len(lengths) > 1 or 0 in lengths:
        raise InputError("the lists that vary go side by side, so they need equally many entries")
    return variables


def _variable(table: Fields, name: str) -> Variable:
    if not name.isidentifier():
        raise InputError(f"what varies needs a name of letters, and not “{name}”")
    if isinstance(table[name], list):
        return _texts(table[name], name)
    written = {"rows": 1, "columns": 1} | _field(table, name, dict)
    names = ("rows", "columns", "least", "most")
    _refuse_others(written, set(names))
    numbers = RandomNumbers(*(_field(written, each, int) for each in names))
    if not all(1 <= side <= LONGEST_SIDE for side in (numbers.rows, numbers.columns)):
        raise InputError(f"`{name}` needs from 1 to {LONGEST_SIDE} rows and columns")
    if numbers.least >= numbers.most:
        raise InputError(f"the least number of `{name}` must be below its most")
    return numbers


def _field(table: object, name: str, kind: type) -> Any:  # noqa: ANN401
    if not (isinstance(table, dict) and isinstance(table.get(name), kind)):
        raise InputError(f"it needs `{name}`, as {KIND_NAMES[kind]}")
    return table[name]


def _list_of(table: Fields, name: str, kind: type) -> list[Any]:
    items = _field(table, name, list)
    if not all(isinstance(item, kind) for item in items):
        raise InputError(f"each of its `{name}` must be {KIND_NAMES[kind]}")
    return items


def _texts(items: list[Any], name: str) -> list[str]:
    if not all(type(item) in (str, int, float) and str(item).strip() for item in items):
        raise InputError(f"each of its `{name}` must be a number or some text")
    return [str(item) for item in items]


def _one_of(table: Fields, name: str, options: tuple[str, ...]) -> str:
    if _field(table, name, str) not in options:
        raise InputError(f"choose `{name}` from {', '.join(options)}")
    return table[name]


def _size(table: Fields, name: str, usual: float) -> float:
    size = table.get(name, usual)
    if not (type(size) in (int, float) and 0 <= size < math.inf):
        raise InputError(f"give `{name}` as a number, 0 or more")
    return size


def _refuse_others(table: Fields, known: set[str]) -> None:
    """A misspelt `tolerance` would otherwise change the marks without a word."""
    if others := sorted(set(table) - known):
        raise InputError(
            f"`{others[0]}` means nothing here. Choose from {', '.join(sorted(known))}"
        )
