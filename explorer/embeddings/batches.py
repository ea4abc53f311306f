"""Training word2vec with NumPy alone, as in a browser: the step of `step.py`, on batches.

Departures from taking one example at a time, all for speed:

- The examples of a batch all see the tables as they were before it.
- As in `kernel.py`, skip-gram's pairs are turned round, each context word predicting the centre,
  and one draw of noise serves a whole window. Here fastText's pairs are turned round too.
- A batch holds windows of one size, so they need no padding. They come from all over the text.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from explorer.embeddings import step
from explorer.embeddings.cost import LEAST_WIDTH, rows_an_example
from explorer.embeddings.scatter import subtract_at
from explorer.embeddings.settings import Settings
from explorer.embeddings.step import Batch, Table, Update
from explorer.shapes import Float, Int
from explorer.text.trees import Tree
from explorer.text.vocabulary import EncodedText

LARGEST_BATCH = 192  # Windows. More are no quicker.
# A common word's row takes the sum of many changes, none of which saw the others. Too many of them
# overshoot, so this limits the rate × the uses of the busiest row in a batch. A novel bears far
# more. A text that says one sentence over and over diverges at about three times these.
MOST_PULL = {"negative": 1.5, "hierarchical": 1.5, "softmax": 0.5}

# Work is counted in the numbers of a table that are moved.
WORK_OF_A_CALL = 30_000  # What a step costs, however small its batch.
WORK_OF_A_REPORT = 9_000_000  # Under a tenth of a second in a browser.
PRODUCTS_FOR_A_MOVE = 5  # Scoring a row is so many times quicker than moving it.

Spans = Int[np.ndarray, " span"]


def spans(starts: Spans, stops: Spans) -> Int[np.ndarray, " position"]:
    """The numbers from each start up to its stop, end to end.

    >>> spans(np.array([7, 2]), np.array([9, 5])).tolist()
    [7, 8, 2, 3, 4]
    """
    lengths = stops - starts
    return np.arange(lengths.sum()) + np.repeat(stops - lengths.cumsum(), lengths)


def windows(
    words: Int[np.ndarray, " position"],
    sentences: Int[np.ndarray, " position"],
    radii: Int[np.ndarray, " position"],
) -> Iterator[tuple[Int[np.ndarray, " window"], Int[np.ndarray, "window word"]]]:
    """Centre words with their contexts, a size at a time. `sentences` numbers them in order."""
    centres = np.arange(len(words))
    starts = np.maximum(centres - radii, np.searchsorted(sentences, sentences, "left"))
    stops = np.minimum(centres + radii + 1, np.searchsorted(sentences, sentences, "right"))
    sizes = stops - starts - 1
    for size in np.unique(sizes[sizes > 0]):
        chosen = np.flatnonzero(sizes == size)
        around = starts[chosen, None] + np.arange(size)
        around += around >= chosen[:, None]  # Step over the centre.
        yield words[chosen], words[around]


@dataclass(frozen=True)
class BatchTrainer:
    inputs: Table
    outputs: Table
    text: EncodedText
    settings: Settings
    keep: Float[np.ndarray, " word"]  # Each word's chance to survive the thinning.
    noise: Int[np.ndarray, " slot"]
    parts: Int[np.ndarray, " part"]  # Each word's input rows: its own, and its n-grams'.
    part_starts: Int[np.ndarray, " word+1"]
    tree: Tree | None
    rng: np.random.Generator

    def train(
        self, starts: Spans, stops: Spans, first_rate: float, last_rate: float
    ) -> Iterator[tuple[float, float]]:
        """Train on these sentences. Yields the share of them that is done, and the recent loss."""
        batches: list[Batch] = []
        work = 0.0
        for alike in self.examples(starts, stops):
            pieces = self.split(alike)
            batches += pieces
            work += len(pieces) * WORK_OF_A_CALL + len(alike.target) * self.work(alike)
        if not batches:
            return
        batches = [batches[n] for n in self.rng.permutation(len(batches))]
        rates = np.linspace(first_rate, last_rate, len(batches), endpoint=False).tolist()
        reports = min(math.ceil(work / WORK_OF_A_REPORT), len(batches))
        for stretch in np.array_split(np.arange(len(batches)), reports):
            loss = sum(self.learn(batches[n], rates[n]) for n in stretch)
            examples = sum(batches[n].inputs[..., 0].size for n in stretch)
            yield (int(stretch[-1]) + 1) / len(batches), loss / examples

    def examples(self, starts: Spans, stops: Spans) -> Iterator[Batch]:
        """All that the sentences make, a size of window at a time."""
        words = self.text.ids[spans(starts, stops)]
        sentences = np.repeat(np.arange(len(starts)), stops - starts)
        kept = self.rng.random(len(words)) < self.keep[words]
        radii = self.rng.integers(1, self.settings.window + 1, size=kept.sum())
        for centres, contexts in windows(words[kept], sentences[kept], radii):
            if self.settings.architecture == "cbow":  # One example of many words.
                yield Batch(contexts[:, None, :], centres[:, None])
            else:  # Many examples of one word.
                yield Batch(contexts[:, :, None], centres[:, None])

    def split(self, alike: Batch) -> list[Batch]:
        """Into batches that are safe to add up, and soon done."""
        safe = MOST_PULL[self.settings.objective] / self.pull(alike)
        quick = WORK_OF_A_REPORT / 4 / self.work(alike)
        size = max(int(min(safe, quick, LARGEST_BATCH)), 1)
        order = self.rng.permutation(len(alike.target))
        inputs, target = alike.inputs[order], alike.target[order]
        firsts = range(0, len(order), size)
        return [Batch(inputs[at : at + size], target[at : at + size]) for at in firsts]

    def work(self, batch: Batch) -> float:
        """Of one window."""
        _, examples, words = batch.inputs.shape
        scored = rows_an_example(self.text, self.settings)
        moved = examples * words * len(self.parts) / len(self.text.words)
        if self.settings.objective != "softmax":  # Its rows move once for the whole batch.
            moved += scored
        rows = moved + examples * scored / PRODUCTS_FOR_A_MOVE
        return rows * max(self.settings.dim, LEAST_WIDTH)

    def pull(self, batch: Batch) -> float:
        """The rate × how often one window uses the busiest row, on average."""
        _, examples, words = batch.inputs.shape
        counts = self.text.counts * self.keep
        commonest = counts.max() / counts.sum()
        as_noise = np.searchsorted(self.noise, 1) / len(self.noise)  # Word 0 has the first slots.
        as_output = {
            "negative": commonest + self.settings.negatives * as_noise,
            "hierarchical": 1,  # The root is on every path.
            "softmax": commonest,
        }[self.settings.objective]
        return self.settings.rate * examples * max(as_output, words * commonest)

    def learn(self, batch: Batch, rate: float) -> float:
        """Returns the summed loss."""
        if self.settings.architecture != "fasttext":
            return self.take_step(self.inputs, batch, rate).loss
        # Each word's rows are averaged once for the whole batch, and all move as their mean does.
        words, places = np.unique(batch.inputs, return_inverse=True)
        starts, stops = self.part_starts[words], self.part_starts[words + 1]
        rows, lengths = self.parts[spans(starts, stops)], stops - starts
        sums = np.add.reduceat(self.inputs[rows], lengths.cumsum() - lengths)
        before = (sums / lengths[:, None]).astype(sums.dtype)
        means = before.copy()
        update = self.take_step(means, Batch(places, batch.target), rate)
        subtract_at(self.inputs, rows, np.repeat(before - means, lengths, axis=0))
        return update.loss

    def take_step(self, inputs: Table, batch: Batch, rate: float) -> Update:
        count, examples, words = batch.inputs.shape
        if self.settings.objective == "softmax":  # All its examples share their rows.
            as_one = Batch(batch.inputs.reshape(-1, words), batch.target.repeat(examples))
            return step.softmax_step(inputs, self.outputs, as_one, rate)
        if self.tree:
            return step.hierarchical_step(inputs, self.outputs, batch, self.tree, rate)
        slots = self.rng.integers(len(self.noise), size=(count, 1, self.settings.negatives))
        return step.negative_sampling_step(inputs, self.outputs, batch, self.noise[slots], rate)
