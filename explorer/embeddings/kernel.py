"""The word2vec loop that trains wherever numba can compile it. Read `step.py` first.

Departures from the textbook, all for speed:

- One draw of noise words serves a whole window (Ji et al. 2016). They are read in turn from a
  shuffled table, so their rows can be fetched from memory before they are needed.
- Skip-gram's pairs are turned round, each context word predicting the centre, as in the original
  C program. The text yields the same pairs, and the window then shares all its output rows.
- fastText's pairs are not turned round: a word's many rows are averaged once for its whole window,
  and moved once.
- A noise word that is drawn twice has already moved when it pulls for the second time.
"""

from typing import Any, NamedTuple

import numpy as np
from numba import njit

from explorer.compiling import make_cache_optional
from explorer.embeddings.simd import WIDTH, add_product, load, prefetch, same, store, total

make_cache_optional()

# Code that makes no arrays can do without counting references to them (_nrt), which is slow.
OPTIONS: dict[str, Any] = {"fastmath": True, "error_model": "numpy", "_nrt": False}
compiled = njit(nogil=True, cache=True, **OPTIONS)
inlined = njit(inline="always", **OPTIONS)

CBOW, SKIPGRAM, FASTTEXT = range(3)
NEGATIVE, HIERARCHICAL, SOFTMAX = range(3)
HIDDEN, CHANGE = range(2)  # The rows of `work`: the mean of the inputs, and how they are to move.
SMALLEST = 1e-200
# As in the C program, the sigmoid is looked up. This table is finer, and does not end at ±6.
EDGE, FINENESS = 16, 256
SIGMOID = (1 / (1 + np.exp(-np.arange(-EDGE, EDGE + 1, 1 / FINENESS)))).astype(np.float32)


class KernelTables(NamedTuple):
    """Word w's entries in `parts` are parts[part_starts[w] : part_starts[w + 1]], and so on.

    `inputs` and `outputs` are filled up with columns of zeros, to a multiple of eight.
    """

    inputs: np.ndarray
    outputs: np.ndarray
    keep: np.ndarray
    noise: np.ndarray
    parts: np.ndarray  # A word's input rows: its own, and its n-grams'.
    part_starts: np.ndarray
    nodes: np.ndarray  # Its path down the Huffman tree.
    turns: np.ndarray
    path_starts: np.ndarray


@inlined
def fetch(table: np.ndarray, row: int) -> None:
    for d in range(0, table.shape[1], 2 * WIDTH):
        prefetch(table, row, d)


@inlined
def draw(state: np.ndarray) -> int:
    """The next 31 random bits, from Knuth's 64-bit linear congruential generator."""
    state[0] = state[0] * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
    return np.int64(state[0] >> np.uint64(33))  # type: ignore[return-value]


@inlined
def average(inputs: np.ndarray, words: np.ndarray, first: int, stop: int, work: np.ndarray) -> None:
    share = same(1 / (stop - first))
    for d in range(0, work.shape[1], WIDTH):
        mean = same(0)
        for w in range(np.uintp(first), np.uintp(stop)):
            mean = add_product(mean, share, load(inputs, words[w], d))
        store(work, HIDDEN, d, mean)
        store(work, CHANGE, d, same(0))


@inlined
def spread(inputs: np.ndarray, words: np.ndarray, first: int, stop: int, work: np.ndarray) -> None:
    for w in range(first, stop):
        row = words[w]
        for d in range(0, work.shape[1], WIDTH):
            store(inputs, row, d, add_product(load(inputs, row, d), same(1), load(work, CHANGE, d)))


@inlined
def sigmoid(score: Any) -> float:  # noqa: ANN401  # A float32.
    place = (min(max(score, np.float32(-EDGE)), np.float32(EDGE)) + np.float32(EDGE)) * np.float32(
        FINENESS
    )
    below = min(np.uint32(place), np.uint32(len(SIGMOID) - 2))  # Whatever a NaN may become.
    return SIGMOID[below] + (place - np.float32(below)) * (SIGMOID[below + 1] - SIGMOID[below])


@inlined
def predict(
    outputs: np.ndarray,
    rows: np.ndarray,
    labels: np.ndarray,
    count: int,
    softmax: bool,
    rate: float,
    work: np.ndarray,
    steps: np.ndarray,
) -> float:
    """Score the hidden vector against `count` rows, move them, and add up their pull on it.

    Returns the probability of the labels.
    """
    for r in range(0, count, 3):  # Three sums at once, as each must wait for its last addition.
        s, t = min(r + 1, count - 1), min(r + 2, count - 1)
        a, b, c, sum_a, sum_b, sum_c = rows[r], rows[s], rows[t], same(0), same(0), same(0)
        for d in range(0, work.shape[1], WIDTH):
            hidden = load(work, HIDDEN, d)
            sum_a = add_product(sum_a, load(outputs, a, d), hidden)
            sum_b = add_product(sum_b, load(outputs, b, d), hidden)
            sum_c = add_product(sum_c, load(outputs, c, d), hidden)
        steps[r], steps[s], steps[t] = total(sum_a), total(sum_b), total(sum_c)

    likelihood = 1.0
    if softmax:
        largest, whole = steps[0], np.float32(0)
        for r in range(count):
            largest = max(largest, steps[r])
        for r in range(count):
            steps[r] = np.exp(steps[r] - largest)
            whole += steps[r]
        for r in range(count):
            likelihood *= steps[r] / whole if labels[r] else 1
            steps[r] = rate * (labels[r] - steps[r] / whole)
    else:
        for r in range(count):
            error = labels[r] - sigmoid(steps[r])
            likelihood *= 1 - abs(error)
            steps[r] = rate * error

    for r in range(0, count, 2):  # Two rows share each reading of the hidden vector.
        row, step = rows[r], same(steps[r])
        other, its_step = (rows[r + 1], same(steps[r + 1])) if r + 1 < count else (row, same(0))
        for d in range(0, work.shape[1], WIDTH):
            hidden, output = load(work, HIDDEN, d), load(outputs, row, d)
            store(outputs, row, d, add_product(output, step, hidden))
            change, output = (
                add_product(load(work, CHANGE, d), step, output),
                load(outputs, other, d),
            )
            store(outputs, other, d, add_product(output, its_step, hidden))
            store(work, CHANGE, d, add_product(change, its_step, output))
    return likelihood


