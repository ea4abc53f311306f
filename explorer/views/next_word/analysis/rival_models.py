"""Models of different kinds go on from the same text."""

from dataclasses import dataclass

import numpy as np

from explorer.analysis.word_reading import as_counted
from explorer.models.interface import Model
from explorer.models.word_models import WordModel

GUESSES = 5
WRITTEN = 22  # Tokens.
LONGEST = 5000  # Characters: enough to fill any of these models' windows, and quick to split.


@dataclass(frozen=True)
class Continuation:
    guesses: list[tuple[str, float]]  # At the next token.
    text: str
    tokens_read: int  # The last so many, as this model splits the text.
    read_all: bool


@dataclass(frozen=True)
class CountedContext:
    tokens: list[str]  # As the model reads them.
    count: int  # In its training text.
    is_used: bool  # False if it is unseen, or if all that followed it was pruned as too rare.


def go_on(model: Model, text: str, seed: int) -> Continuation:
    """The model's best guesses at the next token, and a few tokens drawn one after another."""
    whole = text.rstrip()  # A space belongs to the next word, which the model is to guess.
    prompt = whole[-LONGEST:]
    ids = model.encode(prompt)
    if isinstance(model, WordModel):
        read = ids[-model.context :]
        log_p = model.next_word(read)
    else:
        read = ids[-model.window :]
        log_p = model.log_probabilities(model.trace_ids(model.frame(read)), position=-1)
    return Continuation(
        guesses=model.guesses(log_p, GUESSES),
        text=model.generate(prompt, WRITTEN, seed),
        tokens_read=len(read),
        read_all=prompt == whole and read == ids,
    )


def count_context(model: Model, ids: list[int]) -> CountedContext:
    """How often a counting model has seen the last tokens together."""
    counted = as_counted(model)
    context = counted.frame(ids)[-counted.context :]
    level = counted.ngrams.level(counted.context)
    any_word = np.zeros(1, dtype=int)
    _, totals, places = counted.ngrams.look_up(level, np.array([context]), any_word)
    count = int(totals[0])
    is_used = count > 0 and counted.ngrams.kept(counted.context)[places[0]] > 0
    return CountedContext(counted.labels(context), count, bool(is_used))
