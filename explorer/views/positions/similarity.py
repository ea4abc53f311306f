"""The cosine between the vectors of every two positions."""

import numpy as np

from explorer.analysis.position_methods import cosine_at
from explorer.attention import positions
from explorer.figures.chart import Chart
from explorer.figures.figure import Figure, Frame
from explorer.figures.panels import Axis, Heat
from explorer.views.page import Page
from explorer.views.positions.controls import choose_cell
from explorer.views.positions.formulas import work_out


def similarity(page: Page) -> Figure:
    cell, length = choose_cell(page)

    cosines = positions.similarity(positions.sinusoidal(length, cell.d_model, base=cell.base))

    axis = Axis.numbered(length, "position")
    square = Heat(cosines, axis, axis, quantity="cosine", signed=True, square=True, key=True)
    return Figure(
        [Frame([square, first_row_chart(cosines)], notice=describe(cosines, cell.d_model))],
        maths=work_out(cell),
        code=[positions.sinusoidal, positions.similarity],
    )


def first_row_chart(cosines: np.ndarray) -> Chart:
    from explorer.figures.charts.positions import similarity_by_distance

    return Chart.of(similarity_by_distance(cosines[0]), "Each position's cosine with the first")


def describe(cosines: np.ndarray, d_model: int) -> str:
    far = len(cosines) // 2
    pattern = "Each diagonal has one colour: similarity depends on the distance, not on the place."
    if d_model % 2:
        pattern = (
            "With an odd width, the unpaired last sine makes this vary a little from place to "
            "place."
        )
    return (
        f"Neighbouring positions have a cosine of {cosine_at(cosines, 1):.2f}, and those {far} "
        f"apart {cosine_at(cosines, far):.2f}. {pattern}"
    )
