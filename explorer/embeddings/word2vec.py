"""Training word2vec on a text: what to keep, what to draw as noise, and the passes over it."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from importlib.util import find_spec
from itertools import chain
from typing import TYPE_CHECKING, Any

import numpy as np

from explorer.embeddings.batches import BatchTrainer
from explorer.embeddings.settings import OBJECTIVES, TRAINABLE, Settings, choose_settings
from explorer.embeddings.subword_vectors import SubwordVectors, input_rows
from explorer.embeddings.vectors import Vectors
from explorer.errors import InputError
from explorer.shapes import Float, Int
from explorer.text.corpus import Corpus
from explorer.text.subwords import shared_ngrams
from explorer.text.trees import Tree, huffman
from explorer.text.vocabulary import EncodedText, encode

if TYPE_CHECKING:
    from explorer.embeddings.kernel import KernelTables

LONGEST_SENTENCE = 10_000  # As in gensim, a longer one is cut, so that progress can be reported.
WORDS_PER_REPORT = 200_000
WORDS_SHUFFLED_TOGETHER = 40_000  # Their windows are laid out at once, and then dealt into batches.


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
        size,
        architecture,
        objective=objective,
        dim=dim,
        window=window,
        negatives=negatives,
        min_count=min_count,
        subsample=subsample,
        epochs=epochs,
        rate=rate,
        seed=seed,
    )
    model = Word2Vec(encode(sentences, settings.min_count), settings, every_ngram=True)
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
class TrainingProgress:
    done: float  # The share of all training.
    loss: float  # The mean for one example since the last report.


@dataclass(frozen=True)
class Stint:
    """Some sentences to train on, and the share of all training that is done before and after."""

    starts: Int[np.ndarray, " sentence"]
    stops: Int[np.ndarray, " sentence"]
    begins: float
    ends: float


class Word2Vec:
    """Two tables with a row for each word. The inputs are what is called the word vectors.

    fastText as published gives `every_ngram` a row. The rare ones are what sets a word apart from
    those that are spelt like it. But they take three quarters of the memory, so the bundled model
    and a shared server keep only the n-grams that several words share.
    """

    def __init__(self, text: EncodedText, settings: Settings, *, every_ngram: bool = False) -> None:
        check_trainable(text)
        self.text, self.settings = text, settings
        self._rng = np.random.default_rng(settings.seed)
        self.pieces = []
        if settings.architecture == "fasttext":
            self.pieces = shared_ngrams(text.words, 1) if every_ngram else shared_ngrams(text.words)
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

    def train(self, threads: int = 1, *, reports: int = 2) -> Iterator[TrainingProgress]:
        """Each epoch gives at least so many `reports`, if it has as many sentences."""
        if not isinstance(threads, int) or threads < 1:
            raise InputError(f"Give threads as a whole number from 1 up, not {threads!r}.")
        if find_spec("numba"):
            return self.train_compiled(threads, reports=reports)
        return self.train_in_batches(reports=reports)  # A browser has no compiler.

    def train_in_batches(self, *, reports: int = 2) -> Iterator[TrainingProgress]:
        """By the plain step. It reports often, so that a host can attend to its visitor."""
        text = self.text
        self.inputs, self.outputs = self.inputs.copy(), self.outputs.copy()  # With no padding.
        parts, part_starts = input_rows(text.words, self.pieces)
        noise = self._noise().astype(np.intp)
        trainer = BatchTrainer(
            self.inputs,
            self.outputs,
            text,
            self.settings,
            self._keep(),
            noise,
            parts.astype(np.intp),
            part_starts,
            self._tree(),
            self._rng,
        )
        for stints in self._epochs(max(len(text.ids) // WORDS_SHUFFLED_TOGETHER, reports)):
            for stint in stints:
                for done, loss in trainer.train(stint.starts, stint.stops, *self._rates(stint)):
                    yield TrainingProgress(
                        stint.ends - (1 - done) * (stint.ends - stint.begins), loss
                    )

    def train_compiled(self, threads: int = 1, *, reports: int = 2) -> Iterator[TrainingProgress]:
        """Threads write to the tables without locks: they seldom meet, but runs then differ."""
        from explorer.embeddings.kernel import train_sentences  # numba is slow to import.

        text, settings = self.text, self.settings
        tables = self._kernel_tables()
        kinds = (
            list(TRAINABLE).index(settings.architecture),
            list(OBJECTIVES).index(settings.objective),
        )

        def run(stint: Stint, seed: int) -> tuple[float, int]:
            return train_sentences(
                tables,
                text.ids,
                stint.starts,
                stint.stops,
                *kinds,
                settings.window,
                settings.negatives,
                *self._rates(stint),
                seed,
            )

        parts = max(len(text.ids) // WORDS_PER_REPORT, 2 * threads, reports)
        with ThreadPoolExecutor(threads) as pool:
            for stints in self._epochs(parts):
                seeds = self._rng.integers(2**62, size=len(stints)).tolist()
                results = pool.map(run, stints, seeds)
                for stint, (loss, examples) in zip(stints, results, strict=True):
                    if examples:
                        yield TrainingProgress(stint.ends, loss / examples)

    def _epochs(self, parts: int) -> Iterator[list[Stint]]:
        """For each epoch, the sentences shuffled and dealt into so many parts."""
        bounds = np.unique(self.text.bounds)
        long = np.flatnonzero(np.diff(bounds) > LONGEST_SENTENCE)
        cuts = [np.arange(bounds[s], bounds[s + 1], LONGEST_SENTENCE) for s in long]
        bounds = np.unique(np.concatenate([bounds, *cuts]))
        parts = min(parts, len(bounds) - 1)
        total = self.settings.epochs * parts
        for epoch in range(self.settings.epochs):
            dealt = np.array_split(self._rng.permutation(len(bounds) - 1), parts)
            yield [
                Stint(bounds[each], bounds[each + 1], number / total, (number + 1) / total)
                for number, each in enumerate(dealt, start=epoch * parts)
            ]

    def _rates(self, stint: Stint) -> tuple[float, float]:
        """At its beginning and its end. The rate falls evenly to nothing."""
        return self.settings.rate * (1 - stint.begins), self.settings.rate * (1 - stint.ends)

    def _keep(self) -> Float[np.ndarray, " word"]:
        return keep_probabilities(self.text.counts, self.settings.subsample)

    def _noise(self) -> Int[np.ndarray, " slot"]:
        power = 0.5 if self.settings.architecture == "fasttext" else 0.75
        return noise_table(self.text.counts, power)

    def _tree(self) -> Tree | None:
        is_needed = self.settings.objective == "hierarchical"
        return huffman(self.text.counts.tolist()) if is_needed else None

    def _kernel_tables(self) -> "KernelTables":
        from explorer.embeddings.kernel import KernelTables

        tree = self._tree()
        paths = [tree.path(word) for word in range(tree.words)] if tree else [[]]
        steps = np.array([step for path in paths for step in path], np.uint32).reshape(-1, 2)
        return KernelTables(
            *self._padded,
            self._keep(),
            self._rng.permutation(self._noise()),
            *input_rows(self.text.words, self.pieces),
            steps[:, 0].copy(),
            steps[:, 1].astype(np.float32),
            np.cumsum([0, *map(len, paths)]),
        )


def _zeros(rows: int, dim: int) -> Float[np.ndarray, "row column"]:
    """As the kernel reads a table: in eights, each of which lies within one cache line."""
    columns = -(-dim // 8) * 8
    memory = np.zeros(rows * columns + 16, dtype=np.float32)
    first = -memory.ctypes.data % 64 // 4
    return memory[first : first + rows * columns].reshape(rows, columns)
