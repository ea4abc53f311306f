"""Ways to train an output layer without scoring every word (Goodfellow et al. 2016, 12.4.3).

Each scores a hidden vector against rows of a table, whose last column is a bias. Ids are in order
of frequency. One draw of noise words serves a whole batch.
"""

import math

import numpy as np

from explorer.operations import (
    Array,
    cross_entropy,
    library_of,
    like,
    log_sigmoid,
    log_softmax,
    look_up,
)
from explorer.shapes import Float, Int
from explorer.text import trees

Table = Float[Array, "row d_hidden+1"]
Hidden = Float[Array, "batch d_hidden"]
Words = Int[np.ndarray, " batch"]
ByWord = Float[np.ndarray, "batch vocab"]
Rng = np.random.Generator

OBJECTIVES = {
    "full": "Full softmax",
    "shortlist": "Short list",
    "balanced": "Balanced tree",
    "huffman": "Huffman tree",
    "sampled": "Importance sampling",
    "nce": "NCE",
    "negative": "Negative sampling",
}


def score_rows(
    table: Table, hidden: Hidden, rows: np.ndarray | None = None
) -> Float[Array, "batch row"]:
    """Against all rows, or some: one list for the whole batch, or a list for each example."""
    xp = library_of(hidden)
    vectors = table if rows is None else look_up(table, rows, sparse=True)
    extended = xp.concat([hidden, xp.ones_like(hidden[:, :1])], axis=-1)
    if vectors.ndim == 2:
        return extended @ vectors.T
    return xp.sum(vectors * extended[:, None], axis=-1)


class FullSoftmax:
    def __init__(self, rows: int) -> None:
        self.rows = rows

    def first_table(self, d_hidden: int) -> Table:
        return np.zeros((self.rows, d_hidden + 1), dtype=np.float32)

    def loss(self, table: Table, hidden: Hidden, targets: Words, rng: Rng) -> Array:
        return cross_entropy(score_rows(table, hidden), targets).mean()

    def log_probabilities(self, table: Table, hidden: Hidden, counted: ByWord) -> ByWord:
        """Of every word. `counted` is an n-gram model's probabilities, for the short list."""
        return log_softmax(score_rows(table, hidden))

    def touched(self, target: int, rng: Rng) -> list[int]:
        """The rows that one step on this target reads and moves."""
        return list(range(self.rows))


class ShortList(FullSoftmax):
    """The network predicts the common words, and "some rare word". An n-gram model says which."""

    def __init__(self, size: int) -> None:
        super().__init__(size + 1)
        self.size = size

    def loss(self, table: Table, hidden: Hidden, targets: Words, rng: Rng) -> Array:
        return cross_entropy(score_rows(table, hidden), targets.clip(max=self.size)).mean()

    def log_probabilities(self, table: Table, hidden: Hidden, counted: ByWord) -> ByWord:
        listed = log_softmax(score_rows(table, hidden))
        tail = counted[:, self.size :]
        within_tail = np.log(tail / tail.sum(axis=-1, keepdims=True))
        return np.concatenate([listed[:, :-1], listed[:, -1:] + within_tail], axis=-1)


class Hierarchical(FullSoftmax):
    """A word's probability is the product of the turns on its way down a tree."""

    def __init__(self, tree: trees.Tree) -> None:
        super().__init__(tree.words - 1)
        paths = [tree.path(word) for word in range(tree.words)]
        depth = max(map(len, paths))
        steps = np.array([path + [(0, -1)] * (depth - len(path)) for path in paths])
        self.nodes, turns = steps[..., 0], steps[..., 1]
        self.signs = (1.0 - 2 * turns) * (turns >= 0)  # 0 below the word.

    def loss(self, table: Table, hidden: Hidden, targets: Words, rng: Rng) -> Array:
        example, level = self.signs[targets].nonzero()
        nodes = self.nodes[targets[example], level]
        signs = like(hidden, self.signs[targets[example], level])
        scores = score_rows(table, hidden[example], nodes[:, None])[:, 0]
        return -log_sigmoid(signs * scores).sum() / len(targets)

    def log_probabilities(self, table: Table, hidden: Hidden, counted: ByWord) -> ByWord:
        """For all the words at once, every node is needed: the tree saves nothing."""
        scores = score_rows(table, hidden)
        total = np.zeros((len(hidden), len(self.nodes)))
        for nodes, signs in zip(self.nodes.T, self.signs.T, strict=True):
            total += log_sigmoid(signs * scores[:, nodes]) * abs(signs)
        return total

    def touched(self, target: int, rng: Rng) -> list[int]:
        return self.nodes[target][self.signs[target] != 0].tolist()


class Sampled(FullSoftmax):
    """Importance sampling: a softmax over the target and k words drawn from q, corrected for q."""

    def __init__(self, counts: np.ndarray, k: int) -> None:
        super().__init__(len(counts))
        weights = counts.clip(min=1) ** 0.75
        q = weights / weights.sum()
        self.k = k
        self.edges = q.cumsum()
        self.log_expected = np.log(k * q)

    def first_table(self, d_hidden: int) -> Table:
        """NCE cannot normalise, so it must start near a sum of 1."""
        table = super().first_table(d_hidden)
        table[:, -1] = self.log_expected - math.log(self.k)
        return table

    def draw(self, rng: Rng) -> Int[np.ndarray, " k"]:
        return np.searchsorted(self.edges[:-1], rng.random(self.k))

    def corrected(self, table: Table, hidden: Hidden, rows: np.ndarray) -> Array:
        return score_rows(table, hidden, rows) - like(hidden, self.log_expected[rows])

    def loss(self, table: Table, hidden: Hidden, targets: Words, rng: Rng) -> Array:
        real = self.corrected(table, hidden, targets[:, None])
        noise = self.corrected(table, hidden, self.draw(rng))
        scores = library_of(hidden).concat([real, noise], axis=-1)
        return cross_entropy(scores, np.zeros_like(targets)).mean()

    def touched(self, target: int, rng: Rng) -> list[int]:
        return [target, *self.draw(rng).tolist()]


class NoiseContrastive(Sampled):
    """NCE: tell the real word from the noise, with P(real) = σ(score − ln kq)."""

    def loss(self, table: Table, hidden: Hidden, targets: Words, rng: Rng) -> Array:
        real = self.corrected(table, hidden, targets[:, None])
        noise = self.corrected(table, hidden, self.draw(rng))
        return -(log_sigmoid(real).sum() + log_sigmoid(-noise).sum()) / len(targets)


class NegativeSampling(NoiseContrastive):
    """NCE without the correction. Its scores come to measure association, not probability."""

    def __init__(self, counts: np.ndarray, k: int) -> None:
        super().__init__(counts, k)
        self.log_expected = np.zeros(len(counts))


def output_layer(
    objective: str, counts: np.ndarray, *, k: int = 50, listed: int = 500
) -> FullSoftmax:
    if objective == "full":
        return FullSoftmax(len(counts))
    if objective == "shortlist":
        return ShortList(min(listed, len(counts) - 1))
    if objective == "balanced":
        return Hierarchical(trees.balanced(len(counts)))
    if objective == "huffman":
        return Hierarchical(trees.huffman(counts.tolist()))
    kinds = {"sampled": Sampled, "nce": NoiseContrastive, "negative": NegativeSampling}
    return kinds[objective](counts, k)
