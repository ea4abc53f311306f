"""The word2vec loop that really trains, compiled by numba. Read `step.py` first.

Two departures from the textbook, both for speed. One draw of noise words serves a whole window
(Ji et al. 2016). And skip-gram's pairs are turned round, each context word predicting the centre,
as in the original C program: the text yields the same pairs either way, and the window then
shares all its output rows.

The C program and gensim look the sigmoid up in a table that ends at ±6. Here it is computed.
"""

import numpy as np
from numba import njit

compiled = njit(nogil=True, cache=True, fastmath=True, error_model="numpy")
inlined = njit(inline="always", fastmath=True, error_model="numpy")


@compiled
def draw(state: np.ndarray) -> int:
    """The next 31 random bits, from Knuth's 64-bit linear congruential generator."""
    state[0] = state[0] * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
    return np.int64(state[0] >> np.uint64(33))  # type: ignore[return-value]


@inlined
def update(
    inputs: np.ndarray, outputs: np.ndarray, words: np.ndarray, rows: np.ndarray,
    rate: float, hidden: np.ndarray, change: np.ndarray, steps: np.ndarray,
) -> float:  # fmt: skip
    """One step, in which the mean of `words` predicts `rows[0]` against the other rows.

    Returns the probability of getting all of them right. The last three arrays are scratch space.
    """
    dim = inputs.shape[1]
    share = np.float32(1 / len(words))
    for d in range(dim):
        hidden[d] = 0
        change[d] = 0
    for word in words:
        for d in range(dim):
            hidden[d] += share * inputs[word, d]

    likelihood = 1.0
    for r in range(len(rows)):
        row, score = rows[r], np.float32(0)
        for d in range(dim):
            score += outputs[row, d] * hidden[d]
        probability = 1 / (1 + np.exp(-max(np.float64(score), np.float64(-30))))
        likelihood *= probability if r == 0 else 1 - probability
        steps[r] = rate * ((r == 0) - probability)

    for r in range(len(rows)):
        row, step = rows[r], steps[r]
        for d in range(dim):
            change[d] += step * outputs[row, d]
    for r in range(len(rows)):
        row, step = rows[r], steps[r]
        for d in range(dim):
            outputs[row, d] += step * hidden[d]
    for word in words:
        for d in range(dim):
            inputs[word, d] += change[d]
    return likelihood


@compiled
def train_sentences(
    inputs: np.ndarray, outputs: np.ndarray,
    ids: np.ndarray, starts: np.ndarray, stops: np.ndarray,
    keep: np.ndarray, noise_table: np.ndarray,
    cbow: bool, window: int, negatives: int, first_rate: float, last_rate: float, seed: int,
) -> tuple[float, int]:  # fmt: skip
    """Train on ids[start:stop] for each start and stop. Returns the summed loss and its count."""
    state = np.full(1, seed, np.uint64)
    hidden = np.empty(inputs.shape[1], np.float32)
    change = np.empty(inputs.shape[1], np.float32)
    steps = np.empty(1 + negatives, np.float32)
    rows = np.empty(1 + negatives, np.uint32)
    around = np.empty(2 * window, np.uint32)
    sentence = np.empty((stops - starts).max(), np.uint32)
    loss, examples = 0.0, 0

    for s in range(len(starts)):
        rate = first_rate + (last_rate - first_rate) * s / len(starts)
        length = 0
        for word in ids[starts[s] : stops[s]]:  # Common words are thinned out before windowing.
            if draw(state) < keep[word] * 2.0**31:
                sentence[length] = word
                length += 1

        for centre in range(length if length > 1 else 0):
            radius = 1 + draw(state) % window
            size = 0
            for position in range(max(centre - radius, 0), min(centre + radius + 1, length)):
                if position != centre:
                    around[size] = sentence[position]
                    size += 1
            rows[0], count = sentence[centre], 1
            for _ in range(negatives):
                rows[count] = noise_table[(draw(state) * len(noise_table)) >> 31]
                count += rows[count] != rows[0]

            group = size if cbow else 1  # The whole difference between the two architectures.
            for first in range(0, size, group):
                words = around[first : first + group]
                right = update(inputs, outputs, words, rows[:count], rate, hidden, change, steps)
                loss -= np.log(max(right, 1e-300))
                examples += 1
    return loss, examples
