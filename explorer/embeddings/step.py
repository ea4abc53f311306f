"""word2vec, one update at a time, in plain NumPy (Mikolov et al. 2013).

There is one model: average some input rows, and score the average against some output rows.
CBOW and skip-gram differ only in the examples that they make of a window.

A step takes one example, or a batch of them, whose changes it adds up. That is how `batches.py`
trains. `kernel.py` does the same arithmetic faster, and is tested against this.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

import numpy as np

from explorer.embeddings.scatter import mean_at, subtract_at
from explorer.shapes import Float, Int
from explorer.text.trees import Tree

Word = TypeVar("Word", int, str)
Table = Float[np.ndarray, "word dim"]
Rows = Int[np.ndarray, "*batch row"]  # Row numbers in a table.
PerRow = Float[np.ndarray, "*batch row"]


@dataclass(frozen=True)
class Example(Generic[Word]):
    inputs: list[Word]
    target: Word


def context(sentence: Sequence[Word], centre: int, radius: int) -> list[Word]:
    window = range(max(centre - radius, 0), min(centre + radius + 1, len(sentence)))
    return [sentence[position] for position in window if position != centre]


def cbow_examples(sentence: Sequence[Word], centre: int, radius: int) -> list[Example[Word]]:
    """One example: the whole context, averaged, predicts the centre word."""
    around = context(sentence, centre, radius)
    return [Example(around, sentence[centre])] if around else []


def skipgram_examples(sentence: Sequence[Word], centre: int, radius: int) -> list[Example[Word]]:
    """Several examples: the centre word alone predicts each word of its context."""
    return [Example([sentence[centre]], word) for word in context(sentence, centre, radius)]


@dataclass(frozen=True)
class Batch:
    """Many examples, a window to a row. Those of one window share a target, and so their rows."""

    inputs: Int[np.ndarray, "*window example word"]
    target: Int[np.ndarray, "*window #example"]


Examples = Example[int] | Batch


@dataclass(frozen=True)
class Update:
    """The working of one step."""

    hidden: Float[np.ndarray, "*batch dim"]
    rows: Rows  # The output rows that were scored.
    scores: PerRow
    probabilities: PerRow
    labels: PerRow  # What each probability should have been.
    loss: float  # Of a batch, the sum.
    hidden_gradient: Float[np.ndarray, "*batch dim"]


def softmax_step(inputs: Table, outputs: Table, example: Examples, rate: float) -> Update:
    """Which word is it, of them all? Every output row is scored, and every one moves."""
    rows = np.arange(len(outputs))
    labels = rows == np.expand_dims(example.target, -1)
    return descend(inputs, outputs, example, rows, labels, rate, softmax=True)


def negative_sampling_step(
    inputs: Table, outputs: Table, example: Examples, noise: Rows, rate: float
) -> Update:
    """Did this pair come from the text? Yes for the target, and no for a few noise words."""
    target = np.expand_dims(example.target, -1)
    rows = np.concat([target, noise], axis=-1)
    labels = np.arange(rows.shape[-1]) == 0
    is_asked = labels | (rows != target)  # A noise word may happen to be the target.
    return descend(inputs, outputs, example, rows, labels, rate, is_asked)


def hierarchical_step(
    inputs: Table, outputs: Table, example: Examples, tree: Tree, rate: float
) -> Update:
    """Is the word down the first branch? The output rows belong to the nodes on its path."""
    nodes, turns, is_on_path = tree.paths(example.target)
    return descend(inputs, outputs, example, nodes, turns == 0, rate, is_on_path)


def descend(
    inputs: Table,
    outputs: Table,
    example: Examples,
    rows: Rows,
    labels: PerRow,
    rate: float,
    is_asked: PerRow | bool = True,
    *,
    softmax: bool = False,
) -> Update:
    """One step of gradient descent, in place. For all three objectives, the error is p − label."""
    hidden = mean_at(inputs, example.inputs)
    scored = outputs.take(rows, axis=0)
    scores = (scored @ hidden[..., None])[..., 0]  # Each row · hidden
    if softmax:
        log_p = scores - np.logaddexp.reduce(scores, axis=-1, keepdims=True)
        losses = np.where(labels, -log_p, 0)
    else:
        log_p = -np.logaddexp(0, -scores)  # p is the sigmoid of the score.
        losses = np.where(labels, -log_p, scores - log_p)  # −ln p for a yes, −ln(1 − p) for a no.

    probabilities = np.exp(log_p)
    errors = (probabilities - labels) * is_asked
    hidden_gradient = (errors[..., None, :] @ scored)[..., 0, :]  # Σ error × row
    # A row's gradient is its error × hidden, added up over the examples that share the row.
    by_row = np.atleast_2d(rate * errors).mT.copy()
    subtract_at(outputs, rows, np.einsum("...re,...ed->...rd", by_row, np.atleast_2d(hidden)))
    # Calculus gives each of n averaged words 1/n of this. word2vec gives each all of it.
    n = np.shape(example.inputs)[-1]
    input_changes = np.repeat(rate * hidden_gradient[..., None, :], n, axis=-2)
    subtract_at(inputs, example.inputs, input_changes)
    loss = float((losses * is_asked).sum())
    return Update(hidden, rows, scores, probabilities, labels, loss, hidden_gradient)
