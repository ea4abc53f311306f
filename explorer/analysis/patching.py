"""Activation patching (Wang et al. 2022): where does the information travel?

The model reads a changed text, with one piece of its work taken from the original. The share that
this restores is (patched − changed) / (original − changed). It can be negative or above 1, and the
shares need not add up to 1.

The layers before a patch are as they were, so only the rest are run again, many patches at once.
"""

from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from explorer.analysis.batches import in_batches
from explorer.analysis.question import (
    Question,
    ask,
    asked_position,
    ending_like,
    logit_difference,
    read_whole,
)
from explorer.errors import InputError
from explorer.models.interface import Model
from explorer.models.wiretap import Streams, TappedRun
from explorer.shapes import Float
from explorer.steps import Progress, finish

LEAST_GAP = 1e-3  # Below this, a share of the gap would be mostly rounding error.


@dataclass(frozen=True)
class Patching:
    original: float  # The logit difference on each text.
    changed: float
    heads: Float[np.ndarray, "layer head"]  # The share that each head restores.
    # The share that one token's vector restores, as it enters the first layer or leaves each.
    # It has no rows unless it was asked for.
    stream: Float[np.ndarray, "stage position"]
    tokens: list[str]
    changed_tokens: list[str]


@dataclass(frozen=True)
class Patched:
    """A batch of runs, each with one patch: which cells of a grid they are, and how they ended."""

    row: int
    columns: list[int]
    stream: Streams


def patch(
    model: Model,
    text: str,
    changed_text: str,
    target: str,
    against: str | None = None,
    *,
    stream: bool = False,
) -> Patching:
    """Read `changed_text` with each head's output in turn taken from the reading of `text`.

    The texts must have equally many tokens. With `stream=True`, each token's vector at each layer
    is patched too, which takes longer. `target` and `against` are as for `explain`.

    >>> import explorer
    >>> model = explorer.load_model("tiny-gpt")
    >>> text = "Tom saw little Lily. He waved to little"
    >>> patched = patch(model, text, text.replace("Lily", "Sue"), " Lily", against=" Sue")
    >>> divmod(int(patched.heads.argmax()), 4)
    (1, 2)
    """
    question = ask(model, text, target, against)
    changed = read_whole(model, ending_like(changed_text, question.text))
    return finish(patch_in_steps(model, question, changed, stream=stream))


def check_pair(model: Model, question: Question, changed: Sequence[int]) -> None:
    if model.family == "translator":
        raise InputError("Patching needs a decoder or an encoder. Choose one such as tiny-gpt.")
    if len(changed) != len(question.ids):
        specials = len(model.frame([]))
        raise InputError(
            "Patching goes position by position, so the texts need equally many tokens. The "
            f"original has {len(question.ids) - specials} and the changed one has "
            f"{len(changed) - specials}. Swap a word for one of as many tokens."
        )
    if tuple(changed) == question.ids:
        raise InputError("The two texts are the same to this model. Change a word in one of them.")
    if asked_position(model, changed) != question.position:
        raise InputError("The blank has moved. Keep it at the same token in both texts.")


def require_gap(original: float, changed: float) -> None:
    if abs(original - changed) < LEAST_GAP:
        raise InputError(
            "This change leaves the logit difference as it was, so there is nothing to restore. "
            "Change a word that matters to the prediction."
        )


def patch_in_steps(
    model: Model, question: Question, changed: Sequence[int], *, stream: bool = True
) -> Generator[Progress, None, Patching]:
    check_pair(model, question, changed)
    tap = model.wiretap()
    original, edited = tap.record(question.ids), tap.record(changed)
    before = logit_difference(model, question, original.stages[-1:]).item()
    after = logit_difference(model, question, edited.stages[-1:]).item()
    require_gap(before, after)

    heads = np.zeros((tap.layers, tap.heads))
    vectors = np.zeros((tap.layers + 1, len(changed)))
    grids = [(heads, patch_heads), (vectors, patch_vectors)] if stream else [(heads, patch_heads)]
    for number, (grid, run_patches) in enumerate(grids):
        for patched in run_patches(original, edited):
            difference = logit_difference(model, question, patched.stream)
            grid[patched.row, patched.columns] = (difference - after) / (before - after)
            left = 1 - (patched.row + 1) / len(grid)  # Squared, as the later rows are quicker.
            yield Progress((number + 1 - left**2) / len(grids))
    return Patching(
        original=before,
        changed=after,
        heads=heads,
        stream=vectors if stream else vectors[:0],
        tokens=model.labels(question.ids),
        changed_tokens=model.labels(changed),
    )


def patch_heads(original: TappedRun, changed: TappedRun) -> Iterator[Patched]:
    """Each head in turn gives, at every position, what it gave for the original text."""
    layers, count, length, _ = original.fetched.shape
    for layer in range(layers):
        for heads in in_batches(range(count), tokens_each=length):
            take_original = partial(one_head_from, original.fetched[layer], heads)
            copies = np.repeat(changed.stages[None, layer], len(heads), axis=0)
            yield Patched(layer, heads, changed.resume(layer, copies, take_original))


def one_head_from(
    original: Float[np.ndarray, "head position d_head"],
    heads: list[int],
    fetched: Float[np.ndarray, "batch head position d_head"],
) -> Float[np.ndarray, "batch head position d_head"]:
    """Each run of the batch has one of these heads patched."""
    patched = fetched.copy()
    patched[range(len(heads)), heads] = original[heads]
    return patched


def patch_vectors(original: TappedRun, changed: TappedRun) -> Iterator[Patched]:
    """Each token's vector in turn, at each stage, is the one that the original text had there."""
    for stage, (before, now) in enumerate(zip(original.stages, changed.stages, strict=True)):
        # Where the two runs agree, as they do before a decoder's first change, nothing is restored.
        differing = np.flatnonzero((before != now).any(axis=-1)).tolist()
        for positions in in_batches(differing, tokens_each=len(now)):
            copies = np.repeat(now[None], len(positions), axis=0)
            copies[range(len(positions)), positions] = before[positions]
            yield Patched(stage, positions, changed.resume(stage, copies, None))
