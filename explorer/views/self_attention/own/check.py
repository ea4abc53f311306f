"""Checking a student's own weights or output, and naming the first step at which they depart."""

import re
from dataclasses import dataclass, replace

import numpy as np

from explorer.figures import safe
from explorer.figures.figure import Frame
from explorer.figures.matrix import Matrix
from explorer.figures.panels import Panel
from explorer.figures.safe import Html
from explorer.views.page import Page
from explorer.views.self_attention.analysis.marking import (
    Answer,
    Kind,
    Verdict,
    mark,
    unexplained_step,
)
from explorer.views.self_attention.analysis.slips import Step
from explorer.views.self_attention.own.entries import Entry, read_entry
from explorer.views.self_attention.own.matrices import OUTPUT, Sheet

LABEL = "Check mine"
PARAMS: dict[Kind, str] = {"weights": "my_weights", "output": "my_output"}
FEW_ROWS = 4  # With no more, the right numbers fit under those that were typed.
MANY_ROWS = 8
HALF_ROW = 30  # In rem.
STEPS = {
    Step.PROJECTIONS: "making Q, K and V",
    Step.SCORES: "the scores",
    Step.SCALE: "the scale",
    Step.MASK: "the mask",
    Step.SOFTMAX: "the softmax",
    Step.MIXING: "mixing the values",
    Step.W_O: "multiplying by W_O",
}
INVITATION = (
    "Give the weights or the output that you worked out, or just one row. Rounded numbers, "
    "fractions and percentages are fine."
)


@dataclass(frozen=True)
class Checked:
    entry: Entry
    like: Matrix  # The right one, whose shape and names it should have.
    answer: Answer | None = None
    verdict: Verdict | None = None
    problem: str = ""


def check_frame(page: Page, sheet: Sheet) -> Frame:
    weights = _check(page, sheet, "weights", sheet.in_head(0, "Weights")[0])
    output = _check(page, sheet, "output", sheet.matrices[OUTPUT])
    said = _describe(sheet, weights, output)
    head_told = "Of any one head" if sheet.exercise.heads > 1 else ""
    panels: list[Panel] = [_editor(weights, caption=head_told), _editor(output)]
    rows = len(output.like.rows)
    if rows <= FEW_ROWS:
        right = [sheet.in_head(weights.verdict.head, "Weights")[0]] if weights.verdict else []
        right += [output.like] if output.verdict else []
        panels += [replace(each, share=0.45, width=max(each.width, HALF_ROW)) for each in right]
    elif rows > MANY_ROWS and weights.verdict:  # The sentence is then a screen further down.
        panels[0] = replace(panels[0], caption=said.text)
    return Frame(panels, said, LABEL)


def _editor(checked: Checked, caption: str = "") -> Panel:
    like, verdict = checked.like, checked.verdict
    return checked.entry.editor(
        [like.rows[row] for row in verdict.rows] if verdict else like.rows,
        like.headings,
        colour="query",
        resizes=False,
        least_width=HALF_ROW,
        wrong=verdict.wrong if verdict else (),
        caption=caption,
    )


def _check(page: Page, sheet: Sheet, kind: Kind, like: Matrix) -> Checked:
    rows, columns = like.values.shape
    empty = [[""] * columns for _ in range(rows)]
    entry = read_entry(page, PARAMS[kind], f"My {kind}", "", blank=empty)
    if entry.problem or not np.isfinite(entry.values).any():
        return Checked(entry, like, problem=entry.problem)
    values = entry.values
    if values.shape not in ((rows, columns), (1, columns)):
        is_turned = values.shape == (columns, rows)
        problem = (
            f"{entry.title} is {len(values)} × {values.shape[1]}, but should be {rows} × {columns}"
            f", with a row for each query.{' It may be transposed.' if is_turned else ''}"
        )
        return Checked(entry, like, problem=problem)
    decimals = max(_decimals_of(cell) for row in entry.typed.cells for cell in row)
    answer = Answer(kind, values, decimals)
    return Checked(entry, like, answer, mark(sheet.exercise, sheet.solution, answer))


def _decimals_of(cell: str) -> int:
    """
    >>> [_decimals_of(cell) for cell in ("0.250", "25%", "2.5e-3", "1/4")]
    [3, 2, 4, 0]
    """
    found = re.fullmatch(r"[-+]?\d*\.?(\d*)(?:e([-+]?\d+))?(%?)", cell.lower())
    return max(len(found[1]) - int(found[2] or 0) + 2 * len(found[3]), 0) if found else 0


