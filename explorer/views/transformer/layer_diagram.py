"""The diagram of one layer. The stream runs down the left, and each branch takes a row."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from explorer.figures.panels import Box, Click, Diagram, Wire
from explorer.views.transformer.stops import Stop

STREAM_X = 0.5
NORM_X = 1.8
PART_X = 4.2
BOX_X = {"input": STREAM_X, "norm": NORM_X, "part": PART_X, "join": STREAM_X, "output": 1.1}
BOX_WIDTH = {"input": 1.8, "norm": 1.1, "part": 3.1, "join": 1.8, "output": 3}
GAP = 0.7  # Above the layer and below it, for a note.


def draw_layer(stops: Sequence[Stop], layer: int, layers: int) -> Diagram:
    """Box i is stop i, so a click on it opens that frame."""
    rows = rows_of(stops)
    boxes = [
        Box(BOX_X[stop.role], y, stop.name, w=BOX_WIDTH[stop.role], colour=stop.colour)
        for stop, y in zip(stops, rows, strict=True)
    ]
    notes = [
        note(f"Layer {layer}, of {layers} layers", y=1.75),
        note("then any later layers" if layer < layers - 1 else "", y=rows[-1] - 0.85),
    ]
    wires = wires_between(stops, rows)
    return Diagram(
        boxes + notes, wires, columns=6.4, rows=rows[-1] + 1, width=21, clicks=[Click("step")]
    )


def light_up(diagram: Diagram, stop: int) -> Diagram:
    boxes = [replace(box, lit=at == stop) for at, box in enumerate(diagram.boxes)]
    return replace(diagram, boxes=boxes)


def rows_of(stops: Sequence[Stop]) -> list[float]:
    rows = [0.0]
    for above, stop in pairwise(stops):
        if stop.role == "part":  # It stands beside its norm.
            rows.append(rows[-1])
        elif (above.role, stop.role) in [("input", "norm"), ("join", "output")]:
            rows.append(rows[-1] + 1 + GAP)
        else:
            rows.append(rows[-1] + 1)
    return rows


def wires_between(stops: Sequence[Stop], rows: Sequence[float]) -> list[Wire]:
    wires = []
    stream_y = rows[0]  # Of the last box on the stream.
    for stop, y in zip(stops[1:], rows[1:], strict=True):
        if stop.role == "norm":
            wires.append(Wire([(STREAM_X, stream_y), (STREAM_X, y), (NORM_X, y)]))
        elif stop.role == "part":
            wires.append(Wire([(NORM_X, y), (PART_X, y)]))
        else:
            if not stop.is_cut:
                wires.append(Wire([(STREAM_X, stream_y), (STREAM_X, y)], lit=True))
            if stop.role == "join":
                wires.append(Wire([(PART_X, y - 1), (PART_X, y), (STREAM_X, y)]))
            stream_y = y
    return wires


def note(text: str, y: float) -> Box:
    return Box(3.6, y, text, w=3.5, colour="muted", plain=True)
