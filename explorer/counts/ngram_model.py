"""The probability of a word after the few before it, by counting (Chen and Goodman 1998).

It gives NLTK's numbers, except where NLTK's do not sum to 1: Kneser-Ney at order 1 and after a
start mark, and maximum likelihood after an unseen context, which is undefined here and not 0.
"""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain
from numbers import Integral, Real

import numpy as np

from explorer.counts.ngram_counts import (
    END,
    START,
    UNKNOWN,
    Ids,
    Level,
    NgramCounts,
    count_ngrams,
    pad,
)
from explorer.errors import InputError
from explorer.shapes import Float

SMOOTHINGS = {"mle": "Maximum likelihood", "add-k": "Add-k", "kneser-ney": "Kneser-Ney"}


class NgramModel:
    """Words seen fewer than `min_count` times, and any never seen, count as "<UNK>"."""

    def __init__(
        self,
        sentences: Iterable[Sequence[str]] | NgramCounts,
        order: int = 3,
        smoothing: str = "kneser-ney",
        discount: float = 0.75,
        *,
        k: float = 1.0,
        min_count: int = 1,
    ) -> None:
        if smoothing not in SMOOTHINGS:
            raise InputError(
                f"Choose the smoothing from {', '.join(SMOOTHINGS)}, not {smoothing!r}."
            )
        if (
            not all(isinstance(each, Integral) for each in (order, min_count))
            or not 1 <= order <= 10
        ):
            raise InputError(
                "Give order as a whole number from 1 to 10, and min_count as a whole number."
            )
        if not (
            all(isinstance(each, Real) for each in (discount, k))
            and 0 <= discount <= 1
            and 0 < k < math.inf
        ):
            raise InputError("Give a discount from 0 to 1, and k above 0.")
        if not isinstance(sentences, NgramCounts):
            sentences = _as_lists(sentences)
            ranked = Counter(chain.from_iterable(sentences)).most_common()
            sentences = count_ngrams(
                sentences, order, [word for word, n in ranked if n >= min_count]
            )
        self.counts, self.order, self.words = sentences, sentences.order, sentences.words
        self.smoothing, self.discount, self.k = smoothing, discount, k
        self._kept: dict[int, np.ndarray] = {}

    def probability(self, word: str, context: Sequence[str] = ()) -> float:
        """P(word | context). Only the last order − 1 words count; "<s>" opens a sentence."""
        ids = self.counts.ids([*self._recent(context), word])
        return float(self.probabilities(ids[None, :-1], ids[-1:])[0])

    def distribution(self, context: Sequence[str] = ()) -> Float[np.ndarray, " vocab"]:
        """The probability of each of `words`."""
        return self.probabilities(
            self.counts.ids(self._recent(context))[None], np.arange(len(self.words))
        )

    def score(
        self, sentences: Iterable[Sequence[str]], *, ends: bool = True
    ) -> Float[np.ndarray, " position"]:
        """The probability of every word in turn and, with `ends`, of each sentence's end."""
        before = self.order - 1
        ids, places = pad(_as_lists(sentences), self.counts.index, before, int(ends and before > 0))
        at = np.flatnonzero(places >= before)
        return self.probabilities(ids[at[:, None] + np.arange(-before, 0)], ids[at])

    def perplexity(self, sentences: Iterable[Sequence[str]], *, ends: bool = True) -> float:
        """e to the mean surprise. It is infinite if anything has no probability."""
        chances = self.score(sentences, ends=ends)
        return math.exp(-np.log(chances).mean()) if (chances > 0).all() else math.inf

    def generate(
        self, context: Sequence[str] = (), max_tokens: int = 40, seed: int = 0
    ) -> list[str]:
        """Draw words until the sentence ends. "<s>" and "<UNK>" are never drawn."""
        rng = np.random.default_rng(seed)
        text = [START] * self.order + self._recent(context)
        opening = len(text)
        while len(text) - opening < max_tokens:
            chances = np.nan_to_num(self.distribution(text))
            chances[self.counts.ids([START, UNKNOWN])] = 0
            if not chances.any():
                break
            word = self.words[rng.choice(len(chances), p=chances / chances.sum())]
            if word == END:
                break
            text.append(word)
        return text[opening:]

    def probabilities(self, contexts: np.ndarray, words: Ids) -> Float[np.ndarray, " position"]:
        """By id, for many at once. `contexts` has a row for each word, or one for all."""
        length, vocab = contexts.shape[1], len(self.words)
        if self.smoothing != "kneser-ney":
            count, total, _ = self.look_up(self.counts.levels[length], contexts, words)
            k = self.k if self.smoothing == "add-k" else 0
            return (count + k) / np.where(total + k > 0, total + k * vocab, np.nan)

        count, total, _ = self.look_up(self.level(0), contexts[:, :0], words)
        result = count / total
        for used in range(1, length + 1):
            count, total, at = self.look_up(self.level(used), contexts[:, -used:], words)
            # Take a little from each n-gram seen, and share it out as the shorter context would.
            freed = total - self.kept(used)[at]
            mixed = (np.maximum(count - self.discount, 0) + freed * result) / np.maximum(total, 1)
            result = np.where(total > 0, mixed, result)  # An unseen context backs off entirely.
        return result

    def level(self, used: int) -> Level:
        """The counts that Kneser-Ney reads for a context of this many words."""
        return (
            self.counts.levels[used] if used == self.order - 1 else self.counts.continuations[used]
        )

    def kept(self, used: int) -> Float[np.ndarray, " context"]:
        """What remains of each context's counts after the discount."""
        if used not in self._kept:
            level = self.level(used)
            remains = np.maximum(level.counts - self.discount, 0)
            self._kept[used] = np.bincount(
                level.keys // len(self.words), remains, len(level.totals) + 1
            )
        return self._kept[used]

    def look_up(
        self, level: Level, contexts: np.ndarray, words: Ids
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """c(context, word), c(context) and the context's index, which is −1 if it is unseen."""
        vocab, at = len(self.words), np.zeros(len(contexts), dtype=np.int64)
        for shorter, column in zip(self.counts.levels, contexts.T, strict=False):
            at = shorter.find(at * vocab + column)
        return _at(level.counts, level.find(at * vocab + words)), _at(level.totals, at), at

    def _recent(self, context: Sequence[str]) -> list[str]:
        if isinstance(context, str):
            raise InputError('Give the context as a list of words, such as ["the"].')
        return list(context)[max(len(context) - self.order + 1, 0) :]


def _at(values: np.ndarray, indices: np.ndarray) -> np.ndarray:
    return np.where(indices >= 0, values[indices], 0) if len(values) else np.zeros(len(indices))


def _as_lists(sentences: Iterable[Sequence[str]]) -> list[Sequence[str]]:
    listed = list(sentences) if isinstance(sentences, Iterable) else []
    if not any(listed) or not all(isinstance(each, list | tuple) for each in listed):
        raise InputError(
            "Give a list of sentences, each a list of words, such as corpus.sentences."
        )
    return listed
