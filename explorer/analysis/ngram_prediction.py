"""What an n-gram model expects: after one context, along a sentence, and over a whole text."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from jaxtyping import Float, Int

from explorer.analysis.counting import ORDERS, Ngrams
from explorer.counts.ngram_counts import START
from explorer.counts.ngram_model import NgramModel
from explorer.embeddings.vectors import top_k

LISTED = 8
MOST_SCORED = 500  # Sentences, for a perplexity.


@dataclass(frozen=True)
class Smoothing:
    name: str
    k: float = 1.0
    discount: float = 0.75

    def model(self, ngrams: Ngrams, order: int) -> NgramModel:
        counts = ngrams.counts[order - 1]
        return NgramModel(counts, smoothing=self.name, discount=self.discount, k=self.k)


@dataclass(frozen=True)
class NextWords:
    context: list[str]  # The last order − 1 words, with start marks if there are too few.
    total: int  # How often the model has counted that context.
    followers: int  # How many different words followed it.
    vocabulary: int
    words: list[str]  # The likeliest.
    counts: Int[np.ndarray, " listed"]
    chances: Float[np.ndarray, " listed"]  # NaN where they are 0 ÷ 0.
    unseen_share: float  # The probability of all the words that never followed.
    shorter_chance: float  # Of the first of `words`, after the context without its first word.

    @property
    def is_defined(self) -> bool:
        return not np.isnan(self.chances).any()


@dataclass(frozen=True)
class Perplexities:
    """Each list has an entry for each order."""

    training: list[float]
    held_out: list[float]
    seen: list[int]  # Different n-grams.
    vocabulary: int


def predict_next(model: NgramModel, words: Sequence[str]) -> NextWords:
    """The likeliest words to follow a sentence that begins with `words`."""
    padded = [START] * model.order + list(words)
    context = padded[len(padded) - (model.order - 1) :]
    every_word = np.arange(len(model.words))
    longest = model.counts.levels[-1]
    counts, totals, _ = model.look_up(longest, model.counts.ids(context)[None], every_word)
    chances = model.distribution(context)

    scores = np.nan_to_num(chances) + counts * 1e-12  # Counts break ties.
    best = top_k(scores, min(LISTED, len(scores)))
    return NextWords(
        context=context,
        total=int(totals[0]),
        followers=int((counts > 0).sum()),
        vocabulary=len(model.words),
        words=[model.words[row] for row in best],
        counts=counts[best].astype(int),
        chances=chances[best],
        unseen_share=float(chances[counts == 0].sum()),
        shorter_chance=model.probability(model.words[best[0]], context[1:]),
    )


def measure_surprise(model: NgramModel, words: Sequence[str]) -> Float[np.ndarray, " position"]:
    """−ln P of each word: ∞ if it is impossible, and NaN if its probability is undefined."""
    chances = model.score([words], ends=False)
    with np.errstate(divide="ignore"):
        return -np.log(chances)


def compare_orders(
    ngrams: Ngrams, sentences: Sequence[Sequence[str]], smoothing: Smoothing
) -> Perplexities:
    """Sentence ends are not scored, since order 1 has no mark for them."""
    models = [smoothing.model(ngrams, order) for order in ORDERS]

    def perplexities(numbers: list[int]) -> list[float]:
        stride = len(numbers) // MOST_SCORED + 1
        sample = [sentences[number] for number in numbers[::stride]]
        return [model.perplexity(sample, ends=False) for model in models]

    return Perplexities(
        training=perplexities(ngrams.training),
        held_out=perplexities(ngrams.held_out),
        seen=[len(level.keys) for level in ngrams.counts[-1].levels],
        vocabulary=len(models[-1].words),
    )
