"""Ways to train an output layer without scoring every word (Goodfellow et al. 2016, 12.4.3).

Ids are in order of frequency. One draw of noise words serves a whole batch.
"""

import math
from collections.abc import Callable

import numpy as np
import torch
from jaxtyping import Float, Int
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, logsigmoid

from explorer.text import trees

Hidden = Float[Tensor, "batch d_hidden"]
Words = Int[Tensor, " batch"]
LogProbabilities = Float[Tensor, "batch vocab"]

OBJECTIVES = {
    "full": "Full softmax",
    "shortlist": "Short list",
    "balanced": "Balanced tree",
    "huffman": "Huffman tree",
    "sampled": "Importance sampling",
    "nce": "NCE",
    "negative": "Negative sampling",
}


class FullSoftmax(nn.Module):
    def __init__(self, rows: int, d_hidden: int, *, sparse: bool = False) -> None:
        super().__init__()
        self.table = nn.Embedding.from_pretrained(
            torch.zeros(rows, d_hidden + 1), False, sparse=sparse
        )

    def scores(self, hidden: Hidden, rows: Tensor | None = None) -> Float[Tensor, "batch row"]:
        """Against all rows, or some (shared, or a list for each). The last column is a bias."""
        vectors = self.table.weight if rows is None else self.table(rows)
        extended = nn.functional.pad(hidden, (0, 1), value=1.0)
        return (
            extended @ vectors.T if vectors.ndim == 2 else (vectors * extended[:, None]).sum(dim=-1)
        )

    def loss(self, hidden: Hidden, targets: Words, generator: torch.Generator) -> Tensor:
        return cross_entropy(self.scores(hidden), targets)

    def log_probabilities(self, hidden: Hidden, counted: Callable[[], Tensor]) -> LogProbabilities:
        """Of every word. `counted` gives an n-gram model's probabilities, if they are needed."""
        return self.scores(hidden).log_softmax(dim=-1)

    def touched(self, target: int, generator: torch.Generator) -> list[int]:
        """The rows that one step on this target reads and moves."""
        return list(range(self.table.num_embeddings))


class ShortList(FullSoftmax):
    """The network predicts the common words, and "some rare word". An n-gram model says which."""

    def __init__(self, size: int, d_hidden: int) -> None:
        super().__init__(size + 1, d_hidden)
        self.size = size

    def loss(self, hidden: Hidden, targets: Words, generator: torch.Generator) -> Tensor:
        return cross_entropy(self.scores(hidden), targets.clamp(max=self.size))

    def log_probabilities(self, hidden: Hidden, counted: Callable[[], Tensor]) -> LogProbabilities:
        listed, tail = self.scores(hidden).log_softmax(dim=-1), counted()[:, self.size :]
        within = (tail / tail.sum(dim=-1, keepdim=True)).log()
        return torch.cat([listed[:, :-1], listed[:, -1:] + within], dim=-1)


class Hierarchical(FullSoftmax):
    """A word's probability is the product of the turns on its way down a tree."""

    def __init__(self, tree: trees.Tree, d_hidden: int) -> None:
        super().__init__(tree.words - 1, d_hidden, sparse=True)
        paths = [tree.path(word) for word in range(tree.words)]
        depth = max(map(len, paths))
        steps = np.array([path + [(0, -1)] * (depth - len(path)) for path in paths])
        self.nodes, turns = torch.from_numpy(steps).unbind(dim=-1)
        self.signs = (1.0 - 2 * turns) * (turns >= 0)  # 0 below the word.

    def loss(self, hidden: Hidden, targets: Words, generator: torch.Generator) -> Tensor:
        example, level = self.signs[targets].nonzero(as_tuple=True)
        nodes, signs = self.nodes[targets[example], level], self.signs[targets[example], level]
        scores = self.scores(hidden[example], nodes[:, None])[:, 0]
        return -logsigmoid(signs * scores).sum() / len(targets)

    def log_probabilities(self, hidden: Hidden, counted: Callable[[], Tensor]) -> LogProbabilities:
        """For all the words at once, every node is needed: the tree saves nothing."""
        scores = self.scores(hidden)
        levels = zip(self.nodes.T, self.signs.T, strict=True)
        return sum(
            (logsigmoid(signs * scores[:, nodes]) * signs.abs() for nodes, signs in levels),
            torch.zeros(1),
        )

    def touched(self, target: int, generator: torch.Generator) -> list[int]:
        return self.nodes[target][self.signs[target] != 0].tolist()


class Sampled(FullSoftmax):
    """Importance sampling: a softmax over the target and k words drawn from q, corrected for q."""

    def __init__(self, counts: np.ndarray, d_hidden: int, k: int) -> None:
        super().__init__(len(counts), d_hidden, sparse=True)
        weights = torch.from_numpy(counts.clip(min=1) ** 0.75)
        self.k, self.edges = k, (weights / weights.sum()).cumsum(dim=0)
        self.log_expected = (k * weights / weights.sum()).log().float()  # ln(k q)
        with torch.no_grad():  # NCE cannot normalise, so it must start near a sum of 1.
            self.table.weight[:, -1] = self.log_expected - math.log(k)

    def draw(self, generator: torch.Generator) -> Int[Tensor, " k"]:
        return torch.searchsorted(self.edges[:-1], torch.rand(self.k, generator=generator).double())

    def corrected(self, hidden: Hidden, targets: Words, noise: Tensor) -> tuple[Tensor, Tensor]:
        real = self.scores(hidden, targets[:, None]) - self.log_expected[targets, None]
        return real, self.scores(hidden, noise) - self.log_expected[noise]

    def loss(self, hidden: Hidden, targets: Words, generator: torch.Generator) -> Tensor:
        scores = torch.cat(self.corrected(hidden, targets, self.draw(generator)), dim=-1)
        return cross_entropy(scores, torch.zeros_like(targets))

    def touched(self, target: int, generator: torch.Generator) -> list[int]:
        return [target, *self.draw(generator).tolist()]


class NoiseContrastive(Sampled):
    """NCE: tell the real word from the noise, with P(real) = σ(score − ln kq)."""

    def loss(self, hidden: Hidden, targets: Words, generator: torch.Generator) -> Tensor:
        real, noise = self.corrected(hidden, targets, self.draw(generator))
        return -(logsigmoid(real).sum() + logsigmoid(-noise).sum()) / len(targets)


class NegativeSampling(NoiseContrastive):
    """NCE without the correction. Its scores come to measure association, not probability."""

    def __init__(self, counts: np.ndarray, d_hidden: int, k: int) -> None:
        super().__init__(counts, d_hidden, k)
        self.log_expected = torch.zeros(len(counts))
        with torch.no_grad():
            self.table.weight[:, -1] = -math.log(k)


def output_layer(
    objective: str, counts: np.ndarray, d_hidden: int, *, k: int = 50, listed: int = 500
) -> FullSoftmax:
    if objective == "full":
        return FullSoftmax(len(counts), d_hidden)
    if objective == "shortlist":
        return ShortList(min(listed, len(counts) - 1), d_hidden)
    if objective in ("balanced", "huffman"):
        tree = (
            trees.huffman(counts.tolist())
            if objective == "huffman"
            else trees.balanced(len(counts))
        )
        return Hierarchical(tree, d_hidden)
    kinds = {"sampled": Sampled, "nce": NoiseContrastive, "negative": NegativeSampling}
    return kinds[objective](counts, d_hidden, k)
