"""Attention on the visitor's own numbers: typed or pasted, worked step by step, and checked."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from explorer.attention.dot_product import attend
from explorer.figures import safe
from explorer.figures.figure import Figure, Frame, Latex
from explorer.figures.safe import Html
from explorer.views.layout import Button, Refusal
from explorer.views.page import Page
from explorer.views.params import FlagParam
from explorer.views.self_attention.analysis.fitting import MOST_NUMBERS
from explorer.views.self_attention.analysis.own_numbers import Exercise, project, solve
from explorer.views.self_attention.own import check
from explorer.views.self_attention.own.copying import as_latex, as_numpy, bmatrix
from explorer.views.self_attention.own.given import (
    MOST_HEADS,
    choose_form,
    find_refusal,
    read_given,
)
from explorer.views.self_attention.own.masking import choose_mask
from explorer.views.self_attention.own.matrices import OUTPUT, Sheet, write_out
from explorer.views.self_attention.own.picture import fits_the_plane, picture_frame
from explorer.views.self_attention.own.steps import Cell, side_by_side, step_frames
from explorer.views.self_attention.panels.copies import Copies
from explorer.views.self_attention.panels.matrix_editor import MatrixEditor

SMALL = 6  # With more rows or columns than this, the numbers open with a decimal fewer.
CONVENTION = (
    "Tokens are rows, so Q = X·W_Q. PyTorch's nn.Linear stores each W transposed, and books that "
    "write W·X have every matrix transposed. Rows, columns and heads count from 1, as on paper."
)
PASTING = safe.in_app(
    "You can paste a whole matrix into any cell: from Python, NumPy, PyTorch, MATLAB, LaTeX or a "
    "spreadsheet."
)


def own(page: Page) -> Figure:
    given = read_given(page, choose_form(page))
    scale = page.control("switch", FlagParam("scale", "Divide by √d", default=True))
    mask = choose_mask(page, given)
    heads = page.number("heads", "Heads", 1, least=1, most=MOST_HEADS)
    is_small = max(max(matrix.shape) for matrix in given.matrices.values()) <= SMALL
    with page.popover():
        digits = page.number("decimals", "Decimals", 4 if is_small else 3, least=1, most=8)
    cell = Cell(
        page.index("row", "The row of the cell that is worked out", count=MOST_NUMBERS),
        page.index("column", "Its column", count=MOST_NUMBERS),
    )
    notes = [safe.sentences(CONVENTION, PASTING)]
    if any(map(page.given, given.entries)):
        page.credit_text("your own numbers")
    editors = [*given.editors(heads, beside=len(mask.editors)), *mask.editors]
    needs = [*given.params, *(editor.param for editor in mask.editors)]
    if refusal := find_refusal(given, heads) or (Refusal(mask.problem) if mask.problem else None):
        page.refuse(refusal)
        return Figure([Frame(editors)], needs=needs, notes=notes)

    exercise = Exercise(given.matrices, mask.seen, scale, heads)
    sheet = write_out(exercise, solve(exercise), given.queries, given.keys, digits)

    frames = [overview(editors, sheet, cell), *step_frames(sheet, cell)]
    if fits_the_plane(sheet):
        frames.append(picture_frame(given, sheet, cell))
    frames.append(check.check_frame(page, sheet))
    has_answer = any(map(page.given, check.PARAMS.values()))
    page.step(len(frames), default=len(frames) - 1 if has_answer else 0)
    page.add(Button(check.LABEL, {"step": str(len(frames) - 1)}))
    return Figure(
        with_copies(frames, sheet),
        pace=2500,
        needs=[*needs, *check.PARAMS.values()],
        notes=notes,
        maths=formulas(sheet),
        code=[solve, project, attend],
    )


def overview(editors: Sequence[MatrixEditor], sheet: Sheet, cell: Cell) -> Frame:
    """The editors, and under them what comes of the numbers."""
    weights = [sheet.in_head(head, "Weights")[0] for head in range(sheet.exercise.heads)]
    results = side_by_side([*weights, sheet.matrices[OUTPUT]])
    below = [replace(each, share=0.55, width=max(each.width, 20)) for each in results]
    return Frame([*editors, *below], describe(sheet, cell), "Your numbers")


def describe(sheet: Sheet, cell: Cell) -> Html:
    (weights,) = sheet.in_head(0, "Weights")
    row, _ = cell.within(weights)
    choices = sheet.exercise.seen.sum(axis=1)
    if choices[row] == 1:  # A query with one key to choose from says nothing of the numbers.
        row = int(choices.argmax())
    shares = weights.values[row]
    leaders = np.flatnonzero(np.isclose(shares, shares.max(), rtol=1e-9, atol=0)).tolist()
    lead = safe.fill(
        "{head} {query} gives its largest weight, {share}, to {each}{keys}.",
        head="In head 1, the query of" if sheet.exercise.heads > 1 else "The query of",
        query=safe.word(weights.rows[row]),
        share=safe.percent(shares.max()),
        each="each of " if len(leaders) > 1 else "",
        keys=safe.words(weights.headings[at] for at in leaders),
    )
    return safe.sentences(lead, safe.on_screen("Step forward to see each sum."))


def with_copies(frames: Sequence[Frame], sheet: Sheet) -> list[Frame]:
    latex, numpy = as_latex(sheet), as_numpy(sheet.exercise)

    def copies_for(frame: Frame) -> Copies:
        drawn = {panel.title for panel in frame.panels}
        others = [matrix for title, matrix in sheet.matrices.items() if title not in drawn]
        return Copies(latex, numpy, others)

    return [replace(frame, columns=[*frame.columns, copies_for(frame)]) for frame in frames]


def formulas(sheet: Sheet) -> list[Latex]:
    exercise = sheet.exercise
    scores = rf"\frac{{QK^\top}}{{\sqrt{{{sheet.d_head}}}}}" if exercise.scale else r"QK^\top"
    mask = "" if exercise.seen.all() else r" + \text{mask}"
    result = rf"\operatorname{{softmax}}\!\left({scores}{mask}\right) V"
    if exercise.heads > 1:
        result = rf"\operatorname{{join}}_{{\text{{heads}}}}\!\left[{result}\right]"
    if "wo" in exercise.given:
        result += " W_O"
    projections = [Latex(r"Q = X W_Q \qquad K = X W_K \qquad V = X W_V")]
    whole = Latex(f"{result} = {bmatrix(sheet.matrices[OUTPUT])}")
    return [*projections, whole] if "wq" in exercise.given else [whole]
