"""The block-recurrent cell, and the stack that it stands in, as boxes and wires."""

from explorer.figures.panels import Box, Diagram, Wire

VERTICAL = [
    ("tokens", "read state"),
    ("tokens", "read window"),
    ("read state", "mlp"),
    ("read window", "mlp"),
    ("mlp", "next layer"),
]
HORIZONTAL = [
    ("tokens", "read block"),
    ("state", "read block"),
    ("state", "read itself"),
    ("read block", "gate"),
    ("read itself", "gate"),
    ("gate", "next state"),
]


def cell_diagram(lit: str, *, width: float, gate: str = "gate", title: str = "") -> Diagram:
    """Tokens go up, and the state goes across. `lit` is "vertical" or "horizontal"."""
    up = lit == "vertical"
    across = not up
    boxes = {
        "tokens": Box(2.2, 3.1, "block's tokens", w=2, colour="query", lit=True),
        "read state": Box(1.5, 2, "attend to state", w=1.65, colour="query", lit=up),
        "read window": Box(3.3, 2, "attend to window", w=1.8, colour="query", lit=up),
        "mlp": Box(2.4, 1, "project, add, MLP", w=2.2, colour="query", lit=up),
        "next layer": Box(2.4, 0, "to the next layer", w=2, colour="muted", plain=True),
        "state": Box(0, 4.8, "state", w=0.9, colour="value", lit=True),
        "read block": Box(1.9, 4.3, "attend to block", w=1.7, colour="value", lit=across),
        "read itself": Box(1.9, 5.3, "attend to itself", w=1.7, colour="value", lit=across),
        "gate": Box(3.8, 4.8, gate, w=1.35, colour="value", lit=across),
        "next state": Box(5.2, 4.8, "next", w=0.65, colour="muted", plain=True),
    }
    at = {name: (box.x, box.y) for name, box in boxes.items()}
    wires = [
        *(Wire([at[start], at[end]], colour="query", lit=up) for start, end in VERTICAL),
        *(Wire([at[start], at[end]], colour="value", lit=across) for start, end in HORIZONTAL),
        Wire([at["state"], (0, 2), at["read state"]], colour="query", lit=up),
    ]
    return Diagram(list(boxes.values()), wires, columns=6.1, rows=6.3, title=title, width=width)


def stack_diagram(layers: int, recurrent_layer: int, *, feedback: bool) -> Diagram:
    """Two blocks side by side. The state goes from one to the layers of the next that read it."""
    left, middle, right = 0.2, 1.3, 2.4
    top = layers - 1

    def box(x: float, layer: int) -> Box:
        if layer == recurrent_layer:
            return Box(x, top - layer, "recurrent", w=1.25, colour="value", lit=True)
        return Box(x, top - layer, f"layer {layer}", w=1.25, colour="muted")

    boxes = [box(x, layer) for x in (left, right) for layer in range(layers)]
    wires = [Wire([(x, y + 1), (x, y)]) for x in (left, right) for y in range(top)]
    source = top - recurrent_layer
    for y in range(layers) if feedback else [source]:
        points = [(left, source), (middle, source), (middle, y), (right, y)]
        wires.append(Wire(points, colour="value", lit=True))
    return Diagram(
        boxes, wires, columns=3.6, rows=layers, title="One block, and the next", width=14
    )
