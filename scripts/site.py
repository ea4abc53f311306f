"""The bundled lessons and exercise sheets as a folder for any static host: make site

The sheets' answers are left out, since students would find them there.
"""

import argparse
from pathlib import Path

from explorer.figures import safe, saved
from explorer.figures.safe import Html
from explorer.lessons import catalogue, export, sheets
from explorer.lessons.format import Lesson

ABOUT = "Each lesson is one file. It needs no server, and works offline once it is saved."


def build(folder: Path, url: str = sheets.USUAL_URL) -> None:
    """`url` is where the sheets' links find the app."""
    folder.mkdir(parents=True, exist_ok=True)
    lessons = {f"{name}.html": lesson for name, lesson in catalogue.lessons().items()}
    for file, lesson in lessons.items():
        saved.write_file(folder / file, export.lesson_page(lesson))
    exercises = {f"exercises-{name}.html": sheets.open_sheet(name) for name in sheets.names()}
    for file, sheet in exercises.items():
        saved.write_file(folder / file, sheets.for_students(sheet, url))
    index = safe.fill(
        "<p>{about}</p><h2>Lessons</h2>{lessons}<h2>Exercises, for the app</h2>{exercises}",
        about=ABOUT,
        lessons=links_to(lessons),
        exercises=links_to(exercises),
    )
    saved.write_file(folder / "index.html", sheets.document("Attention Explorer", index))


def links_to(files: dict[str, Lesson]) -> Html:
    template = '<li><a href="{file}">{title}</a><p>{about}</p></li>'
    items = [
        safe.fill(template, file=file, title=each.title, about=each.about)
        for file, each in files.items()
    ]
    return safe.fill("<ul>{}</ul>", safe.join(items))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=Path("site"), metavar="DIR")
    parser.add_argument("--url", default=sheets.USUAL_URL, help="where the class finds the app")
    options = parser.parse_args()
    build(options.out, options.url)
    print(f"Saved in {options.out}")
