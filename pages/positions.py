"""How does a transformer know word order?"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
import streamlit as st

from explorer.attention import positions
from explorer.attention.positions import Cell
from explorer.ui import address, controls, experiments, formulas, parts, position_views
from explorer.ui.figures import matrix

VIEWS = {
    "table": "The table",
    "waves": "Waves",
    "similarity": "Similarity",
    "schemes": "Why not just count?",
    "shift": "Word + position",
}


def choose_table() -> tuple[Cell, int]:
    """The chosen cell of the table, and the table's length."""
    length = controls.slider("Length: positions", address.whole("length", 40, 2, 256))
    width = controls.slider("Width: numbers in each vector", address.whole("width", 64, 2, 256))
    base = controls.number("Base", address.whole("base", 10_000, 2, 1_000_000))
    row, column = cell_params(length, width)
    return Cell(row.get(), column.get(), width, base), length


def cell_params(length: int, width: int) -> tuple[address.Whole, address.Whole]:
    return address.whole("position", 12, 0, length - 1), address.whole("column", 8, 0, width - 1)


def show_table() -> Cell:
    with controls.row():
        cell, length = choose_table()
    table = positions.sinusoidal(length, cell.d_model, base=cell.base)
    rows = matrix.Axis.numbered(length, "position")
    columns = matrix.Axis.numbered(cell.d_model, "column: click a cell for its arithmetic")
    panel = matrix.Panel(table, rows, columns, digits=5 if cell.d_model <= 8 else 2)
    matrix.show([panel], "value", taken=24.6, cell=cell_params(length, cell.d_model))
    formulas.position_cell(cell)
    parts.notice(
        "Each row is one position's vector. The first column repeats every {:.1f} positions, the "
        "chosen one every {:,.1f} and the last every {:,.0f}: fast and slow hands of a clock.",
        *(replace(cell, column=column).wavelength for column in (0, cell.column, cell.d_model - 1)),
    )
    return cell


def show_waves() -> Cell:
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
    return cell


def show_similarity() -> Cell:
    from explorer.charts.positions import similarity_by_distance

    with controls.row():
        cell, length = choose_table()
    cosines = positions.similarity(positions.sinusoidal(length, cell.d_model, base=cell.base))
    axis = matrix.Axis.numbered(length, "position")
    left, right = st.columns(2, vertical_alignment="center")
    with left:
        matrix.show([matrix.Panel(cosines, axis, axis)], "cosine", taken=22, square=True)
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
    return cell


parts.header(
    "Positional encoding",
    "Attention is a weighted sum, and a sum has no order. So each position gets a vector of sines "
    "and cosines, which is added to the vector of the word that stands there.",
)
view, panel = controls.tabs(address.choice("view", VIEWS))
with panel:
    chosen = {
        "table": show_table,
        "waves": show_waves,
        "similarity": show_similarity,
        "schemes": position_views.show_schemes,
        "shift": position_views.show_shift,
    }[view]()
parts.try_this(experiments.POSITIONS)


def maths() -> None:
    formulas.position_rule()
    formulas.position_cell(chosen)


extra: dict[str, list[Callable[..., object]]] = {
    "similarity": [positions.similarity],
    "schemes": [positions.by_index, positions.by_fraction],
}
parts.folds(maths, positions.sinusoidal, *extra.get(view, []))
