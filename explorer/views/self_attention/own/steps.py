"""A frame for each step, whose sentence works out the chosen cell of its result."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from explorer.figures import safe
from explorer.figures.figure import Frame
from explorer.figures.matrix import Matrix, written
from explorer.figures.panels import Click
from explorer.figures.safe import Html
from explorer.views.self_attention.own.matrices import JOINED, OUTPUT, Sheet, mix_name

CLICKS = (Click("row"), Click("column", by="column"))
ROLES = {"Q": "query", "K": "key", "V": "value"}
SCORES = ("Scores", "Scaled scores", "Masked scores")
LARGEST_POWER = 12  # Beyond e to this, the largest score is subtracted first.


@dataclass(frozen=True)
class Cell:
    row: int
    column: int

    def within(self, matrix: Matrix) -> tuple[int, int]:
        """One cell is followed through all the steps, as nearly as each matrix allows."""
        return min(self.row, len(matrix.rows) - 1), min(self.column, len(matrix.headings) - 1)


def step_frames(sheet: Sheet, cell: Cell) -> Iterator[Frame]:
    """The scale and the mask share a frame, so that no switch changes which frame is open."""
    exercise, matrices = sheet.exercise, sheet.matrices
    for name, role in ROLES.items() if "wq" in exercise.given else ():
        factors = matrices["X"], matrices[f"W_{name}"], matrices[name]
        lead = f"Each token's {role} is its row of X times W_{name}."
        yield _product(*factors, cell, lead, f"{name} = X·W_{name}")
    for head in range(exercise.heads):
        for step in (_scores, _scale_and_mask, _softmax, _mix):
            frame = step(sheet, head, cell)
            label = f"Head {head + 1}: {frame.label.lower()}" if exercise.heads > 1 else frame.label
            yield replace(frame, label=label)
    if exercise.heads > 1:
        yield _join(sheet)
    if "wo" in exercise.given:
        joined = matrices.get(JOINED) or matrices[mix_name(exercise)]
        lead = "W_O mixes the numbers within each row, to give the output."
        yield _product(joined, matrices["W_O"], matrices[OUTPUT], cell, lead, "Multiply by W_O")


def _frame(inputs: Sequence[Matrix], result: Matrix, cell: Cell, said: Html, label: str) -> Frame:
    row, column = cell.within(result)
    result = replace(result, lit_row=row, lit_column=column, clicks=CLICKS, hint="Click a cell")
    return Frame(side_by_side([*inputs, result]), said, label)


def side_by_side(matrices: Sequence[Matrix]) -> list[Matrix]:
    tallest = max(len(each.rows) for each in matrices)
    return [replace(each, tallest=tallest) for each in matrices]


def _product(
    left: Matrix, right: Matrix, result: Matrix, cell: Cell, lead: str, label: str
) -> Frame:
    row, column = cell.within(result)
    factors = [(left.text(row, at), right.text(at, column)) for at in range(len(right.rows))]
    working = safe.fill(
        "For {}, number {}: {}",
        safe.word(result.rows[row]),
        result.headings[column],
        _sum_of_products(factors, result.text(row, column)),
    )
    inputs = [replace(left, lit_row=row), replace(right, lit_column=column)]
    return _frame(inputs, result, cell, safe.sentences(lead, working), label)


def _sum_of_products(factors: Sequence[tuple[str, str]], total: str) -> Html:
    """
    >>> _sum_of_products([("1", "−2"), ("3", "4")], "10").text
    '1×(−2) + 3×4 = 10.'
    """
    terms = ["×".join(map(_bracketed, pair)) for pair in factors]
    try:
        exact = sum(_as_number(left) * _as_number(right) for left, right in factors)
        is_exact = math.isclose(exact, _as_number(total), abs_tol=1e-12)
    except ValueError:  # A number with a power of ten is rounded.
        is_exact = False
    return safe.fill("<b>{} {} {}</b>.", " + ".join(terms), "=" if is_exact else "≈", total)


def _bracketed(text: str) -> str:
    return f"({text})" if text.startswith("−") or " " in text else text


def _as_number(text: str) -> float:
    return float(text.replace("−", "-"))


def _scores(sheet: Sheet, head: int, cell: Cell) -> Frame:
    queries, keys, scores = sheet.in_head(head, "Q", "K", "Scores")
    row, column = cell.within(scores)
    factors = [(queries.text(row, at), keys.text(column, at)) for at in range(sheet.d_head)]
    is_x_alone = "x" in sheet.exercise.given and "wq" not in sheet.exercise.given
    said = safe.sentences(
        "With no weights, Q, K and V are all X." if is_x_alone else "",
        "This head has its own columns of Q, K and V." if sheet.exercise.heads > 1 else "",
        safe.fill(
            "A score is the dot product of a query and a key. For {} and {}: {}",
            safe.word(scores.rows[row]),
            safe.word(scores.headings[column]),
            _sum_of_products(factors, scores.text(row, column)),
        ),
    )
    inputs = [replace(queries, lit_row=row), replace(keys, lit_row=column)]
    return _frame(inputs, scores, cell, said, "Scores")


def _scale_and_mask(sheet: Sheet, head: int, cell: Cell) -> Frame:
    stages = sheet.in_head(head, *SCORES)
    row, column = cell.within(stages[0])
    exercise, d = sheet.exercise, sheet.d_head
    scaling: Html | str = "The scale is off, so the scores stay as they are."
    if exercise.scale:
        scaling = safe.fill(
            "A key has {}, so each score is divided by √{}: <b>{} ÷ {} gives {}</b>.",
            safe.count(d, "number"),
            d,
            stages[0].text(row, column),
            written(np.sqrt([d]), sheet.digits)[0],
            stages[1].text(row, column),
        )
    masking = "No key is hidden."
    if hidden := int((~exercise.seen).sum()):
        masking = f"The mask then sets {safe.count(hidden, 'score')} to −∞."
    inputs = [replace(each, lit_row=row, lit_column=column) for each in stages[:-1]]
    return _frame(inputs, stages[-1], cell, safe.sentences(scaling, masking), "Scale and mask")


def _softmax(sheet: Sheet, head: int, cell: Cell) -> Frame:
    *_, scores, weights = sheet.in_head(head, *SCORES, "Weights")
    row, column = cell.within(weights)
    seen = sheet.exercise.seen[row]
    largest = scores.values[row].max()
    is_shifted = not -2 <= largest <= LARGEST_POWER
    powers = np.exp(scores.values[row] - (largest if is_shifted else 0))
    texts = np.array(written(powers, sheet.digits))
    working = safe.fill(
        "For {} and {}{}: <b>{} ÷ ({}) gives {}</b>.",
        safe.word(weights.rows[row]),
        safe.word(weights.headings[column]),
        ", with the row's largest score subtracted first" if is_shifted else "",
        texts[column] if seen[column] else "0",
        " + ".join(texts[seen]),
        weights.text(row, column),
    )
    lead = "The softmax raises e to each score, and divides by the row's sum."
    said = safe.sentences(lead, working, "" if seen[column] else "e to the −∞ is 0.")
    return _frame([replace(scores, lit_row=row)], weights, cell, said, "Softmax")


def _mix(sheet: Sheet, head: int, cell: Cell) -> Frame:
    weights, values, mixed = sheet.in_head(head, "Weights", "V", mix_name(sheet.exercise))
    lead = "Each query takes the values, mixed by its row of weights."
    return _product(weights, values, mixed, cell, lead, "Mix the values")


def _join(sheet: Sheet) -> Frame:
    heads = sheet.exercise.heads
    parts = [sheet.in_head(head, mix_name(sheet.exercise))[0] for head in range(heads)]
    joined = sheet.matrices.get(JOINED) or sheet.matrices[OUTPUT]
    said = (
        f"The {heads} heads' results are set side by side, which gives each query "
        f"{len(joined.headings)} numbers. Nothing is added or multiplied."
    )
    return Frame(side_by_side([*parts, joined]), said, "Join the heads")
