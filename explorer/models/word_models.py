"""The two models that read whole lower-cased words, and have no attention to trace."""

import re
from abc import abstractmethod
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
import regex
from safetensors.numpy import load_file, save_file

from explorer.attention.trace import Trace
from explorer.counts.ngram_counts import END, START, UNKNOWN, Level, NgramCounts, pad
from explorer.counts.ngram_model import NgramModel
from explorer.errors import InputError
from explorer.models.changes import UNCHANGED, Changes
from explorer.models.feedforward import ContextPass, FeedforwardConfig, feedforward, read_context
from explorer.models.generation import Generating
from explorer.models.interface import Logits, Vectors
from explorer.models.weights import Weights
from explorer.operations import log_softmax
from explorer.shapes import Float

TOKEN = regex.compile(r"[\p{L}\p{M}]+(?:'\p{L}+)?|\p{N}+|\S")
VOCABULARY, COUNTS = "vocabulary.txt", "counts.safetensors"


def tokenize(text: str) -> list[str]:
    """Words and punctuation marks.

    >>> tokenize("It’s Tom.")
    ["it's", 'tom', '.']
    """
    return TOKEN.findall(text.lower().translate(str.maketrans("’“”", '\'""')))


def windows(stories: Sequence[Sequence[str]], words: list[str], context: int) -> np.ndarray:
    """A row for each prediction: its context, and then its target."""
    ids, places = pad(stories, {word: n for n, word in enumerate(words)}, context, 1)
    rows = np.lib.stride_tricks.sliding_window_view(ids.astype(np.int32), context + 1)
    return rows[places[context:] >= context]


class WordModel(Generating):
    window = 2**30  # It only ever looks at the last few words.
    context: int

    def __init__(self, words: list[str]) -> None:
        self.words, self.index = words, {word: number for number, word in enumerate(words)}
        self.end_id, self.specials = self.index[END], {START, END}

    @abstractmethod
    def scores(self, context: list[int]) -> Logits:
        """For exactly `self.context` ids."""

    def encode(self, text: str) -> list[int]:
        return [self.index.get(token, self.index[UNKNOWN]) for token in tokenize(text)]

    def frame(self, ids: Sequence[int], second: Sequence[int] = ()) -> list[int]:
        return [self.index[START]] * self.context + list(ids)

    def labels(self, ids: Sequence[int]) -> list[str]:
        return [self.words[token] for token in ids]

    def next_word(self, ids: Sequence[int]) -> Logits:
        """Log-probabilities."""
        return log_softmax(self.scores(self.frame(ids)[-self.context :]))

    def read_on(self, ids: list[int], carried: list[int] | None) -> tuple[np.ndarray, list[int]]:
        """There is no way to write <UNK> or a start mark, so they are never drawn."""
        context = [*(carried or []), *ids][-self.context :]
        scores = self.scores(context)
        scores[[self.index[START], self.index[UNKNOWN]]] = -np.inf
        return scores, context

    def spell(self, ids: Iterable[int]) -> str:
        return re.sub(r" (?=[.,!?;:])", "", "".join(f" {self.words[token]}" for token in ids))

    def trace_ids(self, ids: Sequence[int], *, changes: Changes = UNCHANGED) -> Trace:
        raise InputError("This model has no attention to trace. Choose one such as tiny-gpt.")

    def logits(self, stream: Vectors) -> Logits:
        raise InputError("This model has no residual stream. Choose one such as tiny-gpt.")


class NeuralWords(WordModel):
    def __init__(self, config: FeedforwardConfig, weights: Weights, words: list[str]) -> None:
        super().__init__(words)
        self.weights = weights
        self.context = config.context

    def scores(self, context: list[int]) -> Logits:
        return feedforward(self.weights, np.array(context))

    def word_vectors(self, ids: Sequence[int]) -> Float[np.ndarray, "position d_model"]:
        return self.weights.body.token_table.weight[list(ids)]

    def inside(self, context: list[int]) -> ContextPass:
        """The vectors on the way to `scores`."""
        return read_context(self.weights.body, np.array(context))


class CountedWords(WordModel):
    def __init__(self, ngrams: NgramModel) -> None:
        super().__init__(ngrams.words)
        self.ngrams, self.context = ngrams, ngrams.order - 1

    def scores(self, context: list[int]) -> Logits:
        with np.errstate(divide="ignore"):  # A word with no chance has a score of −∞.
            return np.log(self.ngrams.distribution(self.labels(context))).astype(np.float32)


def save_words(words: list[str], folder: Path) -> None:
    (folder / VOCABULARY).write_bytes("".join(f"{word}\n" for word in words).encode())


def load_words(folder: Path) -> list[str]:
    return (folder / VOCABULARY).read_text(encoding="utf-8-sig").split()


def save_counts(counts: NgramCounts, folder: Path) -> None:
    named = [("seen", counts.levels), ("distinct", counts.continuations)]
    arrays = {
        f"{kind}_{length}_{part}": array.astype(np.min_scalar_type(array.max(initial=0)))
        for kind, levels in named
        for length, level in enumerate(levels, start=1)
        for part, array in vars(level).items()
        if (kind, part) != ("distinct", "keys")
    }
    save_file(arrays, folder / COUNTS)


def load_counts(folder: Path, order: int) -> NgramCounts:
    arrays = {name: array.astype(np.int64) for name, array in load_file(folder / COUNTS).items()}

    def level(kind: str, n: int) -> Level:
        return Level(
            arrays[f"seen_{n}_keys"], arrays[f"{kind}_{n}_counts"], arrays[f"{kind}_{n}_totals"]
        )

    seen = [level("seen", length) for length in range(1, order + 1)]
    return NgramCounts(load_words(folder), seen, [level("distinct", n) for n in range(1, order)])
