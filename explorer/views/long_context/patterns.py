"""Who sees whom in each kind of layer, and how far back a stack of such layers reaches."""

from explorer.analysis.long_reach import Routes, find_routes, first_keys
from explorer.attention.reach import KINDS, direct, indirect, reach
from explorer.figures import safe
from explorer.figures.figure import Figure, Frame, Latex
from explorer.figures.panels import Click
from explorer.views.long_context.kinds import CARRIERS, in_a_few_words
from explorer.views.long_context.panels.long_context import ReachTracks, Track
from explorer.views.page import Page

BLOCKS_IN_MEMORY = 3
KEY = (
    "A mask has a row for each token, filled where it can see. "
    "Only the top layer has the memory or the state."
)


def patterns(page: Page) -> Figure:
    length = page.slider("length", "Length", 32, least=8, most=96)
    window = page.slider("window", "Window", 4, least=2, most=16)
    layers = page.slider("layers", "Layers", 3, least=1, most=8, resets=["step"])
    token = page.index("token", "The token whose reach is shown", count=length, default=length - 1)
    page.step(layers)

    frames = [reach_frame(length, window, depth, token) for depth in range(1, layers + 1)]
    return Figure(
        frames,
        pace=2000,
        notes=[safe.sentences(safe.in_app("Click a square to ask from there."), KEY)],
        maths=[reach_formula(window, layers)],
        code=[direct, indirect, reach],
    )


def reach_frame(length: int, window: int, depth: int, token: int) -> Frame:
    memory = BLOCKS_IN_MEMORY * window
    routes = {
        kind: find_routes(kind, length, window, depth, token, memory=memory) for kind in KINDS
    }
    tracks = [
        Track(
            KINDS[kind],
            about=in_a_few_words(kind, window, memory),
            hops=each.hops,
            carried=each.carried,
            carrier=CARRIERS.get(kind, ""),
            result=f"{each.furthest} back",
            mask=first_keys(kind, length, window, memory),
        )
        for kind, each in routes.items()
    ]
    panel = ReachTracks(
        tracks,
        tokens=[f"token {position}" for position in range(length)],
        asking=token,
        asking_name="this token looks back",
        clicks=[Click("token", by="column")],
    )
    return Frame([panel], describe(routes, window, depth), label=safe.count(depth, "layer"))


def describe(routes: dict[str, Routes], window: int, depth: int) -> str:
    sliding = routes["window"]
    back = safe.count(sliding.furthest, "token")
    if sliding.furthest == sliding.token:
        return (
            f"Through {safe.count(depth, 'layer')}, even the window reaches the start of the text, "
            "so every kind reaches as far. Ask from a later token, or narrow the window."
        )
    if depth == 1:
        return (
            "Each square is a token. Full attention looks at all that came before. A window is "
            f"cheaper, but looks only {back} back. The other three try to reach further."
        )
    return (
        "Each layer hands on what the one below it gathered, so the arcs join up. Through "
        f"{depth} layers, each adding {window - 1}, the window reaches {depth} × {window - 1} = "
        f"{back} back."
    )


def reach_formula(window: int, layers: int) -> Latex:
    return Latex(
        rf"\text{{window: up to }} L (W - 1) = {layers} \times {window - 1} = "
        rf"{layers * (window - 1)} \qquad "
        rf"\text{{XL: up to }} (L + 1) W - 1 = {(layers + 1) * window - 1}"
    )
