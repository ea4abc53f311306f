"""Single columns of the table, drawn as waves."""

from dataclasses import replace

from explorer.attention.positions import Cell, sinusoidal
from explorer.figures import safe
from explorer.figures.chart import Chart
from explorer.figures.figure import Figure, Frame, plain_version
from explorer.views.page import Page
from explorer.views.positions.controls import choose_cell
from explorer.views.positions.formulas import work_out


def waves(page: Page) -> Figure:
    chosen, length = choose_cell(page, boxes=True)

    slower = min(2 * chosen.column + 4, chosen.d_model - 1)
    cells = [replace(chosen, column=column) for column in sorted({0, chosen.column, slower})]

    return Figure(
        [Frame([wave_chart(cells, length)], notice=describe(cells))],
        maths=work_out(chosen),
        code=[Cell.at, plain_version(sinusoidal)],
    )


def wave_chart(cells: list[Cell], length: int) -> Chart:
    from explorer.figures.charts import positions

    return Chart.of(positions.waves(cells, length), "Single columns of the table, as waves")


def describe(cells: list[Cell]) -> str:
    fastest = cells[0]
    slowest = cells[-1]
    heights = ", ".join(safe.number(cell.value, 2) for cell in cells)
    remedy = "At this width there is no slower wave to tell such positions apart."
    if slowest.wavelength > fastest.wavelength:
        remedy = (
            f"Slower waves tell such positions apart: column {slowest.column} takes "
            f"{slowest.wavelength:,.1f} to repeat."
        )
    return (
        f"At position {fastest.position} these columns read {heights}. Column {fastest.column} "
        f"repeats every {fastest.wavelength:.1f} positions, so equal heights do not mean nearness. "
        f"{remedy}"
    )
