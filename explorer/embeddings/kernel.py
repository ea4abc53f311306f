"""The word2vec loop that really trains, compiled by numba. Read `step.py` first.

Departures from the textbook, all for speed:

- One draw of noise words serves a whole window (Ji et al. 2016). They are read in turn from a
  shuffled table, so their rows can be fetched from memory before they are needed.
- Skip-gram's pairs are turned round, each context word predicting the centre, as in the original
  C program. The text yields the same pairs, and the window then shares all its output rows.
- fastText's pairs are not turned round: a word's many rows are averaged once for its whole window,
  and moved once.
"""

from typing import Any, NamedTuple

import numpy as np
from llvmlite import ir
from numba import njit, types
from numba.extending import intrinsic

compiled = njit(nogil=True, cache=True, fastmath=True, error_model="numpy")
# Code that makes no arrays can do without counting references to them, which is slow.
bare = njit(nogil=True, cache=True, fastmath=True, error_model="numpy", _nrt=False)
inlined = njit(inline="always", fastmath=True, error_model="numpy", _nrt=False)

CBOW, SKIPGRAM, FASTTEXT = range(3)
NEGATIVE, HIERARCHICAL, SOFTMAX = range(3)
SMALLEST = 1e-200


class Tables(NamedTuple):
    """Word w's entries in `parts` are parts[part_starts[w] : part_starts[w + 1]], and so on."""

    inputs: np.ndarray
    outputs: np.ndarray
    keep: np.ndarray
    noise: np.ndarray
    parts: np.ndarray  # A word's input rows: its own, and its n-grams'.
    part_starts: np.ndarray
    nodes: np.ndarray  # Its path down the Huffman tree.
    turns: np.ndarray
    path_starts: np.ndarray


@intrinsic
def prefetch(_context: Any, _address: Any) -> Any:  # noqa: ANN401
    """Ask the processor to start loading an address. It changes no result."""

    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> None:  # noqa: ANN401
        pointer, flag = ir.IntType(8).as_pointer(), ir.IntType(32)
        kind = ir.FunctionType(ir.VoidType(), [pointer, flag, flag, flag])
        function = builder.module.declare_intrinsic("llvm.prefetch", [pointer], kind)
        builder.call(function, [builder.inttoptr(arguments[0], pointer), flag(1), flag(3), flag(1)])

    return types.void(types.uintp), generate


@inlined
def fetch(table: np.ndarray, row: int) -> None:
    for offset in range(0, table.strides[0] + 63, 64):
        prefetch(table.ctypes.data + np.uintp(row * table.strides[0] + offset))  # type: ignore[call-arg]


@inlined
def draw(state: np.ndarray) -> int:
    """The next 31 random bits, from Knuth's 64-bit linear congruential generator."""
    state[0] = state[0] * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
    return np.int64(state[0] >> np.uint64(33))  # type: ignore[return-value]


@inlined
def average(inputs: np.ndarray, words: np.ndarray, first: int, stop: int, hidden: np.ndarray, change: np.ndarray) -> None:
    share = np.float32(1 / (stop - first))
    row = words[first]
    for d in range(len(hidden)):
        hidden[d] = share * inputs[row, d]
        change[d] = 0
    for w in range(first + 1, stop):
        row = words[w]
        for d in range(len(hidden)):
            hidden[d] += share * inputs[row, d]


@inlined
def spread(inputs: np.ndarray, words: np.ndarray, first: int, stop: int, change: np.ndarray) -> None:
    for w in range(first, stop):
        row = words[w]
        for d in range(len(change)):
            inputs[row, d] += change[d]


