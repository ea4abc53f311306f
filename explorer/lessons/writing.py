"""From a lesson's file to the editor's draft, and back. `static/editor/draft.js` keeps the draft.

A draft's step has `fields`, which are a file's fields in the one form that the editor's boxes
hold. A step that came from a file also has that file's `source`. What has not been edited is
written again as it stood there, since a lesson's version is a digest of the very spelling.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import tomli_w

from explorer import classroom
from explorer.errors import InputError
from explorer.lessons import catalogue, prose
from explorer.lessons.checking import check_lesson
from explorer.lessons.format import (
    FORMAT_VERSION,
    OF_A_QUESTION,
    Fields,
    lesson_of,
    parse_lesson,
    parse_toml,
    read_lesson,
    step_of,
)
from explorer.lessons.lesson import RandomNumbers, Step
from explorer.text.decoding import decode
from explorer.text.typed_numbers import read_number

UNTITLED = "My lesson"
LARGEST_FILE = 1_000_000  # Bytes.
OF_MARKING = {"tolerance", "points"}
LEFT_OUT_IF_EMPTY = ("choices", "right", "explanation", "vary")
IN_ORDER = (
    *("open", "frames", "say", "recap", "ask", "kind", "choices", "right"),
    *("tolerance", "points", "explanation", "answer", "vary"),
)

Draft = Mapping[str, Any]
DraftStep = Mapping[str, Any]


def files_on_offer() -> dict[str, str]:
    """The titles of the lessons and sheets that are here, by the names of their files."""
    return {name: read_lesson(path).title for name, path in _paths_on_offer().items()}


def _paths_on_offer() -> dict[str, Path]:
    """Students have the editor too, so it does not offer the answers of what they hand in."""
    secret = [path for path in catalogue.own_files() if read_lesson(path).use == "hand-in"]
    lessons = {f"lesson {name}": path for name, path in catalogue.files().items()}
    sheets = {
        f"sheet {name}": path
        for name, path in catalogue.sheet_files().items()
        if path not in {*secret, *lessons.values()}
    }
    return lessons | sheets


def open_lesson(name: str = "", files: Sequence[tuple[str, bytes]] = ()) -> Draft:
    """One of `files_on_offer`, or else the visitor's file."""
    if not files and name not in _paths_on_offer():
        raise InputError("That lesson is no longer here. Reload the page, and choose again.")
    file_name, content = files[0] if files else _read(_paths_on_offer()[name])
    if len(content) > LARGEST_FILE:
        raise InputError(f"{file_name} is too large to be a lesson. Choose a .toml file.")
    lesson = parse_lesson(content, file_name)
    written = parse_toml(decode(content).text)["step"]
    return {
        "title": lesson.title,
        "about": lesson.about,
        "use": lesson.use,
        "steps": [_for_draft(*each) for each in zip(lesson.steps, written, strict=True)],
        "file": {"name": file_name, "title": lesson.title, "version": lesson.version},
    }


def _read(path: Path) -> tuple[str, bytes]:
    return path.name, path.read_bytes()


def _for_draft(step: Step, written: Fields) -> DraftStep:
    if step.is_plain:  # On a sheet, such a step was a task even with no question.
        return {"fields": fields_of(step), "isTask": not (step.ask or step.recap)}
    return {"fields": fields_of(step), "source": tomli_w.dumps(written)}


def fields_of(step: Step) -> Fields:
    """As the editor holds them: words as Markdown, and whatever is typed as text."""
    words = prose.as_markdown if step.is_plain else str
    if step.recap:
        return {"say": words(step.say), "recap": list(map(words, step.recap))}
    fields: Fields = {
        "open": step.address_with(step.parameters),
        "say": words(step.say),
        "explanation": words(step.explanation),
        "vary": {
            name: asdict(each) if isinstance(each, RandomNumbers) else list(each)
            for name, each in step.vary.items()
        },
    }
    if step.frames is not None:
        fields["frames"] = list(step.frames)
    if step.ask:
        fields |= {"ask": words(step.ask), "kind": step.kind}
        fields |= {"choices": list(step.choices), "right": list(step.right)}
        fields |= {"tolerance": str(step.tolerance), "points": str(step.points)}
        if step.answer:
            fields["answer"] = {"what": step.answer, **_as_json(step.given or {})}
    return fields


def _as_json(given: Fields) -> Fields:
    try:
        return json.loads(json.dumps(given, allow_nan=False))
    except (TypeError, ValueError) as error:
        raise InputError("A computed answer in this file is given what is no number.") from error


def fields_for_file(step: DraftStep) -> Fields:
    edited = _tidied(step["fields"])
    if "source" in step:
        written = parse_toml(step["source"])
        opened = _tidied(fields_of(step_of(written)))
        changed = {name for name in IN_ORDER if edited.get(name) != opened.get(name)}
        if changed & {"kind", "choices"}:  # A file may leave the one to be told from the other.
            changed |= {"kind", "choices"}
        edited = {
            name: source[name]
            for name in IN_ORDER
            if name in (source := edited if name in changed else written)
        }
    return {name: edited[name] for name in IN_ORDER if name in edited}


def _tidied(fields: Fields) -> Fields:
    """The editor keeps what was typed for another kind of question, in case that comes back."""
    if "recap" in fields:
        if not (points := _filled(fields["recap"])):
            raise InputError("Write the recap's points, one on each line.")
        return {"say": fields.get("say", ""), "recap": points}
    tidy: Fields = {"say": "", **fields}
    kind = tidy.get("kind")
    tidy["choices"] = _filled(tidy.get("choices", [])) if kind == "choice" else []
    tidy["right"] = _filled(tidy.get("right", []))
    for name in OF_MARKING:
        typed = str(tidy.pop(name, "")).strip()
        if typed and (name == "points" or kind in ("number", "choice")):
            number = read_number(typed)
            tidy[name] = int(number) if number.is_integer() and abs(number) < 2**53 else number
    unwanted = set() if kind else OF_A_QUESTION | OF_MARKING
    unwanted |= {name for name in LEFT_OUT_IF_EMPTY if not tidy.get(name)}
    asked = {"ask": ""} if kind else {}
    return {name: each for name, each in (asked | tidy).items() if name not in unwanted}


def _filled(lines: list[str]) -> list[str]:
    return [line for line in lines if line.strip()]


def write_lesson(draft: Draft) -> dict[str, str]:
    """The file, if every step passes its check, and the same as JSON for `guide.try_draft`."""
    steps = []
    for number, step in enumerate(draft["steps"], start=1):
        try:
            steps.append(fields_for_file(step))
        except InputError as error:
            raise InputError(f"Step {number} is not ready. {error}") from error
    title = title_of(draft["title"])
    head = {"title": title, "about": draft["about"], "use": draft["use"]}
    fields = {"format_version": FORMAT_VERSION, **head}
    name = f"{classroom.slug(title)[:80] or 'lesson'}.toml"
    if draft.get("file", {}).get("title") == title:  # Links to a lesson go by its file's name.
        name = f"{Path(draft['file']['name']).stem}.toml"
    try:
        lesson = lesson_of(fields | {"step": steps})
    except ValueError as error:
        raise InputError(f"Your lesson is not ready: {error}.") from error
    check_lesson(lesson, name, is_strict=True)
    return {
        "name": name,
        "title": title,
        "version": lesson.version,
        "text": tomli_w.dumps(fields | {"step": steps}),
        "fields": json.dumps(fields | {"step": steps}, default=str),
    }


def title_of(typed: str) -> str:
    return typed if typed.strip() else UNTITLED
