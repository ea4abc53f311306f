"""A translation as it is written: where one head looked before each token."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from explorer.attention.dot_product import replay
from explorer.attention.trace import Trace
from explorer.errors import InputError
from explorer.models.interface import Model
from explorer.models.translator import Translator
from explorer.shapes import Float

END = "<end>"  # The label of the token with which a translator stops.


@dataclass(frozen=True)
class Decoding:
    """Row i of each array is the step that wrote `written[i]`."""

    source: list[str]
    written: list[str]
    scores: Float[np.ndarray, "step key"]
    weights: Float[np.ndarray, "step key"]
    candidates: list[list[tuple[str, float]]]

    @property
    def has_ended(self) -> bool:
        """If not, the model was stopped at the most tokens that a translation may have."""
        return self.written[-1] == END

    def goes_back(self, step: int) -> bool:
        """Whether this step looks further left than the last did, and not at the first token."""
        if not 0 < step < len(self.written):
            return False
        last, now = self.weights[step - 1 : step + 1].argmax(axis=1)
        return bool(0 < now < last)


@dataclass(frozen=True)
class Translation:
    english: str
    french: str
    has_ended: bool


def read_translation(model: Model, ids: Sequence[int], trace: Trace) -> Translation:
    """What the model read and wrote, as text. `trace` is its pass over `ids`."""
    if not isinstance(model, Translator):
        raise InputError("This is not one of the bundled translators.")
    ((next_token, _),) = model.guesses(model.log_probabilities(trace, -1), 1)
    english = model.source.decode(ids).strip()
    return Translation(english, model.target.decode(trace.token_ids), has_ended=next_token == END)


def tokens_written(model: Model, trace: Trace) -> list[str]:
    """What a translator wrote at each step. The last was never read back, so the trace lacks it."""
    ((last, _),) = model.guesses(model.log_probabilities(trace, -1), 1, after=trace.token_ids)
    return [*trace.tokens[1:], last]


def read_decoding(model: Model, trace: Trace, layer: int = 0, head: int = 0) -> Decoding:
    if "cross" not in trace.maps:
        raise InputError("This model has no attention from a translation to its source.")
    cross = trace.maps["cross"]
    if cross.additive_scores is None:
        scores = replay(cross, layer, head).scaled
    else:
        scores = cross.additive_scores[layer, head]
    weights = cross.weights[layer, head]
    candidates = [prediction.guesses for prediction in model.predict(trace, 3)]
    return Decoding(
        source=cross.key_tokens,
        written=tokens_written(model, trace),
        scores=scores,
        weights=weights,
        candidates=candidates,
    )
