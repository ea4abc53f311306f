"""One number for each head, with a row for each layer."""

from typing import Any

from explorer.attention.head_scores import Scores
from explorer.figures.panels import Axis, Click, Heat

CHOOSING_A_HEAD = [Click("layer"), Click("head", by="column")]


def head_grid(values: Scores, quantity: str, **options: Any) -> Heat:
    layers, heads = values.shape
    rows = Axis.numbered(layers, "layer")
    columns = Axis.numbered(heads, "head")
    return Heat(values, rows, columns, quantity, **options)
