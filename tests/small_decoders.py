"""Decoders that take a moment to train, for the tests of "Your model"."""

from functools import cache

import numpy as np

import explorer
from explorer.text.reading import read_files

RUSSIAN = "собака кошка столяр гусь хозяин свинья улица ночью бегала видела ждала около снова"
FRENCH = "voyage navire gare train paquebot monsieur quitte attend traverse encore demain vers"


def text_of(words, sentences=60, seed=0):
    rng = np.random.default_rng(seed)
    lines = (" ".join(rng.choice(words.split(), size=7)).capitalize() for _ in range(sentences))
    return ". ".join(lines) + "."


@cache
def corpus_of(words, name="notes.txt"):
    return read_files([(name, text_of(words).encode())])


@cache
def decoder_of(words, seed=0):
    corpus = corpus_of(words)
    return explorer.train_transformer(corpus, width=32, steps=6, seed=seed, progress=False)
