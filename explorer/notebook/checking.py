"""Testing a student's own attention against ours, and drawing the two side by side."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from explorer.analysis import attention_mistakes as mistakes
from explorer.analysis.attention_mistakes import AttentionForm, Inputs
from explorer.figures import safe
from explorer.figures.attention import KEY_TITLE, QUERY_TITLE
from explorer.figures.figure import Figure, Frame
from explorer.figures.panels import Axis, Heat, Panel
from explorer.notebook.calling import Attention, fixed_width, in_our_order, without_dropout
from explorer.notebook.shares import are_shares
from explorer.notebook.student import (
    MASKS,
    PADDING,
    Failure,
    Form,
    Result,
    StudentFunction,
    find_form,
)

PASSED = "Your attention agrees with ours on {count} trials, with other sizes and masks in each."
UNEXPLAINED = (
    "The output differs from ours by up to {gap}, and no common mistake explains it. Compare it "
    "step by step with softmax(query @ keyᵀ / √d_head + mask) @ value."
)
NOT_FINITE = (
    "The output has NaN or infinite numbers. One cause is to multiply −∞ by the mask, since "
    "0 × −∞ is NaN. Set the hidden scores to −∞, and leave the others as they are."
)
WRONG_WEIGHTS = (
    "The output is right, but the second result is not the weights. Return them as they are after "
    "the softmax, in the shape (batch, head, query, key)."
)

RANDOM = (
    "The function gives another output each time, as dropout does. Turn that off, or write it as "
    "a module, which is tried in evaluation mode."
)
HAS_PARAMETERS = (
    "This module has learned weights of its own. Give only the step that comes after the queries, "
    "keys and values are made."
)
CONVENTIONS = {
    "hidden": (
        "The mask is inverted: ours is True where a key may be seen. Your attention is right under "
        "the opposite convention, which nn.MultiheadAttention and nn.Transformer use. If you meant "
        "that, there is nothing to mend. Otherwise, hide where the mask is False."
    ),
    "additive": (
        "Our mask reaches your function as 1 and 0, so it hides nothing. Your attention is right "
        "under the additive convention, a mask of 0 and −∞, which transformers' models use. If you "
        "meant that, there is nothing to mend. Otherwise, set hidden scores to −∞."
    ),
}
LEAKS = (
    "A hidden key still gets a little weight, and a lot when the other scores are low. That comes "
    "of hiding with a number such as −10. Set hidden scores to −∞."
)
OTHER_SHAPES = "It was given the queries as {0.shape} and the mask as {0.mask_shape}, as it needs."


@dataclass(frozen=True, repr=False)
class Report:
    problems: list[str]  # A sentence on each mistake.
    figure: Figure  # Their weights beside the right ones.

    @property
    def ok(self) -> bool:
        return not self.problems

    def __repr__(self) -> str:
        return f"Report(ok={self.ok}, problems={self.problems})"

    def _repr_html_(self) -> str:
        return self.figure._repr_html_()


def check_attention(function: Attention) -> Report:
    """Try `function(query, key, value, mask)`, which returns the output or (output, weights).

    The tensors are (batch, head, position, d_head). The mask is boolean, (query, key), and True
    where a key may be seen.
    """
    ordered = in_our_order(function)
    with without_dropout(function):
        report = _check(ordered, make_trials(fixed_width(function)))
    if not report.ok and any(each.ndim > 1 for each in getattr(function, "parameters", list)()):
        return _report([HAS_PARAMETERS], report.figure.panels)
    return report


def _check(function: Attention, trials: list[Inputs]) -> Report:
    pictures: list[list[Heat]] = []
    trial = trials[0]
    try:
        student = find_form(function, trial, "seen")
        for trial in _trials_for(student, trials):
            theirs, right = student(trial), _ours(trial)
            pictures.append(_pictures(trial, theirs, right))
            if problems := _compare(student, trial, theirs, right):
                return _report(_other_convention(function, trials) or problems, pictures[-1])
        if _leaks(student, trials[0]):
            return _report([LEAKS], pictures[0])
    except Failure as failure:
        problems = _other_convention(function, trials) or [str(failure)]
        return _report(problems, [_heat(trial, _ours(trial).weights, "The right weights")])
    sentence = PASSED.format(count=len(pictures))
    if (student.form.shape, student.form.mask_shape) != (Form.shape, Form.mask_shape):
        sentence += " " + OTHER_SHAPES.format(student.form)
    return Report([], _figure(sentence, pictures[0]))


def _trials_for(student: StudentFunction, trials: list[Inputs]) -> list[Inputs]:
    """Values are usually as wide as keys, so a function that relies on that is spared the last."""
    *usual, wide = map(student.form.fitted, trials)
    try:
        student(wide)
    except Failure:
        return usual
    return [*usual, wide]


def _leaks(student: StudentFunction, trial: Inputs) -> bool:
    """Even a tiny weight shows when the hidden value is huge. Half precision can hold this one."""
    padded = Form(mask_shape=PADDING).fitted(trial)
    huge = replace(padded, value=np.where(padded.mask[-1, :, None], padded.value, 50_000))
    return not mistakes.is_close(student(huge).output, _ours(huge).output)


def _other_convention(function: Attention, trials: list[Inputs]) -> list[str]:
    """A function that is wrong with our mask may be right with another kind."""
    for other in MASKS:
        with suppress(Failure):
            student = find_form(function, trials[0], other)
            taken = _trials_for(student, trials)
            if all(mistakes.is_close(student(t).output, _ours(t).output) for t in taken):
                leaks = [LEAKS] if _leaks(student, trials[0]) else []
                return [CONVENTIONS[other], *leaks] if other in CONVENTIONS else []
    return []


def make_trials(d_head: int | None = None) -> list[Inputs]:
    """No two sizes in a trial are equal, so a wrong axis or a wrong size always shows.

    The first mask hides a key from each query, so that even its inverse leaves something to see.
    In the last trial the values are wider than the keys. A module may have fixed its `d_head`.
    """
    random = np.random.default_rng(0)
    query, key = np.indices((5, 5))
    window = (key <= query) & (key > query - 3)
    causal = np.tri(7, dtype=bool)
    padded = np.tile(np.arange(6) < 4, (6, 1))
    shapes = [(2, 3, 5, d_head or 8), (3, 2, 7, d_head or 16), (2, 4, 6, d_head or 10)]
    trials = []
    for shape, mask in zip(shapes, [window, causal, padded], strict=True):
        queries, keys, values = random.normal(size=(3, *shape)).astype(np.float32)
        trials.append(Inputs(queries, keys, values, mask))
    queries, keys = random.normal(size=(2, 2, 3, 5, d_head or 6)).astype(np.float32)
    values = random.normal(size=(2, 3, 5, 2 * keys.shape[-1] + 2)).astype(np.float32)
    return [*trials, Inputs(queries, keys, values, window)]


def _ours(trial: Inputs) -> Result:
    d_head = trial.query.shape[-1]
    outputs, weights = mistakes.work_out(trial, AttentionForm(d_head), np.array([d_head]))
    return Result(outputs[0], weights[0])


def _compare(student: StudentFunction, trial: Inputs, theirs: Result, right: Result) -> list[str]:
    if mistakes.is_close(theirs.output, right.output):
        return [WRONG_WEIGHTS] if _has_wrong_weights(theirs, right) else []
    if not np.allclose(student(trial).output, theirs.output, atol=1e-3, equal_nan=True):
        return [RANDOM]
    if recipe := mistakes.find_recipe(trial, theirs.output):
        return mistakes.mistakes_in(recipe, trial)
    if mistakes.is_vast(theirs.output) and (recipe := _recipe_with_nothing_hidden(student, trial)):
        # A softmax over heads or items meets only −∞ at a hidden key. Any other must have run
        # before the −∞ came in.
        mask = "" if recipe.axis in ("head", "batch", "none") else "after"
        return mistakes.mistakes_in(replace(recipe, mask=mask), trial)
    if not np.isfinite(theirs.output).all():
        return [NOT_FINITE]
    return [UNEXPLAINED.format(gap=safe.number(float(abs(theirs.output - right.output).max())))]


def _has_wrong_weights(theirs: Result, right: Result) -> bool:
    if theirs.weights is None or right.weights is None:
        return False
    if theirs.weights.shape != right.weights.shape:
        return True
    return not mistakes.is_close(theirs.weights, right.weights)


def _recipe_with_nothing_hidden(student: StudentFunction, trial: Inputs) -> AttentionForm | None:
    unmasked = replace(trial, mask=np.ones_like(trial.mask))
    try:
        return mistakes.find_recipe(unmasked, student(unmasked).output)
    except Failure:
        return None


def _weights_of(trial: Inputs, theirs: Result) -> np.ndarray:
    """Output = weights @ value. With fewer positions than d_head, that can be solved for them."""
    shape = (*trial.query.shape[:2], *trial.mask.shape)
    if theirs.weights is not None and theirs.weights.shape == shape:
        return theirs.weights
    if recipe := mistakes.find_recipe(trial, theirs.output):
        return mistakes.work_out(trial, recipe, np.array([recipe.size]))[1][0]
    with np.errstate(invalid="ignore"):
        return theirs.output @ np.linalg.pinv(trial.value)


def _pictures(trial: Inputs, theirs: Result, right: Result) -> list[Heat]:
    yours = _heat(trial, _weights_of(trial, theirs), "Your weights")
    return [yours, _heat(trial, right.weights, "The right weights")]


def _heat(trial: Inputs, weights: Any, title: str) -> Heat:  # noqa: ANN401
    """The first head of the first item. A hidden key that rightly has no weight is hatched."""
    first = weights[0, 0]
    is_hidden = ~trial.mask & (abs(first) < 1e-6)
    positions = [str(position) for position in range(len(first))]
    sums = ", ".join(safe.number(float(total), digits=2) for total in first.sum(axis=-1))
    finite = np.where(np.isfinite(first), first, 0)
    return Heat(
        np.where(is_hidden | ~np.isfinite(first), np.nan, first),
        rows=Axis(positions, QUERY_TITLE, colour="query"),
        columns=Axis(positions, KEY_TITLE, colour="key"),
        quantity="weight" if are_shares(finite.round(3)) else "value",
        signed=bool(finite.min() < -mistakes.TOLERANCE),
        limit=max(float(abs(finite).max()), 1.0),
        blank="masked" if np.isfinite(first).all() else "not a finite number",
        title=title,
        caption=f"The rows sum to {sums}" if np.isfinite(first).all() else "Some are not finite",
    )


def _report(problems: list[str], pictures: Sequence[Panel]) -> Report:
    return Report(problems, _figure(" ".join(problems), pictures))


def _figure(sentence: str, pictures: Sequence[Panel]) -> Figure:
    return Figure(
        [Frame(pictures, sentence)],
        title="Your attention against ours",
        caption="Attention Explorer. One head, on random queries, keys and values.",
    )
