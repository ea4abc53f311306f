"""The sinusoidal table: as a heat map, as waves, and position against position."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
import streamlit as st

from explorer.attention import positions
from explorer.attention.positions import Cell
from explorer.ui import address, controls, formulas, parts
from explorer.ui.figures import board
from explorer.ui.figures.panels import Axis, Click, Heat
from explorer.ui.parts import Folds


def folds_of(cell: Cell, *functions: Callable[..., object]) -> Folds:
    def maths() -> None:
        formulas.position_rule()
        formulas.position_cell(cell)

    return Folds(maths, [positions.sinusoidal, *functions])


def choose_table() -> tuple[Cell, int]:
    """The chosen cell of the table, and the table's length."""
    length = controls.slider("Length: positions", address.whole("length", 40, 2, 256))
    width = controls.slider("Width: numbers in each vector", address.whole("width", 64, 2, 256))
    base = controls.number("Base", address.whole("base", 10_000, 2, 1_000_000))
    row, column = cell_params(length, width)
    return Cell(row.get(), column.get(), width, base), length


def cell_params(length: int, width: int) -> tuple[address.Whole, address.Whole]:
    return address.whole("position", 12, 0, length - 1), address.whole("column", 8, 0, width - 1)


def show_table() -> Folds:
    with controls.row():
        cell, length = choose_table()
    table = positions.sinusoidal(length, cell.d_model, base=cell.base)
    rows = Axis.numbered(length, "position", cell.position)
    columns = Axis.numbered(cell.d_model, "column: click a cell for its arithmetic", cell.column)
    row, column = cell_params(length, cell.d_model)
    clicks, digits = [Click(row), Click(column, by="column")], 5 if cell.d_model <= 8 else 2
    panel = Heat(table, rows, columns, "value", signed=True, digits=digits, key=True, clicks=clicks)
    board.show(panel, taken=24.6)
    formulas.position_cell(cell)
    parts.notice(
        "Each row is one position's vector. The first column repeats every {:.1f} positions, the "
        "chosen one every {:,.1f} and the last every {:,.0f}: fast and slow hands of a clock.",
        *(replace(cell, column=column).wavelength for column in (0, cell.column, cell.d_model - 1)),
    )
    return folds_of(cell)


def show_waves() -> Folds:
    from explorer.charts.positions import waves

    with controls.row():
        cell, length = choose_table()
        row, column = cell_params(length, cell.d_model)
        controls.number("Position", row, width=8)
        controls.number("Column", column, width=8)
    shown = sorted({0, cell.column, min(2 * cell.column + 4, cell.d_model - 1)})
    cells = [replace(cell, column=column) for column in shown]
    parts.chart(waves(cells, length), "Single columns of the table, as waves")
    parts.notice(
        "At position {} these columns read {}. Any one wave takes the same height again and again, "
        "so equal heights do not mean nearness. Only all the waves together name a position.",
        cell.position,
        ", ".join(f"{each.value:.2f}".replace("-", "−") for each in cells),
    )
    return folds_of(cell)


def show_similarity() -> Folds:
    from explorer.charts.positions import similarity_by_distance

    with controls.row():
        cell, length = choose_table()
    cosines = positions.similarity(positions.sinusoidal(length, cell.d_model, base=cell.base))
    axis = Axis.numbered(length, "position")
    left, right = st.columns(2, vertical_alignment="center")
    with left:
        board.show(
            Heat(cosines, axis, axis, "cosine", signed=True, square=True, key=True), taken=22
        )
    with right:
        parts.chart(similarity_by_distance(cosines[0]), "Each position's cosine with the first")
    far, near = np.diagonal(cosines, length // 2), np.diagonal(cosines, 1)
    parts.notice(
        "Neighbouring positions have a cosine of {:.2f}, and those {} apart {:.2f}. {}",
        float(near.mean()),
        length // 2,
        float(far.mean()),
        "With an odd width, the unpaired last sine makes this vary a little from place to place."
        if cell.d_model % 2
        else "Each diagonal has one colour: similarity depends on the distance, not on the place.",
    )
    return folds_of(cell, positions.similarity)
