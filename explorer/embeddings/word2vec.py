"""Training word2vec on a text: what to keep, what to draw as noise, and the passes over it."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import chain
from typing import TYPE_CHECKING, Any

import numpy as np
from jaxtyping import Float, Int

from explorer.embeddings.settings import OBJECTIVES, TRAINABLE, Settings, choose_settings
from explorer.embeddings.subword_vectors import SubwordVectors, input_rows
from explorer.embeddings.vectors import Vectors
from explorer.errors import InputError
from explorer.text.corpus import Corpus
from explorer.text.subwords import shared_ngrams
from explorer.text.trees import huffman
from explorer.text.vocabulary import EncodedText, encode

if TYPE_CHECKING:
    from explorer.embeddings.kernel import Tables

LONGEST_SENTENCE = 10_000  # As in gensim, a longer one is cut, so that progress can be reported.
WORDS_PER_REPORT = 200_000


def train_word2vec(
    corpus: Corpus | Iterable[Sequence[str]],
    architecture: str = "cbow",
    objective: str = "negative",
    dim: int = 100,
    window: int = 5,
    negatives: int = 5,
    min_count: int | None = None,
    subsample: float | None = None,
    epochs: int | None = None,
    seed: int = 0,
    threads: int = 1,
    *,
    rate: float | None = None,
) -> Vectors:
    """Train "cbow", "skipgram" or "fasttext". A setting left at None follows the corpus's size.

    In place of a corpus, give a list of tokens for each sentence. Those are used as they are.
    With one thread, the same seed gives the same vectors.
    """
    sentences = corpus.sentences if isinstance(corpus, Corpus) else _token_lists(corpus)
    size = corpus.size if isinstance(corpus, Corpus) else sum(map(len, sentences))
    settings = choose_settings(
        size, architecture, objective=objective, dim=dim, window=window,
        negatives=negatives, min_count=min_count, subsample=subsample, epochs=epochs,
        rate=rate, seed=seed,
    )  # fmt: skip
    model = Word2Vec(encode(sentences, settings.min_count), settings)
    deque(model.train(threads), maxlen=0)
    return model.vectors()


def _token_lists(given: object) -> list[list[str]]:
    refusal = InputError(
        "Give train_word2vec the corpus that read_corpus returns, or a list of tokens for each "
        'sentence, such as [["the", "cat"], ["a", "dog"]].'
    )

    def listed(items: object) -> list[Any]:
        if isinstance(items, str | bytes) or not isinstance(items, Iterable):
            raise refusal
        return list(items)

    sentences = [listed(sentence) for sentence in listed(given)]
    if not any(sentences) or not all(isinstance(token, str) for token in chain(*sentences)):
        raise refusal
    return sentences


def keep_probabilities(counts: Int[np.ndarray, " word"], t: float) -> Float[np.ndarray, " word"]:
    """min(1, √(t/f) + t/f) for a word of relative frequency f. "the" teaches little each time."""
    if t == 0:
        return np.ones(len(counts))
    ratio = t / (counts / counts.sum())
    return np.minimum(1, np.sqrt(ratio) + ratio)


def noise_table(counts: Int[np.ndarray, " word"], power: float = 0.75) -> Int[np.ndarray, " slot"]:
    """Word ids, each in a number of slots proportional to count^power. Draw a slot, get a word."""
    edges = np.cumsum(counts**power)
    slots = 2 ** max(18, (32 * len(counts)).bit_length())
    return np.searchsorted(edges, (np.arange(slots) + 0.5) / slots * edges[-1]).astype(np.uint32)


def check_trainable(text: EncodedText) -> None:
    if len(text.words) < 2 or np.diff(text.bounds).max() < 2:
        raise InputError(
            "The text is too short to train on: it needs different words that share a sentence "
            "and are not too rare to keep. Give a longer text."
        )


@dataclass(frozen=True)
class Progress:
    done: float  # The share of all training.
    loss: float  # The mean for one example since the last report.


class Word2Vec:
    """Two tables with a row for each word. The inputs are what is called the word vectors."""

    def __init__(self, text: EncodedText, settings: Settings) -> None:
        check_trainable(text)
        self.text, self.settings = text, settings
        self._rng = np.random.default_rng(settings.seed)
        self.pieces = shared_ngrams(text.words) if settings.architecture == "fasttext" else []
        shape = (len(text.words) + len(self.pieces), settings.dim)
        self._padded = _zeros(shape[0], settings.dim), _zeros(len(text.words), settings.dim)
        self.inputs, self.outputs = (table[:, : settings.dim] for table in self._padded)
        self.inputs[:] = (self._rng.random(shape, dtype=np.float32) - 0.5) / settings.dim

    def vectors(self) -> Vectors:
        inputs = self.inputs.copy()
        if not np.isfinite(inputs).all():
            raise InputError("Training diverged. Lower the rate.")
        if self.settings.architecture == "fasttext":
            return SubwordVectors.of(self.text.words, self.text.counts, self.pieces, inputs)
        return Vectors(self.text.words, inputs, self.text.counts)

    def tables(self) -> "Tables":
        from explorer.embeddings.kernel import Tables

        text, settings = self.text, self.settings
        tree = huffman(text.counts.tolist()) if settings.objective == "hierarchical" else None
        paths = [tree.path(word) for word in range(tree.words)] if tree else [[]]
        steps = np.array([step for path in paths for step in path], np.uint32).reshape(-1, 2)
        noise = noise_table(text.counts, 0.5 if settings.architecture == "fasttext" else 0.75)
        return Tables(
            *self._padded,
            keep_probabilities(text.counts, settings.subsample),
            self._rng.permutation(noise),
            *input_rows(text.words, self.pieces),
            steps[:, 0].copy(),
            steps[:, 1].astype(np.float32),
            np.cumsum([0, *map(len, paths)]),
        )

    def train(self, threads: int = 1, *, reports: int = 2) -> Iterator[Progress]:
        """Threads write to the tables without locks: they seldom meet, but runs then differ.

        Each epoch gives at least so many `reports`, if it has as many sentences.
        """
        from explorer.embeddings.kernel import train_sentences  # numba is slow to import.

        if not isinstance(threads, int) or threads < 1:
            raise InputError(f"Give threads as a whole number from 1 up, not {threads!r}.")
        text, settings = self.text, self.settings
        tables = self.tables()
        kinds = (
            list(TRAINABLE).index(settings.architecture),
            list(OBJECTIVES).index(settings.objective),
        )
        bounds = np.unique(text.bounds)
        long = np.flatnonzero(np.diff(bounds) > LONGEST_SENTENCE)
        cuts = [np.arange(bounds[s], bounds[s + 1], LONGEST_SENTENCE) for s in long]
        bounds = np.unique(np.concatenate([bounds, *cuts]))
        parts = min(max(len(text.ids) // WORDS_PER_REPORT, 2 * threads, reports), len(bounds) - 1)
        total = settings.epochs * parts

        def run(number: int, sentences: np.ndarray, seed: int) -> tuple[float, int]:
            return train_sentences(
                tables, text.ids, bounds[sentences], bounds[sentences + 1],
                *kinds, settings.window, settings.negatives,
                settings.rate * (1 - number / total), settings.rate * (1 - (number + 1) / total),
                seed,
            )  # fmt: skip

        with ThreadPoolExecutor(threads) as pool:
            for epoch in range(settings.epochs):
                numbers = range(epoch * parts, (epoch + 1) * parts)
                batches = np.array_split(self._rng.permutation(len(bounds) - 1), parts)
                seeds = self._rng.integers(2**62, size=parts).tolist()
                results = pool.map(run, numbers, batches, seeds)
                for number, (loss, examples) in zip(numbers, results, strict=True):
                    if examples:
                        yield Progress((number + 1) / total, loss / examples)


def _zeros(rows: int, dim: int) -> Float[np.ndarray, "row column"]:
    """As the kernel reads a table: in eights, each of which lies within one cache line."""
    columns = -(-dim // 8) * 8
    memory = np.zeros(rows * columns + 16, dtype=np.float32)
    first = -memory.ctypes.data % 64 // 4
    return memory[first : first + rows * columns].reshape(rows, columns)
