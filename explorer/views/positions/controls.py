"""The controls that several views of this page have."""

from explorer.attention.positions import Cell
from explorer.views.page import Page

LONGEST = 12  # Tokens of a sentence.


def choose_cell(page: Page, *, boxes: bool = False) -> tuple[Cell, int]:
    """A cell of the table, and the table's length. A click chooses the cell, or else two boxes."""
    length = page.slider("length", "Length: positions", 40, least=2, most=256)
    width = page.slider("width", "Width: numbers", 64, least=2, most=256)
    base = page.number("base", "Base", 10_000, least=2, most=1_000_000, width=9)
    if boxes:
        with page.popover():
            position = page.number("position", "Position", 12, least=0, most=length - 1)
            column = page.number("column", "Column", 8, least=0, most=width - 1)
    else:
        position = page.index("position", "Position", count=length, default=12)
        column = page.index("column", "Column", count=width, default=8)
    return Cell(position, column, width, base), length
