"""Naming the mistake in someone's attention, from its output alone.

Attention is written here once more, with a switch for each common mistake. Every combination of
the switches is tried, and the one that gives the same output says what the other did.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

import numpy as np

from explorer.shapes import Bool, Float

Vectors = Float[np.ndarray, "batch head position d_head"]
Weights = Float[np.ndarray, "... batch head query key"]

TOLERANCE = 0.015  # Enough for a function that works in half precision, bfloat16 included.
VERY_NEGATIVE = -1e9
VAST = 1e3  # An output beyond this has a stand-in for −∞ mixed into it.
LARGEST_SIZE = 1024  # Scores may have been divided by the square root of any size up to this.

AFTER = (
    "The mask is applied after the softmax, so hidden keys have already taken their share, and the "
    "rows no longer sum to 1. Set hidden scores to −∞ before the softmax."
)
INVERTED = (
    "The mask is inverted. True means that a key may be seen: hide where it is False. "
    "nn.MultiheadAttention has the opposite convention."
)
MASK_MISTAKES = {
    "": "",
    "after": AFTER,
    "inverted": INVERTED,
    "inverted after": f"{AFTER} {INVERTED}",
    "positive": (
        "Hidden scores are set to a large positive number, so the hidden keys get all the weight. "
        "Set them to −∞."
    ),
    "multiplied": (
        "Hidden scores become 0, as they do when the mask is multiplied into them. But exp(0) is "
        "1, so a hidden key still gets weight. Set hidden scores to −∞."
    ),
    "added": (
        "The mask is added to the scores as 1 and 0, which hides nothing. Set hidden scores to −∞. "
        "Adding is right only for a mask of 0 and −∞, the additive convention of transformers."
    ),
    "ignored": "The mask is ignored, so hidden keys get weight. Set hidden scores to −∞.",
    "causal": "The mask is ignored, and a causal one is always used. Use the mask that is given.",
    "transposed": "The mask is transposed. Its rows are the queries, and its columns are the keys.",
}
AXIS_MISTAKES = {
    "key": "",
    "query": (
        "The softmax runs along the wrong axis: over the queries, so the columns sum to 1. Each "
        "query's row must sum to 1, so use the last axis."
    ),
    "head": "The softmax runs along the wrong axis: over the heads. Use the last axis, the keys.",
    "batch": "The softmax runs along the wrong axis: over the batch. Use the last axis, the keys.",
    "none": "There is no softmax, so the scores themselves are used as weights.",
    "sum": "The scores are divided by their sum, with no powers. First raise e to each score.",
}
AXES = {"batch": -4, "head": -3, "query": -2, "key": -1}
SWAP_MISTAKES = {
    "": "",
    "keys and values": (
        "The keys and the values are swapped. Queries are scored against the keys, and the weights "
        "then mix the values."
    ),
    "queries and keys": "The queries and the keys are swapped. The scores are query @ keyᵀ.",
    "keys for values": "The weights mix the keys. They should mix the values: weights @ value.",
    "rows and columns": "The weights are transposed. The output is weights @ value.",
    "scaling and softmax": (
        "The scaling comes after the softmax, so the rows no longer sum to 1. Divide the scores "
        "first, and then take the softmax."
    ),
}


@dataclass(frozen=True)
class Inputs:
    query: Vectors
    key: Vectors
    value: Vectors
    mask: Bool[np.ndarray, "query key"]  # True where a key may be seen.


@dataclass(frozen=True)
class AttentionForm:
    """How attention is worked out. The defaults are right, given the right `size`."""

    size: float  # The scores are divided by its square root.
    mask: str = ""
    axis: str = "key"
    swap: str = ""


def work_out(trial: Inputs, recipe: AttentionForm, sizes: np.ndarray) -> tuple[Vectors, Weights]:
    """The output and the weights, once for each of `sizes`, which stand in for the recipe's."""
    query, key, value = trial.query, trial.key, trial.value
    if recipe.swap == "keys and values":
        key, value = value, key
    if recipe.swap == "queries and keys":
        query, key = key, query
    if recipe.swap == "keys for values":
        value = key
    divisor = np.sqrt(sizes).reshape(-1, 1, 1, 1, 1)
    is_scaled_late = recipe.swap == "scaling and softmax"
    scores = query @ key.swapaxes(-2, -1) / (np.ones_like(divisor) if is_scaled_late else divisor)
    weights = _masked(scores, trial.mask, recipe.mask)
    if recipe.axis == "sum":
        seen = np.where(weights > VERY_NEGATIVE, weights, 0)
        totals = seen.sum(axis=-1, keepdims=True)
        weights = seen / np.where(totals == 0, 1, totals)
    elif recipe.axis != "none":
        powers = np.exp(weights - weights.max(axis=AXES[recipe.axis], keepdims=True))
        weights = powers / powers.sum(axis=AXES[recipe.axis], keepdims=True)
    if recipe.mask == "after":
        weights = weights * trial.mask
    if recipe.mask == "inverted after":
        weights = weights * ~trial.mask
    if recipe.swap == "rows and columns":
        weights = weights.swapaxes(-2, -1)
    if is_scaled_late:
        weights = weights / divisor
    return weights @ value, weights


