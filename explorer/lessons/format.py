"""Guided lessons: small TOML files, each a list of addresses with something to say or ask."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

from explorer.errors import InputError
from explorer.lessons.migration import Opening, migrate
from explorer.text.decoding import decode
from explorer.text.nesting import is_deeper

FORMAT_VERSION = 2  # Version 1 had fewer fields. `migration.py` moves the addresses of both.
# Each kind of computed answer, and what it must be told.
ANSWERS: dict[str, dict[str, type]] = {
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
MOST_LEVELS = 20
TOO_DEEP = f"its brackets are nested too deep: the limit is {MOST_LEVELS} levels"
KIND_NAMES = {int: "a whole number", str: "text", list: "a list", dict: "a table"}


@dataclass(frozen=True)
class Step:
    page: str
    parameters: dict[str, str]
    say: str
    ask: str = ""  # The page stays hidden until the visitor has guessed.
    answer: str = ""
    given: dict[str, Any] | None = None
    choices: Sequence[str] = ()  # With these, the computed answer marks the visitor's.
    frames: Sequence[int] | None = None  # The first and last that a clicker turns to, or none.
    recap: Sequence[str] = ()  # These sentences stand in place of a page.
    explanation: str = ""  # What a good answer says. Only a lecturer's answer sheet shows it.

    def address_with(self, parameters: Mapping[str, str]) -> str:
        return f"/{self.page}?{urlencode(parameters)}".removesuffix("?")


@dataclass(frozen=True)
class Lesson:
    title: str
    about: str
    steps: list[Step]


def read_lesson(path: Path) -> Lesson:
    try:
        fields = _parse(decode(path.read_bytes()).text)
        version = _field(fields, "format_version", int)
        if version > FORMAT_VERSION:
            raise InputError(
                f"it has format version {version}. Upgrade Attention Explorer to open it"
            )
        steps = [
            _step(each, number, version)
            for number, each in enumerate(_field(fields, "step", list), start=1)
        ]
        if not steps:
            raise InputError("it needs a [[step]]")
        return Lesson(
            _field(fields, "title", str), _field({"about": ""} | fields, "about", str), steps
        )
    except (ValueError, OSError) as error:
        raise InputError(f"The lesson {path.name} cannot be read: {error}.") from error


def _parse(source: str) -> dict[str, Any]:
    try:
        fields = tomllib.loads(source)
    except RecursionError as error:
        raise InputError(TOO_DEEP) from error
    if is_deeper(fields, MOST_LEVELS):
        raise InputError(TOO_DEEP)
    return fields


def _field(table: object, name: str, kind: type) -> Any:  # noqa: ANN401
    if not (isinstance(table, dict) and isinstance(table.get(name), kind)):
        raise InputError(f"it needs `{name}`, as {KIND_NAMES[kind]}")
    return table[name]


def _list_of(table: dict[str, Any], name: str, kind: type) -> list[Any]:
    items = _field(table, name, list)
    if not all(isinstance(item, kind) for item in items):
        raise InputError(f"each of its `{name}` must be {KIND_NAMES[kind]}")
    return items


def _step(fields: Any, number: int, version: int) -> Step:  # noqa: ANN401
    try:
        say = _field(fields, "say", str)
        if "recap" in fields:
            return Step(page="", parameters={}, say=say, recap=_list_of(fields, "recap", str))
        link = urlsplit(_field(fields, "open", str))
        frames = _frames(fields) if "frames" in fields else None
        written = Opening(link.path.rpartition("/")[2], dict(parse_qsl(link.query)), frames)
        opening = migrate(written, version)
        step = Step(opening.page, opening.parameters, say, frames=opening.frames)
        if "explanation" in fields:
            step = replace(step, explanation=_field(fields, "explanation", str))
        if {"ask", "answer", "choices"} & set(fields):
            step = _with_question(step, fields)
        return step
    except ValueError as error:
        raise InputError(f"in step {number}, {error}") from error


def _frames(fields: dict[str, Any]) -> list[int]:
    frames = _list_of(fields, "frames", int)
    if frames and not (len(frames) == 2 and 0 <= frames[0] <= frames[1]):
        raise InputError("give `frames` as the first and the last, such as [0, 2], or as []")
    return frames


def _with_question(step: Step, fields: dict[str, Any]) -> Step:
    answer = _field(fields, "answer", dict)
    what = _field(answer, "what", str)
    if what not in ANSWERS:
        raise InputError(f"choose `what` from {', '.join(ANSWERS)}")
    return replace(
        step,
        ask=_field(fields, "ask", str),
        answer=what,
        given={name: _field(answer, name, kind) for name, kind in ANSWERS[what].items()},
        choices=_list_of(fields, "choices", str) if "choices" in fields else (),
    )
