"""The lessons on offer: those that come with the app, and then the lecturer's."""

import re
from pathlib import Path

from explorer import classroom, locations
from explorer.cache import shared
from explorer.classroom import name_of, slug, unused_id
from explorer.lessons.format import Lesson, read_lesson


def _without_order(name: str) -> str:
    return re.sub(r"^\d+-", "", name)


@shared.forever
def files() -> dict[str, Path]:
    """Every lesson's file, by its id.

    The id is the file's name without a number in front. Where several files would have one id, the
    last has it, and the others keep their whole names.
    """
    own = classroom.entries(classroom.LESSONS)
    paths = [*sorted(locations.LESSONS.iterdir()), *own]
    paths = [path for path in paths if path.suffix.lower() == ".toml"]
    owners = {_without_order(slug(name_of(path))): path for path in paths}
    short = {path: name for name, path in owners.items() if name}
    found: dict[str, Path] = {}
    for path in paths:
        name = short.get(path) or unused_id(slug(name_of(path)), taken={*owners, *found})
        found[name] = path
    return found


@shared.forever
def lessons() -> dict[str, Lesson]:
    return {name: read_lesson(path) for name, path in files().items()}


def find(wanted: str) -> str | None:
    """The id of the lesson that a link names, by its id or by its file's name in any case."""
    if wanted in files():
        return wanted
    spelled = slug(wanted.removesuffix(".toml"))
    whole_names = {slug(name_of(path)): name for name, path in files().items()}
    unnumbered = {_without_order(whole): name for whole, name in whole_names.items()}
    return (unnumbered | whole_names).get(spelled)
