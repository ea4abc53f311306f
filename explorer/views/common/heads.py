"""One head of a model: its name, choosing it by a click, and a grid with a number for each."""

from typing import Any

from explorer.attention.head_scores import Scores
from explorer.figures.panels import Axis, Heat
from explorer.views.page import Page

Head = tuple[int, int]  # Its layer, and its number in that layer.


def name_of(head: Head) -> str:
    return f"layer {head[0]}, head {head[1]}"


def read_head(page: Page, shape: tuple[int, ...], usual: Head) -> Head:
    """The head that a click has chosen. `shape` begins with the numbers of layers and heads."""
    layer = page.index("layer", "Layer", count=shape[0], default=usual[0])
    head = page.index("head", "Head", count=shape[1], default=usual[1])
    return layer, head


def head_grid(values: Scores, quantity: str, **options: Any) -> Heat:
    layers, heads = values.shape
    rows = Axis.numbered(layers, "layer")
    columns = Axis.numbered(heads, "head")
    return Heat(values, rows, columns, quantity, **options)
