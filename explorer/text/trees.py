"""Binary trees over a vocabulary, for hierarchical softmax (Morin and Bengio 2005)."""

import heapq
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from explorer.shapes import Int


@dataclass(frozen=True)
class Tree:
    """Words are 0 to V − 1. Inner node n is known as V + n, and the last one is the root."""

    children: list[tuple[int, int]]

    @property
    def words(self) -> int:
        return len(self.children) + 1

    @cached_property
    def _parents(self) -> dict[int, tuple[int, int]]:
        return {
            child: (node, turn)
            for node, pair in enumerate(self.children)
            for turn, child in enumerate(pair)
        }

    def path(self, word: int) -> list[tuple[int, int]]:
        """From the root down: each inner node, and the turn taken there (0 or 1)."""
        steps = []
        while word in self._parents:
            steps.append(self._parents[word])
            word = self.words + steps[-1][0]
        return steps[::-1]

    @cached_property
    def _padded_paths(self) -> Int[np.ndarray, "word depth 2"]:
        paths = [self.path(word) for word in range(self.words)]
        depth = max(map(len, paths))
        return np.array([path + [(0, -1)] * (depth - len(path)) for path in paths])

    def paths(self, words: np.ndarray | int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The nodes and turns of many paths, padded to the longest, and which of them are real.

        >>> nodes, _, is_real = huffman([5, 2, 1]).paths(np.array([0, 2]))
        >>> nodes.tolist(), is_real.tolist()
        ([[1, 0], [1, 0]], [[True, False], [True, True]])
        """
        steps = self._padded_paths[words]
        longest = (steps[..., 1] >= 0).sum(axis=-1).max()
        nodes, turns = steps[..., :longest, 0], steps[..., :longest, 1]
        return nodes, turns, turns >= 0


def huffman(counts: Sequence[int]) -> Tree:
    """Join the two rarest, again and again. Common words end up near the root.

    >>> tree = huffman([5, 2, 1, 1])
    >>> [len(tree.path(word)) for word in range(4)]
    [1, 2, 3, 3]
    """
    queue, children = [(int(count), word) for word, count in enumerate(counts)], []
    heapq.heapify(queue)
    while len(queue) > 1:
        (rare, right), (common, left) = heapq.heappop(queue), heapq.heappop(queue)
        children.append((left, right))
        heapq.heappush(queue, (rare + common, len(counts) + len(children) - 1))
    return Tree(children)


def balanced(words: int) -> Tree:
    """Every word at nearly the same depth, whatever its frequency."""
    return huffman([1] * words)
