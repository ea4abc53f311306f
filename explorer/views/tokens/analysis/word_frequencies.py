"""A text's words in order of frequency, for Zipf's law."""

from dataclasses import dataclass

import numpy as np

from explorer import bundled
from explorer.counts.ngram_counts import UNKNOWN
from explorer.models.word_models import CountedWords
from explorer.shapes import Float, Int
from explorer.text.corpus import Corpus


@dataclass(frozen=True)
class WordRanks:
    words: list[str]  # The commonest first.
    counts: Int[np.ndarray, " word"]
    covered: Float[np.ndarray, " word"]  # The share of the text that the words up to each make.
    seen_once: float  # The share of the different words.


@dataclass(frozen=True)
class Coverage:
    vocabulary: int
    share: float  # Of the tokens.


def rank_words(corpus: Corpus) -> WordRanks:
    ranked = corpus.counts.most_common()
    counts = np.array([count for _, count in ranked])
    return WordRanks(
        words=[word for word, _ in ranked],
        counts=counts,
        covered=np.cumsum(counts) / corpus.size,
        seen_once=float((counts == 1).mean()),
    )


def coverage_of_stories() -> Coverage:
    """How much of its training text the bundled n-gram model did not have to read as <UNK>."""
    model = bundled.model("ngram")
    assert isinstance(model, CountedWords)
    counts = model.ngrams.counts
    unknown, *known = counts.levels[0].counts[counts.index[UNKNOWN] :].tolist()  # Past the marks.
    return Coverage(vocabulary=len(counts.words), share=sum(known) / (unknown + sum(known)))
