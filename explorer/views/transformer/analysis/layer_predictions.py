"""What a model would guess if it stopped early: each stage of the stream, read as the last is.

A stage is the stream as it enters the first layer, or as it leaves a layer. This way of reading
them is known as the logit lens.
"""

from dataclasses import dataclass

import numpy as np

from explorer.attention.trace import Trace
from explorer.models.interface import Model
from explorer.shapes import Float


@dataclass(frozen=True)
class LayerPredictions:
    best_tokens: list[list[str]]  # By stage, and then by position.
    best_probabilities: Float[np.ndarray, "stage position"]
    # The rest is about the chosen position.
    guesses: list[list[tuple[str, float]]]  # By stage.
    answer: str  # The last stage's best guess.
    answer_probabilities: list[float]  # By stage.


def predict_by_layer(model: Model, trace: Trace, position: int, count: int = 7) -> LayerPredictions:
    answer = int(model.log_probabilities(trace, position).argmax())
    befores = [model.before_guess(trace, at) for at in range(len(trace.tokens))]
    best_tokens = []
    best_probabilities = []
    guesses = []
    answer_probabilities = []
    for stage in range(len(trace.residual)):  # One at a time, since a vocabulary can be large.
        log_p = model.log_probabilities(trace, slice(None), stage)
        best_tokens.append(list(map(model.label, log_p.argmax(axis=-1).tolist(), befores)))
        best_probabilities.append(np.exp(log_p.max(axis=-1)).tolist())
        guesses.append(model.guesses(log_p[position], count, after=befores[position]))
        answer_probabilities.append(float(np.exp(log_p[position, answer])))
    return LayerPredictions(
        best_tokens=best_tokens,
        best_probabilities=np.array(best_probabilities),
        guesses=guesses,
        answer=model.label(answer, befores[position]),
        answer_probabilities=answer_probabilities,
    )
