"""Models of different kinds go on from the same text."""

from dataclasses import dataclass

import numpy as np

from explorer.analysis.word_reading import as_counted
from explorer.models.interface import Model
from explorer.models.word_models import WordModel

GUESSES = 5
WRITTEN = 22  # Tokens.


@dataclass(frozen=True)
class Continuation:
    guesses: list[tuple[str, float]]  # At the next token.
    text: str


@dataclass(frozen=True)
class CountedContext:
    tokens: list[str]  # As the model reads them.
    count: int  # In its training text.


def go_on(model: Model, text: str, seed: int) -> Continuation:
    """The model's best guesses at the next token, and a few tokens drawn one after another."""
    prompt = text[-2000:].rstrip()
    ids = model.encode(prompt)
    if isinstance(model, WordModel):
        log_p = model.next_word(ids)
    else:
        log_p = model.log_probabilities(model.trace_ids(model.frame(ids[-60:])), -1)
    return Continuation(model.guesses(log_p, GUESSES), model.generate(prompt[-300:], WRITTEN, seed))


def count_context(model: Model, ids: list[int]) -> CountedContext:
    """How often a counting model has seen the last tokens together."""
    counted = as_counted(model)
    context = counted.frame(ids)[-counted.context :]
    level = counted.ngrams.level(counted.context)
    any_word = np.zeros(1, dtype=int)
    _, totals, _ = counted.ngrams.look_up(level, np.array([context]), any_word)
    return CountedContext(counted.labels(context), int(totals[0]))
