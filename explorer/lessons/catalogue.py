"""The lessons and sheets on offer: those that come with the app, and then the lecturer's."""

import re
from pathlib import Path

from explorer import classroom, locations
from explorer.cache import shared
from explorer.classroom import name_of, slug, unused_id
from explorer.lessons.format import read_lesson
from explorer.lessons.lesson import Lesson


def _without_order(name: str) -> str:
    return re.sub(r"^\d+-", "", name)


def _by_id(paths: list[Path]) -> dict[str, Path]:
    """The id is the file's name without a number in front. Where several files would have one id,
    the last has it, and the others keep their whole names.
    """
    owners = {_without_order(slug(name_of(path))): path for path in paths}
    short = {path: name for name, path in owners.items() if name}
    found: dict[str, Path] = {}
    for path in paths:
        name = short.get(path) or unused_id(slug(name_of(path)), taken={*owners, *found})
        found[name] = path
    return found


def own_files() -> list[Path]:
    """The lecturer's lessons and sheets."""
    return [path for path in classroom.entries(classroom.LESSONS) if path.suffix.lower() == ".toml"]


@shared.forever
def files() -> dict[str, Path]:
    """Every lesson's file, by its id. A sheet is none, since a lesson reveals its answers."""
    own = [path for path in own_files() if not read_lesson(path).is_sheet]
    return _by_id([*sorted(locations.LESSONS.glob("*.toml")), *own])


@shared.forever
def lessons() -> dict[str, Lesson]:
    return {name: read_lesson(path) for name, path in files().items()}


@shared.forever
def sheet_files() -> dict[str, Path]:
    """Every sheet's file, by its id. A lecturer's lesson can be worked through as one too."""
    own = sorted(own_files(), key=lambda path: read_lesson(path).is_sheet)
    return _by_id([*sorted(locations.EXERCISES.glob("*.toml")), *own])


@shared.forever
def sheets() -> dict[str, Lesson]:
    return {name: read_lesson(path) for name, path in sheet_files().items()}


def find(wanted: str) -> str | None:
    """The id of the lesson that a link names, by its id or by its file's name in any case."""
    return _find(wanted, files())


def find_sheet(wanted: str) -> str | None:
    return _find(wanted, sheet_files())


def _find(wanted: str, among: dict[str, Path]) -> str | None:
    if wanted in among:
        return wanted
    spelled = slug(wanted.removesuffix(".toml"))
    whole_names = {slug(name_of(path)): name for name, path in among.items()}
    unnumbered = {_without_order(whole): name for whole, name in whole_names.items()}
    return (unnumbered | whole_names).get(spelled)
