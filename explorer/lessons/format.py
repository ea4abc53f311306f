"""Guided lessons: small TOML files, each a list of addresses with something to say or ask."""

import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from explorer.errors import InputError
from explorer.text.decoding import decode

FORMAT_VERSION = 1
# Each kind of computed answer, and what it must be told.
ANSWERS: dict[str, dict[str, type]] = {
    "next-token": {"model": str, "text": str},
    "neighbour": {"model": str, "word": str},
    "analogy": {"model": str, "a": str, "b": str, "c": str},
    "attends-to": {"model": str, "text": str, "layer": int, "head": int, "token": int},
    "translation": {"model": str, "text": str},
    "reach": {"kind": str, "window": int, "layers": int},
    "recall": {"distance": int},
}


@dataclass(frozen=True)
class Step:
    page: str
    parameters: dict[str, str]
    say: str
    ask: str = ""  # The page stays hidden until the visitor has guessed.
    answer: str = ""
    given: dict[str, Any] | None = None


@dataclass(frozen=True)
class Lesson:
    title: str
    about: str
    steps: list[Step]


def read_lesson(path: Path) -> Lesson:
    try:
        fields = tomllib.loads(decode(path.read_bytes()).text)
        version = _field(fields, "format_version", int)
        if version > FORMAT_VERSION:
            raise InputError(
                f"it has format version {version}. Upgrade Attention Explorer to open it"
            )
        steps = [
            _step(each, number) for number, each in enumerate(_field(fields, "step", list), start=1)
        ]
        if not steps:
            raise InputError("it needs a [[step]]")
        return Lesson(
            _field(fields, "title", str), _field({"about": ""} | fields, "about", str), steps
        )
    except (InputError, OSError, tomllib.TOMLDecodeError) as error:
        raise InputError(f"The lesson {path.name} cannot be read: {error}.") from error


def _field(table: object, name: str, kind: type) -> Any:  # noqa: ANN401
    if not (isinstance(table, dict) and isinstance(table.get(name), kind)):
        raise InputError(
            f"it needs `{name}`, as "
            f"{'a whole number' if kind is int else 'text' if kind is str else 'a table'}"
        )
    return table[name]


def _step(fields: Any, number: int) -> Step:  # noqa: ANN401
    try:
        link, say = urlsplit(_field(fields, "open", str)), _field(fields, "say", str)
        page, parameters = link.path.rpartition("/")[2], dict(parse_qsl(link.query))
        if "ask" not in fields and "answer" not in fields:
            return Step(page, parameters, say)
        answer = _field(fields, "answer", dict)
        if (what := _field(answer, "what", str)) not in ANSWERS:
            raise InputError(f"choose `what` from {', '.join(ANSWERS)}")
        given = {name: _field(answer, name, kind) for name, kind in ANSWERS[what].items()}
        return Step(page, parameters, say, _field(fields, "ask", str), what, given)
    except ValueError as error:
        raise InputError(f"in step {number}, {error}") from error
