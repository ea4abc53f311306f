"""Text drawn from an n-gram model of each order, and how much of it is copied."""

from collections.abc import Sequence
from dataclasses import dataclass

from explorer.analysis.counting import ORDERS, Ngrams
from explorer.counts.ngram_counts import END, START, NgramCounts
from explorer.counts.ngram_model import NgramModel
from explorer.views.ngrams.analysis.ngram_prediction import Smoothing

FEWEST_WORDS = 10
MOST_WORDS = 16
MOST_SENTENCES = 6


@dataclass(frozen=True)
class DrawnSentence:
    words: list[str]
    copied: list[bool]  # Whether each word is in a run of five that the training text has.
    strays: bool  # Whether any word never followed its context in the training text.
    is_stuck: bool  # Whether it stopped because there was nothing to draw, not even an end.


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
    models = [smoothing.model(ngrams, order) for order in ORDERS]
    return [Sample(model.order, sample_sentences(ngrams, model, opening, seed)) for model in models]


def sample_sentences(
    ngrams: Ngrams, model: NgramModel, opening: Sequence[str], seed: int
) -> list[DrawnSentence]:
    """Ten to sixteen words in all, since one sentence alone may end after a word or two."""
    sentences: list[DrawnSentence] = []
    length = 0
    while length < FEWEST_WORDS and len(sentences) < MOST_SENTENCES:
        context = [] if sentences else list(opening)
        own_seed = seed + 10_000 * len(sentences)
        words = model.generate(context, max_tokens=MOST_WORDS - length, seed=own_seed)
        length += len(words)
        sentence = DrawnSentence(
            words,
            copied=find_copied(ngrams.counts[-1], words),
            strays=_strays(model.counts, context, words),
            is_stuck=length < MOST_WORDS and not _can_end(model, context + words),
        )
        sentences.append(sentence)
    return sentences


def _strays(counts: NgramCounts, context: list[str], words: list[str]) -> bool:
    if not words:
        return False
    chances = NgramModel(counts, smoothing="mle").score([context + words], ends=False)
    return not (chances[len(context) :] > 0).all()


def _can_end(model: NgramModel, words: list[str]) -> bool:
    return model.order > 1 and model.probability(END, [START] * model.order + words) > 0


def find_copied(counts: NgramCounts, words: list[str]) -> list[bool]:
    """Which words lie in one of the longest n-grams that were counted."""
    if not words:
        return []
    ends_a_run = NgramModel(counts, smoothing="mle").score([words], ends=False) > 0
    ends_a_run[: counts.order - 1] = False  # Those runs would count start marks as words.
    return [bool(ends_a_run[at : at + counts.order].any()) for at in range(len(words))]
