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

Word = TypeVar("Word", int, str)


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
    rows: list[int]  # The output rows that were scored: the target, then the noise words.
    probabilities: Float[np.ndarray, " row"]
    loss: float
    hidden_gradient: Float[np.ndarray, " dim"]
    output_gradients: Float[np.ndarray, "row dim"]


def negative_sampling_step(
    inputs: Float[np.ndarray, "word dim"],
    outputs: Float[np.ndarray, "word dim"],
    example: Example[int],
    noise: Sequence[int],
    rate: float,
) -> Update:
    """Pull the inputs toward the true target and away from the noise words, in place."""
    rows = [example.target, *(word for word in noise if word != example.target)]
    is_real = np.arange(len(rows)) == 0

    hidden = inputs[example.inputs].mean(axis=0)
    scores = outputs[rows] @ hidden
    probabilities = 1 / (1 + np.exp(-scores))  # That each pair came from the text.
    loss = np.logaddexp(0, np.where(is_real, -scores, scores)).sum()

    errors = probabilities - is_real
    hidden_gradient = errors @ outputs[rows]
    output_gradients = np.outer(errors, hidden)
    np.subtract.at(outputs, rows, rate * output_gradients)
    # Calculus gives each of n averaged words 1/n of this. word2vec gives each all of it.
    np.subtract.at(inputs, example.inputs, rate * hidden_gradient)
    return Update(hidden, rows, probabilities, float(loss), hidden_gradient, output_gradients)
