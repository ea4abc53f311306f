"""The lessons on offer."""

import re

from explorer import classroom, locations
from explorer.cache import shared
from explorer.lessons.format import Lesson, read_lesson


@shared.forever
def lessons() -> dict[str, Lesson]:
    """Those that come with the app, and then the lecturer's, by id."""
    paths = [
        *sorted(locations.LESSONS.glob("*.toml")),
        *(path for path in classroom.entries(classroom.LESSONS) if path.suffix == ".toml"),
    ]
    return {re.sub(r"^\d+-", "", classroom.id_of(path)): read_lesson(path) for path in paths}


def find(name: str) -> str | None:
    return name if name in lessons() else None
