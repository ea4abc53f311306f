"""Testing a student's own attention against ours, and drawing the two side by side."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from explorer.analysis import attention_mistakes as mistakes
from explorer.analysis.attention_mistakes import Recipe, Trial
from explorer.arrays import as_array
from explorer.attention import masks
from explorer.errors import InputError
from explorer.figures import safe
from explorer.figures.attention import KEY_TITLE, QUERY_TITLE
from explorer.figures.figure import Figure, Frame
from explorer.figures.panels import Axis, Heat

SIGNATURE = "function(query, key, value, mask)"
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

Attention = Callable[..., Any]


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


@dataclass(frozen=True)
class Result:
    output: np.ndarray
    weights: np.ndarray | None


class Failure(Exception):
    """The function gave nothing that can be compared. The message says why."""


def check_attention(function: Attention) -> Report:
    """Try `function(query, key, value, mask)`, which returns the output or (output, weights).

    The tensors are (batch, head, position, d_head). The mask is boolean, (query, key), and True
    where a key may be seen.
    """
    _check_signature(function)
    trials = make_trials()
    pictures = []
    for trial in trials:
        right = _ours(trial)
        try:
            theirs = _theirs(function, trial)
        except Failure as failure:
            return _report([str(failure)], [_heat(trial, right.weights, "The right weights")])
        pictures.append(_pictures(trial, theirs, right))
        if problems := _compare(function, trial, theirs, right):
            return _report(problems, pictures[-1])
    return Report([], _figure(PASSED.format(count=len(trials)), pictures[0]))


def make_trials() -> list[Trial]:
    """No two sizes in a trial are equal, so a wrong axis or a wrong size always shows.

    The first mask hides a key from each query, so that even its inverse leaves something to see.
    """
    random = np.random.default_rng(0)
    query, key = np.indices((5, 5))
    window = (key <= query) & (key > query - 3)
    causal = np.tri(7, dtype=bool)
    padded = np.tile(np.arange(6) < 4, (6, 1))
    shapes = [(2, 3, 5, 8), (3, 2, 7, 16), (2, 4, 6, 10)]
    trials = []
    for shape, mask in zip(shapes, [window, causal, padded], strict=True):
        queries, keys, values = random.normal(size=(3, *shape)).astype(np.float32)
        trials.append(Trial(queries, keys, values, mask))
    return trials


def _check_signature(function: Attention) -> None:
    try:
        inspect.signature(function).bind("query", "key", "value", "mask")
    except ValueError:
        pass  # A built-in function has no signature to read.
    except TypeError as error:
        raise InputError(f"Give a {SIGNATURE}, and do not call it yourself: {error}.") from error


def _ours(trial: Trial) -> Result:
    import torch

    from explorer.attention.dot_product import attend

    arrays = (trial.query, trial.key, trial.value, masks.allow(trial.mask))
    steps = attend(*map(torch.from_numpy, arrays))
    return Result(steps.output.numpy(), steps.weights.numpy())


def _theirs(function: Attention, trial: Trial) -> Result:
    returned = _call(function, trial)
    output, weights = returned, None
    if isinstance(returned, tuple | list) and len(returned) == 2 and hasattr(returned[0], "shape"):
        output, weights = returned
    if output is None:
        raise Failure("The function returns None. Return the output, or (output, weights).")
    try:
        result = Result(
            as_array(output, "the output"),
            None if weights is None else as_array(weights, "the weights"),
        )
    except InputError as error:
        raise Failure(str(error)) from error
    if result.output.shape != trial.value.shape:
        raise Failure(
            f"The output has the shape {result.output.shape}. It should be {trial.value.shape}: "
            "(batch, head, position, d_head). If you return the weights too, they come second."
        )
    return result


def _call(function: Attention, trial: Trial) -> object:
    """With tensors and, if that fails, with NumPy's arrays. Copies, as it may change them."""
    import torch

    arrays = (trial.query, trial.key, trial.value, trial.mask)
    errors = []
    for convert in (torch.tensor, np.array):
        try:
            with np.errstate(all="ignore"):
                return function(*map(convert, arrays))
        except Exception as error:  # Whatever a student's code raises is a finding.
            errors.append(error)
    on_tensors, on_arrays = errors
    message = (
        f"The function was given tensors of the shape {trial.query.shape}, and a boolean mask of "
        f"the shape {trial.mask.shape}. It raised {_quoted(on_tensors)}."
    )
    # Code for NumPy fails early on tensors, and its real fault shows only on arrays.
    if _progress(on_arrays) > _progress(on_tensors) and not isinstance(on_arrays, AttributeError):
        message += f" On NumPy's arrays it got further, and raised {_quoted(on_arrays)}."
    raise Failure(message)


