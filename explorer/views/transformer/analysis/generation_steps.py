"""Continuing a prompt, with the odds of every draw."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice, tee

import numpy as np

from explorer.arrays import top_k
from explorer.errors import InputError
from explorer.models.generation import Draw, Generating
from explorer.models.interface import Model
from explorer.models.sampling import Sampling
from explorer.operations import softmax
from explorer.shapes import Float
from explorer.views.transformer.analysis.cache_growth import CacheGrowth, watch_cache

CANDIDATES = 9


@dataclass(frozen=True)
class GenerationStep:
    candidates: list[str]  # The likeliest tokens. The one that was drawn is always among them.
    drawn: int  # Its place in that list.
    probabilities: Float[np.ndarray, " candidate"]  # The model's own.
    chances: Float[np.ndarray, " candidate"]  # After temperature, top-k and top-p.
    in_the_draw: int  # How many tokens those left, of the whole vocabulary.


@dataclass(frozen=True)
class Generation:
    prompt: list[str]
    written: list[str]
    steps: list[GenerationStep]  # One for each written token.
    cache: CacheGrowth


def generate_steps(
    model: Model, prompt: Sequence[int], sampling: Sampling, seed: int, most: int
) -> Generation:
    """There are fewer than `most` steps only if the model ends the text."""
    if not isinstance(model, Generating):
        raise InputError("This model does not continue text. Choose a decoder, such as tiny-gpt.")
    watched, kept = tee(islice(model.continuation(list(prompt), sampling, seed), most))
    cache = watch_cache(model, watched)
    draws = list(kept)
    # They are labelled together, since one character's bytes may lie on both sides.
    ids = [*prompt, *(draw.token for draw in draws)]
    tokens = model.labels(ids)
    steps = [
        _odds_of(draw, ids[:at], model, sampling) for at, draw in enumerate(draws, len(prompt))
    ]
    return Generation(tokens[: len(prompt)], tokens[len(prompt) :], steps, cache)


def _odds_of(draw: Draw, after: Sequence[int], model: Model, sampling: Sampling) -> GenerationStep:
    candidates = top_k(draw.logits, CANDIDATES).tolist()
    if draw.token not in candidates:
        candidates[-1] = draw.token
    kept, chances = sampling.chances(draw.logits)
    chance_of = dict(zip(kept.tolist(), chances.tolist(), strict=True))
    return GenerationStep(
        candidates=[model.label(token, after) for token in candidates],
        drawn=candidates.index(draw.token),
        probabilities=softmax(draw.logits)[candidates],
        chances=np.array([chance_of.get(token, 0) for token in candidates]),
        in_the_draw=len(kept),
    )
