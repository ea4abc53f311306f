"""The whole working as LaTeX, and as a NumPy program that does it again."""

import re

import numpy as np

from explorer.figures.matrix import Matrix
from explorer.figures.notation import LOWERED
from explorer.views.self_attention.analysis.own_numbers import SYMBOLS, Exercise
from explorer.views.self_attention.own.matrices import Sheet

USUAL_COLUMNS = 10  # amsmath allows no more unless it is told to.


def as_latex(sheet: Sheet) -> list[str]:
    """Lines for a document with amsmath. The visitor's tokens are no part of them."""
    matrices = sheet.matrices.values()
    widest = max(len(each.headings) for each in matrices)
    lines = [rf"\setcounter{{MaxMatrixCols}}{{{widest}}}"] if widest > USUAL_COLUMNS else []
    for matrix in matrices:
        lines += [rf"\[ {_symbol(matrix.title)} = {bmatrix(matrix)} \]"]
    return lines


def bmatrix(matrix: Matrix) -> str:
    across = range(len(matrix.headings))
    rows = (
        " & ".join(_latex_number(matrix.text(row, column)) for column in across)
        for row in range(len(matrix.rows))
    )
    return r"\begin{bmatrix} " + r" \\ ".join(rows) + r" \end{bmatrix}"


def _symbol(title: str) -> str:
    return title if title in SYMBOLS.values() else rf"\text{{{title}}}"


def _latex_number(text: str) -> str:
    text = re.sub(r"× 10(.+)", lambda power: rf"\times 10^{{{power[1].translate(LOWERED)}}}", text)
    return text.replace("−", "-").replace("∞", r"\infty")


def as_numpy(exercise: Exercise) -> list[str]:
    given, heads = exercise.given, exercise.heads
    lines = ["import numpy as np", ""]
    for name, matrix in given.items():
        lines += _assignment(SYMBOLS[name], matrix)
    is_masked = not exercise.seen.all()
    lines += _assignment("seen", exercise.seen) if is_masked else []
    lines.append("")
    if "wq" in given:
        lines.append("Q, K, V = X @ W_Q, X @ W_K, X @ W_V")
    elif "x" in given:
        lines.append("Q = K = V = X")
    if heads > 1:
        lines.append(f"Q, K, V = (np.stack(np.hsplit(each, {heads})) for each in (Q, K, V))")
    lines.append("scores = Q @ K.swapaxes(-2, -1)")
    last = "scores"
    if exercise.scale:
        lines.append(f"scaled = {last} / np.sqrt(K.shape[-1])")
        last = "scaled"
    if is_masked:
        lines.append(f"masked = np.where(seen, {last}, -np.inf)")
        last = "masked"
    mixed = "np.hstack(list(weights @ V))" if heads > 1 else "weights @ V"
    return [
        *lines,
        f"powers = np.exp({last} - {last}.max(axis=-1, keepdims=True))",
        "weights = powers / powers.sum(axis=-1, keepdims=True)",
        f"output = {mixed}{' @ W_O' if 'wo' in given else ''}",
        "print(weights, output, sep='\\n')",
    ]


def _assignment(name: str, matrix: np.ndarray) -> list[str]:
    return [f"{name} = np.array([", *(f"    {row}," for row in matrix.tolist()), "])"]
