"""The share of words that a model's best guess spells in full. It compares unlike tokenizers."""

from collections.abc import Sequence
from itertools import accumulate

import numpy as np

from explorer.counts.ngram_counts import UNKNOWN
from explorer.models import word_models
from explorer.models.interface import Model
from explorer.models.word_models import WordModel, tokenize


def _openings(texts: Sequence[str]) -> list[str]:
    return [text[:600].rpartition(" ")[0].replace("’", "'") for text in texts]


def word_accuracy(model: WordModel, texts: Sequence[str]) -> float:
    right = []
    for text in _openings(texts):
        ids = model.encode(text)
        for at, token in enumerate(tokenize(text)):
            if token[0].isalpha():
                right.append(
                    model.words[int(model.next_word(ids[:at]).argmax())] == token != UNKNOWN
                )
    return float(np.mean(right))


def piecewise_accuracy(model: Model, texts: Sequence[str]) -> float:
    """The same for a model that writes in pieces: it must get each one right, and then stop."""
    right = []
    for text in _openings(texts):
        trace = model.trace(text, start=0)
        pieces = trace.tokens[1:]
        guesses = [each.guesses[0][0] for each in model.predict(trace, 1)]
        ends = list(accumulate(map(len, pieces)))
        for word in word_models.TOKEN.finditer("".join(pieces)):
            if word[0][0].isalpha():
                first, last = np.searchsorted(ends, [word.start() + 1, word.end()])
                spelt = all(
                    guesses[at].lower() == pieces[at].lower() for at in range(first, last + 1)
                )
                right.append(spelt and not guesses[last + 1].lstrip("'")[:1].isalpha())
    return float(np.mean(right))
