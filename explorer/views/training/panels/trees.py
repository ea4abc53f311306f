"""A tree over a few words as a diagram, with one word's path lit."""

from collections.abc import Sequence
from typing import Any

from explorer.figures.panels import Box, Diagram, Point, Wire
from explorer.text.trees import Tree

BRANCHES = ("↑", "↓")  # By turn: a node's first child is drawn above its second.


def name_turns(tree: Tree, word: int) -> list[str]:
    """Each node on the way to a word, with the branch that is taken there.

    >>> name_turns(Tree(children=[(1, 2), (0, 3)]), word=1)
    ['n1 ↓', 'n0 ↑']
    """
    return [f"n{node} {BRANCHES[turn]}" for node, turn in tree.path(word)]


def tree_diagram(
    tree: Tree, words: Sequence[str], word: int, notes: Sequence[str], **options: Any
) -> Diagram:
    """The root is on the left. Each node of the path, from the root, holds one of `notes`."""
    turn_at = dict(tree.path(word))
    lit_texts = {
        node: f"{name} {note}"
        for node, name, note in zip(turn_at, name_turns(tree, word), notes, strict=True)
    }
    depth = max(len(tree.path(each)) for each in range(tree.words))
    leaves: list[Box] = []
    nodes: list[Box] = []
    wires: list[Wire] = []

    def place(item: int, level: int) -> Point:
        """Lay out an item and all that is below it, and return where it stands."""
        if item < tree.words:
            spot = (depth + 0.3, len(leaves))
            leaves.append(Box(*spot, words[item], w=1.5, colour="key", lit=item == word))
            return spot
        node = item - tree.words
        upper, lower = [place(child, level + 1) for child in tree.children[node]]
        here = (level, (upper[1] + lower[1]) / 2)
        for turn, child in enumerate([upper, lower]):
            corner = (level, child[1])
            wires.append(Wire([here, corner, child], lit=turn_at.get(node) == turn, head=False))
        nodes.append(Box(*here, lit_texts.get(node, f"n{node}"), w=0.95, lit=node in turn_at))
        return here

    root = 2 * tree.words - 2
    place(root, level=0)
    return Diagram([*leaves, *nodes], wires, columns=depth + 1.6, rows=tree.words, **options)
