"""word2vec, one update at a time, in plain NumPy (Mikolov et al. 2013).

There is one model: average some input rows, and score the average against some output rows.
CBOW and skip-gram differ only in the examples that they make of a window. `kernel.py` does the
same arithmetic faster, and is tested against this.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

import numpy as np
from jaxtyping import Float

from explorer.text.trees import Tree

Word = TypeVar("Word", int, str)
Table = Float[np.ndarray, "word dim"]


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
class Update:
    """The working of one step."""

    hidden: Float[np.ndarray, " dim"]
    rows: list[int]  # The output rows that were scored.
    scores: Float[np.ndarray, " row"]
    probabilities: Float[np.ndarray, " row"]
    labels: Float[np.ndarray, " row"]  # What each probability should have been.
    loss: float
    hidden_gradient: Float[np.ndarray, " dim"]
    output_gradients: Float[np.ndarray, "row dim"]


def softmax_step(inputs: Table, outputs: Table, example: Example[int], rate: float) -> Update:
    """Which word is it, of them all? Every output row is scored, and every one moves."""
    labels = np.arange(len(outputs)) == example.target
    return descend(inputs, outputs, example, list(range(len(outputs))), labels, rate, softmax=True)


def negative_sampling_step(
    inputs: Table, outputs: Table, example: Example[int], noise: Sequence[int], rate: float
) -> Update:
    """Did this pair come from the text? Yes for the target, and no for a few noise words."""
    rows = [example.target, *(word for word in noise if word != example.target)]
    return descend(inputs, outputs, example, rows, np.arange(len(rows)) == 0, rate)


def hierarchical_step(
    inputs: Table, outputs: Table, example: Example[int], tree: Tree, rate: float
) -> Update:
    """Is the word down the first branch? The output rows belong to the nodes on its path."""
    nodes, turns = np.array(tree.path(example.target)).T
    return descend(inputs, outputs, example, nodes.tolist(), turns == 0, rate)


def descend(
    inputs: Table,
    outputs: Table,
    example: Example[int],
    rows: list[int],
    labels: np.ndarray,
    rate: float,
    *,
    softmax: bool = False,
) -> Update:
    """One step of gradient descent, in place. For all three objectives, the error is p − label."""
    hidden = inputs[example.inputs].mean(axis=0)
    scores = outputs[rows] @ hidden
    if softmax:
        log_p = scores - np.logaddexp.reduce(scores)
        probabilities, loss = np.exp(log_p), -log_p[labels].sum()
    else:
        probabilities = np.exp(-np.logaddexp(0, -scores))  # The sigmoid.
        loss = np.logaddexp(0, np.where(labels, -scores, scores)).sum()

    errors = probabilities - labels
    hidden_gradient = errors @ outputs[rows]
    output_gradients = np.outer(errors, hidden)
    np.subtract.at(outputs, rows, rate * output_gradients)
    # Calculus gives each of n averaged words 1/n of this. word2vec gives each all of it.
    np.subtract.at(inputs, example.inputs, rate * hidden_gradient)
    return Update(
        hidden, rows, scores, probabilities, labels, float(loss), hidden_gradient, output_gradients
    )
