"""The words that one text uses more than the other (Monroe, Colaresi and Quinn 2008).

A plain ratio of rates would favour rare words: 3 uses against none is an infinite ratio, and weak
evidence. Here the difference is divided by its uncertainty. The weight of the prior is our choice.
"""

from dataclasses import dataclass

import numpy as np

from explorer.shapes import Float, Int
from explorer.views.two_texts.analysis.text_pair import HALVINGS, TextPair, quarters

FEWEST_WORDS = 1_000  # In each text. The halves of a shorter one are no measure of chance.

Counts = Int[np.ndarray, " word"]


@dataclass(frozen=True)
class Marks:
    scores: Float[np.ndarray, " word"]  # Above 0 for the first text, and below for the second.
    noise: float  # The largest score that any word gets between two halves of one text.
    can_tell: bool

    def leaning_to(self, text: int) -> Int[np.ndarray, " row"]:
        """The rows of the words that this text uses more, the strongest first."""
        scores = self.scores if text == 0 else -self.scores
        return np.argsort(-scores, kind="stable")[: (scores > 0).sum()]

    @property
    def is_marking(self) -> np.ndarray:
        return (np.abs(self.scores) > self.noise) & self.can_tell


def prior_counts(a: Counts, b: Counts) -> Float[np.ndarray, " word"]:
    """An imagined text of middling length, which uses words as the two do together."""
    return (a + b) / (a + b).sum() * np.sqrt(float(a.sum()) * float(b.sum()))


def log_odds_scores(a: Counts, b: Counts) -> Float[np.ndarray, " word"]:
    """Each word's difference of log-odds, in standard deviations. It is 0 for an unused word."""
    scores = np.zeros(len(a))
    used = a + b > 0
    if used.sum() < 2 or not (a.any() and b.any()):
        return scores
    prior = prior_counts(a, b)[used]
    in_a = a[used] + prior
    in_b = b[used] + prior
    difference = np.log(in_a / (in_a.sum() - in_a)) - np.log(in_b / (in_b.sum() - in_b))
    scores[used] = difference / np.sqrt(1 / in_a + 1 / in_b)
    return scores


def find_marks(pair: TextPair, seed: int = 0) -> Marks:
    noise = 0.0
    can_tell = min(pair.sizes) >= FEWEST_WORDS
    for text in pair.texts:
        counts = np.array([quarter.counts for quarter in quarters(text, seed)])
        can_tell &= bool(counts.any(axis=1).all())  # One endless sentence cannot be halved.
        for halving in HALVINGS:
            first, second = counts[np.array(halving)].sum(axis=1)
            noise = max(noise, float(np.abs(log_odds_scores(first, second)).max()))
    return Marks(log_odds_scores(*pair.counts), noise, can_tell)