def _quoted(error: Exception) -> str:
    return f"{type(error).__name__}: “{str(error).removesuffix('.')}”"


def _progress(error: Exception) -> int:
    """How far into the student's function the error arose."""
    theirs = error.__traceback__ and error.__traceback__.tb_next
    return theirs.tb_lasti if theirs else 0


def _compare(function: Attention, trial: Trial, theirs: Result, right: Result) -> list[str]:
    if mistakes.is_close(theirs.output, right.output):
        return [WRONG_WEIGHTS] if _has_wrong_weights(theirs, right) else []
    if recipe := mistakes.find_recipe(trial, theirs.output):
        return mistakes.mistakes_in(recipe, trial)
    if mistakes.is_vast(theirs.output) and (recipe := _recipe_with_nothing_hidden(function, trial)):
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


def _recipe_with_nothing_hidden(function: Attention, trial: Trial) -> Recipe | None:
    unmasked = replace(trial, mask=np.ones_like(trial.mask))
    try:
        return mistakes.find_recipe(unmasked, _theirs(function, unmasked).output)
    except Failure:
        return None


def _weights_of(trial: Trial, theirs: Result) -> np.ndarray:
    """Output = weights @ value. With fewer positions than d_head, that can be solved for them."""
    shape = (*trial.query.shape[:2], *trial.mask.shape)
    if theirs.weights is not None and theirs.weights.shape == shape:
        return theirs.weights
    if recipe := mistakes.find_recipe(trial, theirs.output):
        return mistakes.work_out(trial, recipe, np.array([recipe.size]))[1][0]
    with np.errstate(invalid="ignore"):
        return theirs.output @ np.linalg.pinv(trial.value)


def _pictures(trial: Trial, theirs: Result, right: Result) -> list[Heat]:
    yours = _heat(trial, _weights_of(trial, theirs), "Your weights")
    return [yours, _heat(trial, right.weights, "The right weights")]


def _heat(trial: Trial, weights: Any, title: str) -> Heat:  # noqa: ANN401
    """The first head of the first item. A hidden key that rightly has no weight is hatched."""
    first = weights[0, 0]
    is_hidden = ~trial.mask & (abs(first) < 1e-6)
    positions = [str(position) for position in range(len(first))]
    sums = ", ".join(safe.number(float(total), digits=2) for total in first.sum(axis=-1))
    return Heat(
        np.where(is_hidden | ~np.isfinite(first), np.nan, first),
        rows=Axis(positions, QUERY_TITLE, colour="query"),
        columns=Axis(positions, KEY_TITLE, colour="key"),
        blank="masked" if np.isfinite(first).all() else "not a finite number",
        title=title,
        caption=f"The rows sum to {sums}" if np.isfinite(first).all() else "Some are not finite",
    )


def _report(problems: list[str], pictures: list[Heat]) -> Report:
    return Report(problems, _figure(" ".join(problems), pictures))


def _figure(sentence: str, pictures: list[Heat]) -> Figure:
    return Figure(
        [Frame(pictures, sentence)],
        title="Your attention against ours",
        caption="Attention Explorer. One head, on random queries, keys and values.",
    )
