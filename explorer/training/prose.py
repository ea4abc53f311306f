"""The English that `tiny-gpt` and `tiny-bert` both read, and the tokenizer learned from it."""

from collections.abc import Mapping

import numpy as np

from explorer.text.bpe import Tokenizer
from explorer.training import datasets
from explorer.training.mixture import Mixture, Stream, find_names, rename_characters
from explorer.training.run import Run

FILES = (
    datasets.STORIES,
    datasets.SIMPLE_WIKIPEDIA,
    datasets.SENTENCE_PAIRS,
    datasets.STORIES_VALID,
)


def prepare(run: Run, vocab_size: int, shares: Mapping[str, float]) -> tuple[Tokenizer, Mixture]:
    """`shares` are those of stories, renamed stories, Simple Wikipedia and sentences, in order."""
    rng = np.random.default_rng(run.seed)
    stories = run.data.documents(datasets.STORIES)
    # Simple Wikipedia's earliest articles are on everyday things, and they open in plain prose.
    articles = [
        "\n".join(article.split("\n")[:4])
        for article in run.data.documents(datasets.SIMPLE_WIKIPEDIA)[:15_000]
    ]
    english = sorted({source for source, _ in run.data.pairs(datasets.SENTENCE_PAIRS)})
    shuffled = [english[index] for index in rng.permutation(len(english))]
    sentences = [" ".join(shuffled[first : first + 4]) for first in range(0, len(shuffled), 4)]
    renamed = rename_characters(stories * 2, find_names(articles), rng)

    tokenizer = Tokenizer.train(stories + articles[:5_000] + sentences, vocab_size)
    streams = [Stream.of(texts, tokenizer) for texts in (stories, renamed, articles, sentences)]
    return tokenizer, Mixture(streams, list(shares.values()), tokenizer.start_id)
