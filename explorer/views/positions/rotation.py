"""One matrix turns a pair of columns from any position to the one a fixed offset further on."""

import numpy as np

from explorer.attention.positions import Cell, offset_rotation, sinusoidal
from explorer.figures import safe
from explorer.figures.figure import Figure, Frame, Latex
from explorer.figures.panels import Arrows, Dots, Plane, Table
from explorer.views.page import Page

LENGTH = 24
WIDTH = 64


def rotation(page: Page) -> Figure:
    offset = page.slider("offset", "Offset", 3, least=1, most=12)
    pair = page.slider("pair", f"Pair of columns, at width {WIDTH}", 4, least=0, most=15)
    page.step(LENGTH)

    points = sinusoidal(LENGTH + offset, WIDTH)[:, 2 * pair : 2 * pair + 2]
    angle = Cell(offset, column=2 * pair, d_model=WIDTH).angle
    matrix = offset_rotation(angle)

    frames = [
        Frame(
            [circle(points, start, start + offset), product(points, matrix, start, start + offset)],
            notice=describe(start, offset, angle),
            label=f"Position {start}",
        )
        for start in range(LENGTH)
    ]
    return Figure(frames, pace=500, maths=[angle_sum_formula(angle)], code=[offset_rotation])


def circle(points: np.ndarray, start: int, end: int) -> Plane:
    ends = points[[start, end]]
    return Plane(
        dots=[
            Dots(ends, [f"position {start}", f"position {end}"], colour="accent", strong=True),
            Dots(points, colour="muted", hollow=True),
        ],
        arrows=[Arrows.between(np.zeros(2), ends, colour="accent")],
        bounds=[-1.2, -1.2, 1.2, 1.2],
        axes=["", "sin", "", "cos"],
        width=28,
    )


def product(points: np.ndarray, matrix: np.ndarray, start: int, end: int) -> Table:
    pairs = {
        f"position {start}": points[start],
        "the matrix": matrix[0],
        "": matrix[1],
        "matrix × position": matrix @ points[start],
        f"position {end}": points[end],
    }
    rows = [[name, safe.number(sin, 4), safe.number(cos, 4)] for name, (sin, cos) in pairs.items()]
    return Table(["", "sin", "cos"], rows, lit=[3, 4], width=20)


def describe(start: int, offset: int, angle: float) -> str:
    return (
        f"Going from position {start} to {start + offset} turns this pair by {angle:.2f} rad. From "
        "any start the angle and the matrix are the same, so one matrix means "
        f"“{offset} further on” anywhere."
    )


def angle_sum_formula(angle: float) -> Latex:
    return Latex(
        r"\begin{pmatrix} \sin(a + b) \\ \cos(a + b) \end{pmatrix} = \begin{pmatrix} \cos b & "
        r"\sin b \\ -\sin b & \cos b \end{pmatrix}"
        rf"\begin{{pmatrix}} \sin a \\ \cos a \end{{pmatrix}} \qquad b = {angle:.4f}"
    )
