"""Comparing weights or an output that were worked on paper with the right ones.

Paper rounds, and rounds again at each step. So numbers are first matched to their last written
digit, with the right answer and then with each slip's, and only after that more loosely.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from explorer.shapes import Float, Int
from explorer.views.self_attention.analysis.own_numbers import Exercise, Solution, split_heads
from explorer.views.self_attention.analysis.slips import Slip, Step, wrong_attempts

Kind = Literal["weights", "output"]

COARSEST_UNIT = 0.01  # Whole numbers are taken to be this exact, and so are fractions.
FINEST_UNIT = 1e-4  # A float32 printout is no better after a few steps.
CARRIED = 0.005  # How far a weight may be off, from rounding the steps before it.
ENOUGH_CELLS = 3  # For each slip, before a match is taken for more than chance.
ROUNDED_TO = (1, 2, 3)  # Decimals. Weights are often rounded so before they are mixed.


@dataclass(frozen=True)
class Answer:
    kind: Kind
    values: Float[np.ndarray, "row column"]  # NaN where a cell was left empty.
    decimals: int  # The most that any cell has.

    @property
    def unit(self) -> float:
        return max(10.0**-self.decimals, FINEST_UNIT) if self.decimals else COARSEST_UNIT


@dataclass(frozen=True)
class Verdict:
    head: int  # Whose weights the answer is nearest to.
    rows: Int[np.ndarray, " row"]  # The queries that its rows stand for.
    right: Float[np.ndarray, "row column"]
    wrong: Sequence[tuple[int, int]] = ()  # Cells of the answer.
    slips: Sequence[Slip] = ()  # That give its numbers, if any do.
    is_exact: bool = False  # To its last digit.


def mark(exercise: Exercise, solution: Solution, answer: Answer) -> Verdict:
    """The answer has a row for every query, or else one row, which may be any query's."""
    is_of_weights = answer.kind == "weights"
    right = solution.steps.weights if is_of_weights else solution.output[None]
    exact = 0.51 * answer.unit
    loose = exact + (max(CARRIED, 0.6 * min(answer.unit, 0.01)) if is_of_weights else 0)
    loose += 0 if is_of_weights else CARRIED * _leverage(exercise, solution)

    def verdict(gaps: np.ndarray, **found: object) -> Verdict:
        head, first = np.unravel_index(gaps.argmin(), gaps.shape)
        rows = first + np.arange(len(answer.values))
        beyond = abs(answer.values - right[head, rows]) > (exact if found.get("slips") else loose)
        wrong = [(int(row), int(column)) for row, column in np.argwhere(beyond)]
        return Verdict(int(head), rows, right[head, rows], wrong, **found)  # type: ignore[arg-type]

    gaps = _gaps(answer, right)
    if gaps.min() <= exact:
        return verdict(gaps, is_exact=True)
    rounded = [] if is_of_weights else [_from_rounded(exercise, solution, n) for n in ROUNDED_TO]
    if any(_gaps(answer, each[None]).min() <= exact for each in rounded):
        return verdict(gaps)

    is_near = gaps.min() <= loose
    filled = int(np.isfinite(answer.values).sum())
    likely = []
    for attempt in wrong_attempts(exercise):
        theirs = attempt.weights if is_of_weights else attempt.output[None]
        count = len(attempt.slips)
        is_telling = filled >= ENOUGH_CELLS * count or (count == 1 and not is_near)
        if theirs.shape[1:] == right.shape[1:] and is_telling:
            likely.append((attempt.slips, _gaps(answer, theirs)))
    # An answer that is nearly right has a slip only if one alone gives its very digits.
    tries = [(1, exact)] if is_near else [(1, exact), (1, loose), (2, exact), (2, loose)]
    for count, allowed in tries:
        fitting = [each for each in likely if len(each[0]) == count and each[1].min() <= allowed]
        if fitting:
            slips, its_gaps = min(fitting, key=lambda each: round(each[1].min(), 9))
            return verdict(its_gaps, slips=slips)
    return verdict(gaps)


def _gaps(answer: Answer, matrices: np.ndarray) -> Float[np.ndarray, "head first_row"]:
    """The largest difference, for each place at which the answer could stand."""
    count = len(answer.values)
    places = [matrices[:, at : at + count] for at in range(matrices.shape[1] - count + 1)]
    differences = np.nan_to_num(abs(np.stack(places, axis=1) - answer.values), nan=np.inf)
    return np.where(np.isnan(answer.values), 0, differences).max(axis=(2, 3))


def _leverage(exercise: Exercise, solution: Solution) -> float:
    """About how far an output moves when the weights do. Their errors partly cancel."""
    values = solution.values
    if "wo" in exercise.given:
        values = abs(values) @ abs(exercise.given["wo"])
    at_worst, likely = abs(values).sum(axis=0), 2 * np.linalg.norm(values, axis=0)
    return float(np.minimum(at_worst, likely).max())


def _from_rounded(exercise: Exercise, solution: Solution, decimals: int) -> np.ndarray:
    mixed = solution.steps.weights.round(decimals) @ split_heads(solution.values, exercise.heads)
    joined = np.hstack(list(mixed))
    return joined @ exercise.given["wo"] if "wo" in exercise.given else joined


def unexplained_step(answer: Answer, verdict: Verdict) -> tuple[Step, int | None]:
    """Where weights that no slip explains went wrong, and the key whose score is to blame.

    A wrong score changes its own weight, and all the others of its row by one common factor.
    """
    row, _ = verdict.wrong[0]
    theirs, right = answer.values[row], verdict.right[row]
    if np.isnan(theirs).any():
        return Step.SOFTMAX, None
    if (theirs[right == 0] > answer.unit).any():
        return Step.MASK, None
    if abs(theirs.sum() - 1) > (0.5 * len(theirs) + 0.1) * answer.unit + CARRIED:
        return Step.SOFTMAX, None
    blamed = []
    for key in np.flatnonzero(right < 1):
        others = np.delete(right, key) * (1 - theirs[key]) / (1 - right[key])
        if abs(others - np.delete(theirs, key)).max() <= answer.unit + 0.2 * CARRIED:
            blamed.append(int(key))
    return Step.SCORES, blamed[0] if len(blamed) == 1 else None
