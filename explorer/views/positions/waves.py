"""Single columns of the table, drawn as waves."""

from dataclasses import replace

import numpy as np

from explorer.attention.positions import Cell, sinusoidal
from explorer.figures.figure import Figure, Frame, plain_version
from explorer.figures.panels import Click
from explorer.views.page import Page
from explorer.views.positions.controls import choose_cell
from explorer.views.positions.formulas import work_out
from explorer.views.positions.panels.position_panels import WaveRows

SHOWN = 5
ALL_SHOWN = 10
POINTS_IN_A_TURN = 20


def waves(page: Page) -> Figure:
    chosen, length = choose_cell(page, boxes=True)

    cells = [replace(chosen, column=column) for column in columns_shown(chosen)]

    return Figure(
        [Frame([wave_rows(cells, chosen, length)], notice=describe(cells))],
        maths=work_out(chosen),
        code=[Cell.at, plain_version(sinusoidal)],
    )


def columns_shown(chosen: Cell) -> list[int]:
    """All of a narrow table. Else evenly spaced columns of its faster part, and the chosen one."""
    if chosen.d_model <= ALL_SHOWN:
        return list(range(chosen.d_model))
    gap = 2 * max(chosen.d_model // 32, 1)
    return sorted({*range(0, chosen.d_model, gap)[:SHOWN], chosen.column})


def wave_rows(cells: list[Cell], chosen: Cell, length: int) -> WaveRows:
    turns = length / cells[0].wavelength
    finely = np.linspace(0, length - 1, int(POINTS_IN_A_TURN * turns) + 100)
    title = f"{len(cells)} of the {chosen.d_model} columns"
    return WaveRows(
        [f"column {cell.column}" for cell in cells],
        values=np.array([[cell.at(position) for position in range(length)] for cell in cells]),
        curves=np.array([[cell.at(position) for position in finely] for cell in cells]),
        position=chosen.position,
        lit=cells.index(chosen),
        title=title if len(cells) < chosen.d_model else "Every column",
        hint="Click to move the line",
        clicks=[Click("position", by="column")],
    )


def describe(cells: list[Cell]) -> str:
    fastest = cells[0]
    slowest = cells[-1]
    remedy = "At this width there is no slower wave to tell such positions apart."
    if slowest.wavelength > fastest.wavelength:
        remedy = (
            f"Slower waves tell such positions apart: column {slowest.column} takes "
            f"{slowest.wavelength:,.1f} to repeat."
        )
    return (
        f"Each column is a wave, and a position's vector is all their heights there. "
        f"Column {fastest.column} repeats every {fastest.wavelength:.1f} positions, so far "
        f"places can read alike. {remedy}"
    )
