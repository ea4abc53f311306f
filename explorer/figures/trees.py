"""A tree over a few words as a diagram, with one word's path lit."""

from collections.abc import Sequence
from typing import Any

from explorer.figures.panels import Box, Diagram, Wire
from explorer.text.trees import Tree


def tree_diagram(
    tree: Tree, words: Sequence[str], word: int, notes: Sequence[str] = (), **options: Any
) -> Diagram:
    """The root is on the left. `notes` are written in the nodes of the path, from the root."""
    path = dict(tree.path(word))
    written = dict(zip(path, notes, strict=False))
    depth = max(len(tree.path(each)) for each in range(tree.words))
    boxes: list[Box] = []
    wires: list[Wire] = []

    def place(item: int, level: int) -> tuple[float, float]:
        if item < tree.words:
            y = sum(box.w > 1 for box in boxes)
            boxes.append(Box(depth + 0.3, y, words[item], 1.5, "key", lit=item == word))
            return depth + 0.3, y
        node = item - tree.words
        below = [place(child, level + 1) for child in tree.children[node]]
        here = level, (below[0][1] + below[1][1]) / 2
        wires.extend(
            Wire([here, (level, to[1]), to], lit=path.get(node) == turn, head=False)
            for turn, to in enumerate(below)
        )
        boxes.append(
            Box(*here, written.get(node, f"n{node}"), 0.85, lit=node in path, tip=f"node {node}")
        )
        return here

    place(2 * tree.words - 2, 0)
    return Diagram(boxes, wires, depth + 1.6, tree.words, **options)
