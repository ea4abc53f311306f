"""Running a student's attention on a trial, in the first form of input that it accepts."""

import sys
import traceback
import warnings
from dataclasses import dataclass, replace
from itertools import product, starmap
from typing import Any

import numpy as np

from explorer.analysis.attention_mistakes import Inputs
from explorer.arrays import as_array
from explorer.errors import InputError
from explorer.notebook.calling import Attention, results_of

OURS = "(batch, head, position, d_head)"
HEADS_LAST = "(batch, position, head, d_head)"
AXES = {OURS: 4, "(batch, position, d_head)": 3, "(position, d_head)": 2, HEADS_LAST: 4}
PADDING = "(batch, key)"
MASK_AXES = {"(query, key)": 2, "(batch, 1, query, key)": 4, "(batch, query, key)": 3, PADDING: 3}
LIBRARIES = ("explorer", "torch", "numpy")
MASKS = ("seen", "hidden", "additive")  # What marks a key: True if seen, True if hidden, or −∞.


@dataclass(frozen=True)
class Form:
    shape: str = OURS  # With fewer axes, the heads go in as a batch, or one at a time.
    mask_shape: str = "(query, key)"
    is_numpy: bool = False
    is_boolean: bool = True  # Otherwise the mask has ones and zeros.

    def fitted(self, trial: Inputs) -> Inputs:
        """A mask for padding hides the same keys from every query."""
        if self.mask_shape != PADDING:
            return trial
        return replace(trial, mask=np.broadcast_to(trial.mask[-1], trial.mask.shape))


@dataclass(frozen=True)
class Result:
    output: np.ndarray
    weights: np.ndarray | None


class Failure(Exception):
    """The function gave nothing that can be compared. The message says why."""


@dataclass(frozen=True)
class StudentFunction:
    """A function, and how it is called."""

    function: Attention
    form: Form
    mask: str

    def __call__(self, trial: Inputs) -> Result:
        try:
            return _run(self.function, trial, self.form, self.mask)
        except Failure:
            raise
        except Exception as error:
            raise Failure(_raised(error, trial, self.form)) from error


def find_form(function: Attention, trial: Inputs, mask: str) -> StudentFunction:
    """It is called in our form, unless it raises an error on that."""
    errors = {}
    libraries = (False, True) if "torch" in sys.modules else (True, False)  # It is slow to load.
    for form in starmap(Form, product(AXES, MASK_AXES, libraries, (True, False))):
        if MASK_AXES[form.mask_shape] > AXES[form.shape]:
            continue
        try:
            _run(function, trial, form, mask)
        except Failure:
            if (form.shape, form.mask_shape) == (OURS, Form.mask_shape):
                raise
        except Exception as error:  # Whatever a student's code raises is a finding.
            errors[form] = error
        else:
            return StudentFunction(function, form, mask)
    message = _raised(errors[Form()], trial, Form())
    # Code for NumPy fails early on tensors, and its real fault shows only on arrays.
    furthest = max((f for f in errors if f.shape == OURS), key=lambda f: _progress(errors[f]))
    if furthest != Form():
        given = "NumPy's arrays" if furthest.is_numpy else "a mask of another type or shape"
        message += f" On {given} it got further, and raised {_quoted(errors[furthest])}."
    raise Failure(message)


def _run(function: Attention, trial: Inputs, form: Form, mask: str) -> Result:
    batch, heads = trial.query.shape[:2]
    lead = {4: (1, batch, heads), 3: (1, batch * heads), 2: (batch * heads,)}[AXES[form.shape]]
    arrays = [
        each.reshape(*lead, *each.shape[2:]) for each in (trial.query, trial.key, trial.value)
    ]
    given = _mask(trial, form, mask, batch=arrays[0].shape[1])
    calls = [_call(function, [*each, given], form) for each in zip(*arrays, strict=True)]
    outputs, weights = zip(*calls, strict=True)
    output = np.reshape(outputs, trial.value.shape)
    if weights[0] is None:
        return Result(output, None)
    fits = weights[0].shape == (*lead[1:], *trial.mask.shape)
    return Result(output, np.reshape(weights, (batch, heads, *trial.mask.shape) if fits else -1))


def _mask(trial: Inputs, form: Form, convention: str, batch: int) -> np.ndarray:
    mask = ~trial.mask if convention == "hidden" else trial.mask
    if convention == "additive":
        mask = np.where(mask, 0, -np.inf).astype(np.float32)
    elif not form.is_boolean:
        mask = mask.astype(np.float32)
    mask = np.broadcast_to(mask, (*(batch, 1)[: MASK_AXES[form.mask_shape] - 2], *mask.shape))
    return mask[:, -1] if form.mask_shape == PADDING else mask


def _call(
    function: Attention, arrays: list[np.ndarray], form: Form
) -> tuple[np.ndarray, np.ndarray | None]:
    """The output and any weights. The function gets copies, as it may change them."""
    if form.shape == HEADS_LAST:
        arrays = [*(each.swapaxes(1, 2).copy() for each in arrays[:3]), arrays[3]]
    convert: Any = np.array
    if not form.is_numpy:
        import torch

        convert = torch.tensor
    with warnings.catch_warnings(action="ignore"):  # A form that does not suit it may cause some.
        returned = function(*map(convert, arrays))
    try:
        results = [as_array(each, "the output") for each in results_of(returned)]
    except InputError as error:
        raise Failure(str(error)) from error
    if not results:
        raise Failure("The function returns None. Return the output, or (output, weights).")
    shape = arrays[2].shape
    place = next((at for at, each in enumerate(results) if each.shape == shape), None)
    if place is None:
        raise Failure(
            f"The output has the shape {results[0].shape}. It should be {shape}: {form.shape}."
        )
    output = results.pop(place)
    if form.shape == HEADS_LAST:
        output = output.swapaxes(1, 2)
    # Of scores and weights, the weights are the ones that are not negative.
    return output, min(results, key=lambda each: bool((each < 0).any()), default=None)


def _raised(error: Exception, trial: Inputs, form: Form) -> str:
    return (
        f"The function was given queries as {form.shape}, with a d_head of "
        f"{trial.query.shape[-1]}, and a mask as {form.mask_shape}, for {len(trial.mask)} "
        f"positions. It raised {_quoted(error)}."
    )


def _quoted(error: Exception) -> str:
    return f"{type(error).__name__}: “{str(error).removesuffix('.')}”"


def _progress(error: Exception) -> list[int]:
    """How far into the student's code the error arose. A missing method means the wrong library."""
    if isinstance(error, AttributeError):
        return []
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    homes = [frame.f_globals.get("__name__", "").partition(".")[0] for frame in frames]
    return [f.f_lasti for f, home in zip(frames, homes, strict=True) if home not in LIBRARIES]