def _masked(scores: Weights, mask: np.ndarray, mistake: str) -> Weights:
    if mistake == "multiplied":
        return scores * mask
    if mistake == "added":
        return scores + mask
    if mistake == "positive":
        return np.where(mask, scores, -VERY_NEGATIVE)
    everything = np.ones_like(mask)
    seen = {"": mask, "inverted": ~mask, "causal": np.tril(everything), "transposed": mask.T}
    return np.where(seen.get(mistake, everything), scores, VERY_NEGATIVE)


def is_close(given: np.ndarray, expected: np.ndarray) -> bool:
    return bool(np.allclose(given, expected, rtol=TOLERANCE, atol=TOLERANCE))


def is_vast(output: Vectors) -> bool:
    """NaN counts too."""
    return not (abs(output) < VAST).all()


def find_recipe(trial: Inputs, output: Vectors) -> AttentionForm | None:
    """The recipe with the fewest mistakes that gives this output, if any does."""
    if is_vast(output):
        return None  # The mask drowns all else in it, so wrong recipes would match as well.
    d_head, d_value = trial.query.shape[-1], trial.value.shape[-1]
    for sizes, recipes in (
        (likely_sizes(trial), list(_recipes(d_head))),
        (
            np.arange(2, LARGEST_SIZE + 1),
            [AttentionForm(d_head)],
        ),  # Such as a 64 copied from the paper.
    ):
        for recipe in recipes:
            if d_value != d_head and "values" in recipe.swap:
                continue  # Keys and values of different widths cannot stand in for each other.
            outputs, _ = work_out(trial, recipe, sizes)
            best = abs(outputs - output).max(axis=(1, 2, 3, 4)).argmin()
            if is_close(output, outputs[best]):
                return AttentionForm(float(sizes[best]), recipe.mask, recipe.axis, recipe.swap)
    return None


def likely_sizes(trial: Inputs) -> np.ndarray:
    """Those by whose square root the scores may have been divided. The first is right."""
    _, heads, positions, d_head = trial.query.shape
    d_value = trial.value.shape[-1]
    return np.array([d_head, 1, d_head**2, heads * d_head, positions, heads, 1 / d_head, d_value])


def _recipes(d_head: int) -> Iterator[AttentionForm]:
    switches = product(MASK_MISTAKES, AXIS_MISTAKES, SWAP_MISTAKES)
    for mask, axis, swap in sorted(
        switches, key=lambda s: bool(s[0]) + (s[1] != "key") + bool(s[2])
    ):
        yield AttentionForm(d_head, mask, axis, swap)


def mistakes_in(recipe: AttentionForm, trial: Inputs) -> list[str]:
    """A sentence for each, in the order of the steps."""
    sentences = [
        SWAP_MISTAKES[recipe.swap],
        about_scaling(recipe.size, trial),
        MASK_MISTAKES[recipe.mask],
        AXIS_MISTAKES[recipe.axis],
    ]
    return [sentence for sentence in sentences if sentence]


def about_scaling(size: float, trial: Inputs) -> str:
    _, heads, positions, d_head = trial.query.shape
    if size == d_head:
        return ""
    advice = "Divide them by √d_head, where d_head is the length of one query."
    if size == 1:
        return f"The scores are not scaled. {advice}"
    done = {  # Where two of the sizes are equal, the later and likelier one is named.
        heads: "divided by the square root of the number of heads",
        positions: "divided by the square root of the number of positions",
        trial.value.shape[-1]: "divided by the square root of the width of the values",
        1 / d_head: "multiplied by √d_head",
        d_head**2: "divided by d_head, with no square root",
        heads * d_head: "divided by √d_model, the width of all the heads together",
    }.get(size, f"divided by about √{size:g} when d_head is {d_head}")
    return f"The scores are scaled by the wrong size: they are {done}. {advice}"
