"""Text drawn from an n-gram model of each order, and how much of it is copied."""

from collections.abc import Sequence
from dataclasses import dataclass

from explorer.analysis.counting import ORDERS, Ngrams
from explorer.analysis.ngram_prediction import Smoothing
from explorer.counts.ngram_counts import NgramCounts
from explorer.counts.ngram_model import NgramModel

FEWEST_WORDS = 10
MOST_WORDS = 16
MOST_SENTENCES = 6


@dataclass(frozen=True)
class DrawnSentence:
    words: list[str]
    copied: list[bool]  # Whether each word is in a run of five that the training text has.


@dataclass(frozen=True)
class Sample:
    order: int
    sentences: list[DrawnSentence]

    @property
    def length(self) -> int:
        return sum(len(sentence.words) for sentence in self.sentences)

    @property
    def copied(self) -> int:
        return sum(sum(sentence.copied) for sentence in self.sentences)

    @property
    def copied_share(self) -> float:
        return self.copied / max(self.length, 1)


def sample_every_order(
    ngrams: Ngrams, smoothing: Smoothing, opening: Sequence[str], seed: int
) -> list[Sample]:
    samples = []
    for order in ORDERS:
        drawn = sample_sentences(smoothing.model(ngrams, order), opening, seed)
        marked = [DrawnSentence(words, find_copied(ngrams.counts[-1], words)) for words in drawn]
        samples.append(Sample(order, marked))
    return samples


def sample_sentences(model: NgramModel, opening: Sequence[str], seed: int) -> list[list[str]]:
    """Ten to sixteen words in all, since one sentence alone may end after a word or two."""
    sentences: list[list[str]] = []
    length = 0
    while length < FEWEST_WORDS and len(sentences) < MOST_SENTENCES:
        context = [] if sentences else opening
        own_seed = seed + 10_000 * len(sentences)
        sentences.append(model.generate(context, max_tokens=MOST_WORDS - length, seed=own_seed))
        length += len(sentences[-1])
    return sentences


def find_copied(counts: NgramCounts, words: list[str]) -> list[bool]:
    """Which words lie in one of the longest n-grams that were counted."""
    if not words:
        return []
    ends_a_run = NgramModel(counts, smoothing="mle").score([words], ends=False) > 0
    ends_a_run[: counts.order - 1] = False  # Those runs would count start marks as words.
    return [bool(ends_a_run[at : at + counts.order].any()) for at in range(len(words))]