@inlined
def predict(
    outputs: np.ndarray, rows: np.ndarray, labels: np.ndarray, count: int, softmax: bool,
    rate: float, hidden: np.ndarray, change: np.ndarray, steps: np.ndarray,
) -> float:  # fmt: skip
    """Score `hidden` against `count` rows, move them, and add their pull on it to `change`.

    Returns the probability of the labels.
    """
    for r in range(count):
        row, score = rows[r], np.float32(0)
        for d in range(len(hidden)):
            score += outputs[row, d] * hidden[d]
        steps[r] = score

    likelihood = 1.0
    if softmax:
        largest, total = steps.max(), np.float32(0)
        for r in range(count):
            steps[r] = np.exp(steps[r] - largest)
            total += steps[r]
        for r in range(count):
            likelihood *= steps[r] / total if labels[r] else 1
            steps[r] = rate * (labels[r] - steps[r] / total)
    else:
        for r in range(count):
            error = labels[r] - np.float32(1) / (np.float32(1) + np.exp(-max(steps[r], np.float32(-30))))
            likelihood *= 1 - abs(error)
            steps[r] = rate * error

    for r in range(count):
        row, step = rows[r], steps[r]
        for d in range(len(hidden)):
            change[d] += step * outputs[row, d]
            outputs[row, d] += step * hidden[d]
    return likelihood


@compiled
def train_sentences(
    tables: Tables, ids: np.ndarray, starts: np.ndarray, stops: np.ndarray, architecture: int,
    objective: int, window: int, negatives: int, first_rate: float, last_rate: float, seed: int,
) -> tuple[float, int]:  # fmt: skip
    """Train on ids[start:stop] for each start and stop. Returns the summed loss and its count."""
    dim, depth = tables.inputs.shape[1], np.diff(tables.path_starts).max()
    most = len(tables.outputs) if objective == SOFTMAX else 1 + max(negatives, depth)
    scratch = (
        np.full(1, seed, np.uint64),
        np.empty(dim, np.float32),
        np.empty(dim, np.float32),
        np.arange(most).astype(np.uint32),
        np.zeros(most, np.float32),
        np.empty(most, np.float32),
        np.empty(2 * window + 1, np.uint32),
        np.empty((stops - starts).max(), np.uint32),
    )
    settings = architecture, objective, window, negatives, first_rate, last_rate
    return _train(tables, ids, starts, stops, settings, scratch)


@bare
def _train(tables: Tables, ids: np.ndarray, starts: np.ndarray, stops: np.ndarray, settings: tuple[Any, ...], scratch: tuple[np.ndarray, ...]) -> tuple[float, int]:
    inputs, outputs, keep, noise, parts, part_starts, nodes, turns, path_starts = tables
    architecture, objective, window, negatives, first_rate, last_rate = settings
    state, hidden, change, rows, labels, steps, around, sentence = scratch
    loss, likelihood, examples, slot = 0.0, 1.0, 0, 0

    for s in range(len(starts)):
        rate = np.float32(first_rate + (last_rate - first_rate) * s / len(starts))
        slot, length = draw(state) % len(noise), 0
        for at in range(starts[s], stops[s]):  # Common words are thinned out before windowing.
            sentence[length] = ids[at]
            length += draw(state) < keep[ids[at]] * 2.0**31

        for centre in range(length if length > 1 else 0):
            fetch(outputs, sentence[min(centre + 1, length - 1)])
            fetch(inputs, sentence[min(centre + window + 1, length - 1)])
            word, radius, size = sentence[centre], 1 + draw(state) % window, 0
            for position in range(max(centre - radius, 0), min(centre + radius + 1, length)):
                around[size] = sentence[position]
                size += position != centre
            if architecture == FASTTEXT:
                average(inputs, parts, part_starts[word], part_starts[word + 1], hidden, change)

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
                        count = path_starts[target + 1] - path_starts[target]
                        for r in range(count):
                            rows[r], labels[r] = nodes[path_starts[target] + r], 1 - turns[path_starts[target] + r]
                    else:
                        count = len(outputs)
                        for r in range(count):
                            labels[r] = r == target

                if architecture != FASTTEXT:
                    average(inputs, around, first, first + group, hidden, change)
                right = predict(outputs, rows, labels, count, objective == SOFTMAX, rate, hidden, change, steps)
                if architecture != FASTTEXT:
                    spread(inputs, around, first, first + group, change)
                likelihood, examples = likelihood * max(right, 1e-100), examples + 1
                if likelihood < SMALLEST:  # One logarithm serves many examples.
                    loss, likelihood = loss - np.log(likelihood), 1.0
            if architecture == FASTTEXT:
                spread(inputs, parts, part_starts[word], part_starts[word + 1], change)
    return loss - np.log(likelihood), examples
