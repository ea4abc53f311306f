"""The rule for the sinusoidal table, and the arithmetic of one cell."""

from explorer.attention.positions import Cell
from explorer.figures.figure import Latex
from explorer.views.common.formulas import Maths, latex_number

RULE = Latex(
    r"PE_{p,\,2i} = \sin\frac{p}{\text{base}^{2i/d}} \qquad "
    r"PE_{p,\,2i+1} = \cos\frac{p}{\text{base}^{2i/d}} \qquad \text{(in radians)}"
)


def cell_arithmetic(cell: Cell) -> Latex:
    power = rf"{cell.base:.0f}^{{2 \cdot {cell.pair} / {cell.d_model}}}"
    return Latex(
        rf"\textstyle PE_{{{cell.position},\,{cell.column}}} = "
        rf"\{cell.function}({cell.position} \,/\, {power}) = "
        rf"\{cell.function}({cell.position} \,/\, {latex_number(cell.divisor)}) = "
        rf"\{cell.function}({latex_number(cell.angle)}\text{{ rad}}) = \mathbf{{{cell.value:.5f}}}"
    )


def work_out(cell: Cell) -> Maths:
    return [RULE, cell_arithmetic(cell)]
