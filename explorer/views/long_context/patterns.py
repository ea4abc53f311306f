"""Who sees whom in each kind of layer, and how far back a stack of such layers reaches."""

import numpy as np
from jaxtyping import Bool

from explorer.attention.reach import KINDS, direct, indirect, reach
from explorer.figures import safe
from explorer.figures.figure import Figure, Frame, Latex
from explorer.figures.panels import Axis, Click, Heat
from explorer.views.page import Page

BLOCKS_IN_MEMORY = 3


def patterns(page: Page) -> Figure:
    length = page.slider("length", "Length", 32, least=8, most=96)
    window = page.slider("window", "Window", 4, least=2, most=16)
    # The stepper counts layers too, and would hide the new ones if it stayed where it was.
    layers = page.slider("layers", "Layers", 3, least=1, most=8, resets=["step"])
    token = page.index("token", "The token whose reach is shown", count=length, default=length - 1)
    page.step(layers, default=layers - 1)

    memory = BLOCKS_IN_MEMORY * window
    top = layers - 1
    reached = np.array(
        [reach(kind, length, window, layers, token, memory=memory, special=top) for kind in KINDS]
    )

    squares = [pattern_map(kind, length, window, memory, token) for kind in KINDS]
    frames = [
        Frame(
            squares,
            notice=describe(length, window, memory),
            label=safe.count(depth, "layer"),
            banner=reach_map(reached[:, depth - 1], token, depth),
        )
        for depth in range(1, layers + 1)
    ]
    return Figure(frames, maths=[reach_formula(window, layers)], code=[direct, indirect, reach])


def pattern_map(kind: str, length: int, window: int, memory: int, token: int) -> Heat:
    faint = np.where(indirect(kind, length, window, memory), 0.3, np.nan)
    return Heat(
        np.where(direct(kind, length, window), 1, faint),
        rows=Axis([""] * length, colour="query", chosen=token),
        columns=Axis([""] * length),
        quantity="seen",
        square=True,
        title=KINDS[kind],
        width=9,
        clicks=[Click("token")],
    )


def reach_map(reached: Bool[np.ndarray, "kind key"], token: int, depth: int) -> Heat:
    earliest = reached.argmax(axis=1)
    names = [f"{name}: {token - at}" for name, at in zip(KINDS.values(), earliest, strict=True)]
    return Heat(
        np.where(reached, 0.7, np.nan),
        rows=Axis(names),
        columns=Axis.numbered(reached.shape[1], chosen=token),
        quantity="reaches",
        digits=9,  # So many never fit, which keeps numbers out of the cells.
        blank="out of reach",
        title=(
            f"What can reach token {token} through {safe.count(depth, 'layer')}, and from how far "
            "back. Click a token"
        ),
        height=9.4,
        clicks=[Click("token", by="column")],
    )


def describe(length: int, window: int, memory: int) -> str:
    squares = "Each square has a row for each query, and solid cells are attended to."
    if length <= window:
        return (
            f"{squares} All {length} tokens fit in one window, so every kind sees the same. Make "
            "the text longer than the window."
        )
    return (
        f"{squares} Each layer takes a window {safe.count(window - 1, 'token')} further back, "
        "until it meets the start. Faint cells are reached by one layer only: through a memory of "
        f"{memory} tokens, or through a state."
    )


def reach_formula(window: int, layers: int) -> Latex:
    return Latex(
        rf"\text{{window: up to }} L (W - 1) = {layers} \times {window - 1} = "
        rf"{layers * (window - 1)} \qquad "
        rf"\text{{XL: up to }} (L + 1) W - 1 = {(layers + 1) * window - 1}"
    )
