"""The page /marks, which has a box for homework in place of a figure."""

from explorer.ui import component
from explorer.ui.drawing import header
from explorer.views import spec

SHEETS = ("figure.css", "prose.css", "upload/box.css", "marking/desk.css")


def draw() -> None:
    page = spec.load(spec.MARKS)
    header.draw(page, page.views[0], with_lede=True)
    component.of("marking", "marking/desk.js", *SHEETS)(key="marking")
    header.draw_corner()