def train_sentences(
    tables: KernelTables,
    ids: np.ndarray,
    starts: np.ndarray,
    stops: np.ndarray,
    architecture: int,
    objective: int,
    window: int,
    negatives: int,
    first_rate: float,
    last_rate: float,
    seed: int,
) -> tuple[float, int]:
    """Train on ids[start:stop] for each start and stop. Returns the summed loss and its count."""
    dim, depth = tables.inputs.shape[1], np.diff(tables.path_starts).max()
    most = len(tables.outputs) if objective == SOFTMAX else 1 + max(negatives, depth)
    scratch = (
        np.full(1, seed, np.uint64),
        np.empty((2, dim), np.float32),
        np.arange(most).astype(np.uint32),
        np.zeros(most, np.float32),
        np.empty(most, np.float32),
        np.empty(2 * window + 1, np.uint32),
        np.empty((stops - starts).max(), np.uint32),
    )
    settings = (
        architecture,
        objective,
        int(window),
        int(negatives),
        float(first_rate),
        float(last_rate),
    )
    return _train(tables, ids, starts, stops, settings, scratch)


@inlined
def _thin_out(
    ids: np.ndarray, start: int, stop: int, keep: np.ndarray, state: np.ndarray, kept: np.ndarray
) -> int:
    """Write a sentence's words, of which common ones are often left out. Returns how many."""
    length = 0
    for at in range(start, stop):
        kept[length] = ids[at]
        length += draw(state) < keep[ids[at]] * 2.0**31
    return length


@inlined
def _gather_window(
    sentence: np.ndarray, length: int, centre: int, radius: int, around: np.ndarray
) -> int:
    """Write the words within `radius` of the centre, without the centre. Returns how many."""
    size = 0
    for position in range(max(centre - radius, 0), min(centre + radius + 1, length)):
        around[size] = sentence[position]
        size += position != centre
    return size


@inlined
def _follow_path(
    nodes: np.ndarray,
    turns: np.ndarray,
    path_starts: np.ndarray,
    target: int,
    rows: np.ndarray,
    labels: np.ndarray,
) -> int:
    """Write the tree's nodes on the way to a word, and the turn at each. Returns how many."""
    start = path_starts[target]
    count = path_starts[target + 1] - start
    for r in range(count):
        rows[r] = nodes[start + r]
        labels[r] = 1 - turns[start + r]
    return count


@compiled
def _train(
    tables: KernelTables,
    ids: np.ndarray,
    starts: np.ndarray,
    stops: np.ndarray,
    settings: tuple[Any, ...],
    scratch: tuple[np.ndarray, ...],
) -> tuple[float, int]:
    inputs, outputs, keep, noise, parts, part_starts, nodes, turns, path_starts = tables
    architecture, objective, window, negatives, first_rate, last_rate = settings
    state, work, rows, labels, steps, around, sentence = scratch
    loss, likelihood, examples, slot = 0.0, 1.0, 0, 0

    for s in range(len(starts)):
        rate = np.float32(first_rate + (last_rate - first_rate) * s / len(starts))
        slot = draw(state) % len(noise)
        length = _thin_out(ids, starts[s], stops[s], keep, state, sentence)

        for centre in range(length if length > 1 else 0):
            coming = sentence[min(centre + 1, length - 1)]
            fetch(outputs, coming)
            fetch(inputs, sentence[min(centre + window + 1, length - 1)])
            word, radius = sentence[centre], 1 + draw(state) % window
            size = _gather_window(sentence, length, centre, radius, around)
            if architecture == FASTTEXT:
                for part in range(part_starts[coming], part_starts[coming + 1]):
                    fetch(inputs, parts[part])
                average(inputs, parts, part_starts[word], part_starts[word + 1], work)

            group = size if architecture == CBOW else 1  # All that tells CBOW from skip-gram.
            for first in range(0, size, group):
                if architecture == FASTTEXT or first == 0:
                    target = around[first] if architecture == FASTTEXT else word
                    if objective == NEGATIVE:
                        rows[0], labels[0], count = target, 1, 1
                        for _ in range(negatives):
                            rows[count], slot = noise[slot], (slot + 1) & (len(noise) - 1)
                            count += rows[count] != target
                            fetch(outputs, noise[(slot + negatives) & (len(noise) - 1)])
                    elif objective == HIERARCHICAL:
                        count = _follow_path(nodes, turns, path_starts, target, rows, labels)
                    else:
                        count = len(outputs)
                        for r in range(count):
                            labels[r] = r == target

                if architecture != FASTTEXT:
                    average(inputs, around, first, first + group, work)
                right = predict(
                    outputs, rows, labels, count, objective == SOFTMAX, rate, work, steps
                )
                if architecture != FASTTEXT:
                    spread(inputs, around, first, first + group, work)
                likelihood, examples = likelihood * max(right, 1e-100), examples + 1
                if likelihood < SMALLEST:  # One logarithm serves many examples.
                    loss, likelihood = loss - np.log(likelihood), 1.0
            if architecture == FASTTEXT:
                spread(inputs, parts, part_starts[word], part_starts[word + 1], work)
    return loss - np.log(likelihood), examples
