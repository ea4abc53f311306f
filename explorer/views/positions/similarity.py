"""The cosine between the vectors of every two positions."""

import numpy as np

from explorer.attention import positions
from explorer.figures import safe
from explorer.figures.chart import Chart
from explorer.figures.figure import Figure, Frame
from explorer.figures.panels import Axis, Heat
from explorer.views.page import Page
from explorer.views.positions.analysis.position_methods import cosine_at, spread_at_one_distance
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
    from explorer.views.positions.panels.similarity_chart import similarity_by_distance

    return Chart.of(similarity_by_distance(cosines[0]), "Each position's cosine with the first")


def describe(cosines: np.ndarray, d_model: int) -> str:
    far = len(cosines) // 2
    means = f"Neighbouring positions have a cosine of {safe.number(cosine_at(cosines, 1), 2)}"
    if far > 1:
        means += f", and those {far} apart {safe.number(cosine_at(cosines, far), 2)}"
    if d_model % 2 == 0:
        return (
            f"{means}. Each diagonal has one colour: similarity depends on the distance, not on "
            "the place."
        )
    spread = spread_at_one_distance(cosines)
    amount = "less than 0.01" if spread < 0.01 else f"up to {spread:.2f}"
    return (
        f"{means}, on average. With an odd width the last sine has no cosine beside it, and along "
        f"one diagonal the similarity varies by {amount}."
    )
