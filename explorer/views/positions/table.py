"""The sinusoidal table as a heat map, with the arithmetic of the cell that is clicked."""

from dataclasses import replace

import numpy as np

from explorer.attention.positions import Cell, sinusoidal
from explorer.figures.figure import Figure, Frame
from explorer.figures.panels import Axis, Click, Heat
from explorer.views.page import Page
from explorer.views.positions.controls import choose_cell
from explorer.views.positions.formulas import cell_arithmetic, work_out


def table(page: Page) -> Figure:
    cell, length = choose_cell(page)

    values = sinusoidal(length, cell.d_model, base=cell.base)

    return Figure(
        [Frame([table_map(values, cell)], notice=describe(cell))],
        formula=cell_arithmetic(cell),
        maths=work_out(cell),
        code=[sinusoidal],
    )


def table_map(values: np.ndarray, cell: Cell) -> Heat:
    return Heat(
        values,
        rows=Axis.numbered(len(values), "position", cell.position),
        columns=Axis.numbered(cell.d_model, "column", cell.column),
        quantity="value",
        signed=True,
        digits=5 if cell.d_model <= 8 else 2,
        key=True,
        hint="Click a cell for its arithmetic",
        clicks=[Click("position"), Click("column", by="column")],
    )


def describe(cell: Cell) -> str:
    first = replace(cell, column=0).wavelength
    last = replace(cell, column=cell.d_model - 1).wavelength
    if last == first:
        return (
            "Each row is one position's vector. At this width there is only one sine and its "
            f"cosine, and both repeat every {first:.1f} positions."
        )
    return (
        "Each row is one position's vector. Like fast and slow hands of a clock, the first column "
        f"repeats every {first:.1f} positions and the last every {last:,.1f}."
    )
