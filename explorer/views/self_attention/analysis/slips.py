"""The ways in which an exercise is often worked wrongly, and the numbers that each would give.

Most are the mistakes that `check_attention` looks for in code. The rest come before or after
attention itself, in the products with the weight matrices.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import IntEnum
from itertools import product

import numpy as np

from explorer.analysis import attention_mistakes as mistakes
from explorer.analysis.attention_mistakes import AttentionForm, Inputs
from explorer.shapes import Float
from explorer.views.self_attention.analysis.own_numbers import Exercise, project, split_heads

MOST_SLIPS = 2  # With more at once, almost any numbers could be explained.


class Step(IntEnum):
    PROJECTIONS = 0
    SCORES = 1
    SCALE = 2
    MASK = 3
    SOFTMAX = 4
    MIXING = 5
    W_O = 6


SWAP_STEPS = {
    "keys and values": Step.SCORES,
    "queries and keys": Step.SCORES,
    "scaling and softmax": Step.SCALE,
    "rows and columns": Step.MIXING,
    "keys for values": Step.MIXING,
}


@dataclass(frozen=True, order=True)
class Slip:
    step: Step
    sentence: str


@dataclass(frozen=True)
class Attempt:
    slips: tuple[Slip, ...]
    weights: Float[np.ndarray, "head query key"]
    output: Float[np.ndarray, "query d_out"]


def wrong_attempts(exercise: Exercise) -> list[Attempt]:
    """Those with one slip come first."""
    found = []
    for misread, slips in _misreadings(exercise):
        for attempt in _attempts_at(misread, most=MOST_SLIPS - len(slips)):
            found.append(replace(attempt, slips=tuple(sorted([*slips, *attempt.slips]))))
    return sorted((each for each in found if each.slips), key=lambda each: len(each.slips))


def _misreadings(exercise: Exercise) -> Iterator[tuple[Exercise, list[Slip]]]:
    """The exercise itself, and then others that may have been worked in its place."""
    given = dict(exercise.given)
    yield exercise, []

    def misread(step: Step, sentence: str, **changed: np.ndarray) -> tuple[Exercise, list[Slip]]:
        return replace(exercise, given=given | changed), [Slip(step, sentence)]

    if "wq" in given:
        turned = {name: given[name].T for name in ("wq", "wk", "wv", "wo") if name in given}
        same = np.eye(given["x"].shape[1])
        first = Step.PROJECTIONS
        yield misread(first, "The weight matrices are transposed. Here Q = X·W_Q.", **turned)
        yield misread(first, "X is scored against itself, with no W_Q or W_K.", wq=same, wk=same)
        yield misread(Step.MIXING, "The weights mix the rows of X. They should mix V.", wv=same)
    if "wo" in given:
        same = np.eye(len(given["wo"]))
        yield misread(Step.W_O, "The result is not yet multiplied by W_O.", wo=same)
        yield misread(Step.W_O, "W_O is transposed. It is used as it stands.", wo=given["wo"].T)
    if exercise.heads > 1:
        sentence = "The heads are not split. Each head scores only its own columns of Q and K."
        yield replace(exercise, heads=1), [Slip(Step.SCORES, sentence)]


def _attempts_at(exercise: Exercise, most: int) -> Iterator[Attempt]:
    """With up to so many slips. Many a slip cannot be made at all with these shapes."""
    try:
        query, key, value = (split_heads(m, exercise.heads)[None] for m in project(exercise.given))
    except ValueError:
        return
    trial = Inputs(query, key, value, exercise.seen)
    is_masked = not exercise.seen.all()
    masks = ["", "ignored", "after", "multiplied", "transposed"] if is_masked else ["", "causal"]
    switches = product(masks, ("key", "query", "none", "sum"), mistakes.SWAP_MISTAKES)
    for (mask, axis, swap), (size, scaling) in product(
        switches, _scalings(exercise, trial).items()
    ):
        slips = [
            Slip(SWAP_STEPS.get(swap, Step.SCORES), mistakes.SWAP_MISTAKES[swap]),
            Slip(Step.SCALE, scaling),
            Slip(Step.MASK, mistakes.MASK_MISTAKES[mask]),
            Slip(Step.SOFTMAX, mistakes.AXIS_MISTAKES[axis]),
        ]
        made = tuple(slip for slip in slips if slip.sentence)
        if len(made) > most:
            continue
        with suppress(ValueError):
            form = AttentionForm(size, mask, axis, swap)
            outputs, weights = mistakes.work_out(trial, form, np.array([size]))
            joined = np.hstack(list(outputs[0, 0]))
            output = joined @ exercise.given["wo"] if "wo" in exercise.given else joined
            yield Attempt(made, weights[0, 0], output)


def _scalings(exercise: Exercise, trial: Inputs) -> dict[float, str]:
    """What is wrong with dividing by the root of each likely size. The right one comes first."""
    d_head = trial.query.shape[-1]
    found = {d_head if exercise.scale else 1.0: ""}
    if not exercise.scale:
        found.setdefault(d_head, f"The scores are divided by √{d_head}, but the scale is off here.")
        return found
    if "wq" in exercise.given and (width := exercise.given["x"].shape[1]) > 1:
        sentence = f"The scores are divided by √{width}, the width of X. Divide them by √{d_head}."
        found.setdefault(width, sentence)
    for size in mistakes.likely_sizes(trial).tolist():
        found.setdefault(size, mistakes.about_scaling(size, trial))
    return found