def _describe(sheet: Sheet, weights: Checked, output: Checked) -> Html:
    """The weights come first, so a slip in them is the first, whatever the output is."""
    said: list[Html | str] = []
    for checked in (weights, output):
        answer, verdict = checked.answer, checked.verdict
        if not (answer and verdict):
            said.append(checked.problem)
        elif verdict.wrong:
            were_right = checked is output and weights.verdict is not None
            if were_right:
                # Right weights clear every step before the mixing.
                late = all(slip.step >= Step.MIXING for slip in verdict.slips)
                verdict = verdict if late or _is_partial(weights) else replace(verdict, slips=())
            cause = _cause(sheet, checked.like, answer, verdict, were_right)
            return safe.sentences(*said, cause, _wrong_cell(checked.like, answer, verdict))
        else:
            said.append(_praise(sheet, checked, verdict))
    return safe.sentences(*said) or safe.as_html(INVITATION)


def _is_partial(checked: Checked) -> bool:
    return np.isfinite(checked.entry.values).sum() < checked.like.values.size


def _praise(sheet: Sheet, checked: Checked, verdict: Verdict) -> Html:
    is_of_weights = checked.like.are_weights
    is_one_row = len(verdict.rows) < len(checked.like.rows)
    return safe.fill(
        "<b>Your {what} right</b>{row}{head}{so_far}{rounding}.",
        what="weights are" if is_of_weights else "output is",
        row=safe.fill(" for {}", safe.word(checked.like.rows[verdict.rows[0]]))
        if is_one_row
        else "",
        head=f" in head {verdict.head + 1}" if is_of_weights and sheet.exercise.heads > 1 else "",
        so_far=" so far" if np.isnan(checked.entry.values).any() else "",
        rounding="" if verdict.is_exact else ", but for rounding on the way",
    )


def _cause(sheet: Sheet, like: Matrix, answer: Answer, verdict: Verdict, were_right: bool) -> Html:
    if verdict.slips:
        return _departs(verdict.slips[0].step, *(slip.sentence for slip in verdict.slips))
    if answer.kind == "output" and were_right:
        later = ", or after that in W_O" if "wo" in sheet.exercise.given else ""
        return _departs(Step.MIXING, f"The slip is likely in one sum of products{later}.")
    if answer.kind == "output":
        return safe.fill(
            "<b>Your output differs</b>, and no common slip explains it. Give your weights too, to "
            "find the step."
        )
    row, _ = verdict.wrong[0]
    if np.isnan(answer.values[row]).any():
        return safe.fill("<b>Your weights differ.</b> Fill in the whole row, to find the step.")
    step, key = unexplained_step(answer, verdict)
    if step == Step.MASK:
        return _departs(step, "A hidden key has weight, and it should have none.")
    if step == Step.SOFTMAX:
        total = safe.number(answer.values[row].sum(), digits=2)
        percent = (
            " Write a percentage with its % sign." if 98 < answer.values[row].sum() < 102 else ""
        )
        return _departs(step, f"The row adds up to {total}, and it should add up to 1.{percent}")
    blamed = (
        safe.fill("for {}", safe.word(like.headings[key])) if key is not None else "in that row"
    )
    advice = "The row adds up to 1, so check the score {}, its scaling, and its power of e."
    return _departs(step, safe.fill(advice, blamed))


def _departs(step: Step, *why: Html | str) -> Html:
    return safe.sentences(safe.fill("<b>Yours first departs at {}.</b>", STEPS[step]), *why)


def _wrong_cell(like: Matrix, answer: Answer, verdict: Verdict) -> Html:
    """A slip shows best where it does most harm. Any other advice is about the first wrong row."""
    gaps = abs(answer.values - verdict.right)
    row, column = max(verdict.wrong, key=gaps.__getitem__) if verdict.slips else verdict.wrong[0]
    digits = min(max(answer.decimals, 2), 6)
    return safe.fill(
        "In row {}, column {}, you have {}, and it should be {}.",
        safe.word(like.rows[verdict.rows[row]]),
        safe.word(like.headings[column]),
        safe.number(answer.values[row, column], digits),
        safe.number(verdict.right[row, column], digits),
    )
