"""Finding out what heads do: by what they look at, and by what changes without them."""

from collections.abc import Iterable, Sequence

import numpy as np

from explorer.attention import head_scores
from explorer.attention.head_scores import Scores
from explorer.attention.trace import Trace
from explorer.models.changes import Changes
from explorer.models.interface import Model

# Ordinary prose, and words that only have their order to go by.
PROSE = (
    "The old ferry left the harbour early in the morning. A few people stood outside and watched "
    "the town grow small, while the rest sat in the warm cabin, drinking tea and talking about "
    "the weather."
)
WORDS = (
    "fish moon cake door hat tree ball king milk road bird game fire book rain house dog "
    "water car star bed red man food sun box"
)


def profile(model: Model, samples: int = 3) -> dict[str, Scores]:
    """Each head's score for each of `head_scores.KINDS`. A translator's are its encoder's."""

    def weights(ids: Sequence[int]) -> np.ndarray:
        return next(iter(model.trace_ids(model.frame(ids)).maps.values())).weights

    own_text = model.passage  # It may know no English.
    rng = np.random.default_rng(0)
    prose = weights(model.encode(own_text or PROSE)[: model.window])
    distinct = list(dict.fromkeys(model.encode(own_text or " " + WORDS)))
    period, first = min(20, model.window // 2, len(distinct)), model.frame([-1]).index(-1)
    spans = [rng.permutation(distinct)[:period].tolist() for _ in range(samples)]
    repeats = np.mean([weights(span * 2) for span in spans], axis=0)
    return {
        "previous": head_scores.previous_token(prose),
        "first": head_scores.first_token(prose),
        "duplicate": head_scores.duplicate_token(repeats, period, first),
        "induction": head_scores.induction(repeats, period, first),
        "diffuse": head_scores.diffuseness(prose),
    }


def prediction_without(
    model: Model, ids: Sequence[int], position: int, heads: Iterable[tuple[int, int]]
) -> np.ndarray:
    """The probability of every token at `position`, when these heads write nothing."""
    trace = model.trace_ids(ids, changes=Changes(heads_off=frozenset(heads)))
    return np.exp(model.log_probabilities(trace, position))


def effects(
    model: Model, ids: Sequence[int], position: int, heads: Iterable[tuple[int, int]]
) -> list[float]:
    """The share of probability that moves to other tokens as each head alone is switched off."""
    whole = prediction_without(model, ids, position, [])
    without = (prediction_without(model, ids, position, [head]) for head in heads)
    return [float(np.abs(each - whole).sum()) / 2 for each in without]


def asking_position(model: Model, trace: Trace, *, earliest: int = 0) -> int:
    """Where the model has a question to answer: a blank, a doubt, or the end of the text.

    A translator's doubt is looked for from step `earliest` on, if it wrote that much.
    """
    last = len(trace.tokens) - 1
    if model.family == "translator":
        # The least certain step: elsewhere the answer is so sure that nothing would move it.
        first = min(earliest, last)
        certainty = model.log_probabilities(trace, slice(first, None)).max(axis=-1)
        return first + int(certainty.argmin())
    return next(iter(blanks_in(trace)), last)


def blanks_in(trace: Trace) -> list[int]:
    return [at for at, token in enumerate(trace.tokens) if token.lower() in ("<mask>", "[mask]")]
