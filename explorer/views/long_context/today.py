"""How today's models afford full attention: shared keys, a window with a sink, fused kernels."""

from functools import partial

import numpy as np

from explorer.attention.masks import window_and_sink
from explorer.attention.reach import cache_bytes
from explorer.figures import safe
from explorer.figures.figure import Figure, Frame, Latex
from explorer.figures.named_curves import Curve, NamedCurves
from explorer.figures.notation import scientific
from explorer.figures.panels import Axis, Bars, Heat
from explorer.figures.safe import Html
from explorer.operations import fused_attention
from explorer.views.common.passages import choose_text, read_passage
from explorer.views.long_context.analysis.window_checks import (
    WindowLosses,
    compare_windows,
    fused_difference,
)
from explorer.views.long_context.experiments import example_story
from explorer.views.page import Page

MODEL = "tiny-gpt"
LONGEST = 160
# The shape of many open models of 7 billion parameters.
LAYERS = 32
HEADS = 32
D_HEAD = 128
LARGE_WINDOW = 4096
LENGTHS = (1024, 4096, 16_384, 65_536, 131_072)
GROUPS = {str(count): f"{count} of {HEADS}" for count in (8, 4, 1)}


def today(page: Page) -> Figure:
    model = page.model(MODEL)
    groups = int(page.menu("groups", "Key-value heads", GROUPS, width=9))
    window = page.slider("window", "Window", 16, least=2, most=64)
    with page.popover():
        text = choose_text(page, example_story(), sentences=10)
    ids = read_passage(page, model, text, limit=LONGEST).ids

    losses = page.compute(("sinks", window, *ids), partial(compare_windows, model, ids, window))
    difference = page.compute(("fused", *ids), partial(fused_difference, model, ids))

    frames = [
        Frame([cache_chart(groups)], describe_cache(groups), label="The cache"),
        Frame(
            [sink_map(window), loss_bars(losses)],
            describe_window(losses, fits=len(ids) - 1 <= window),
            label="A window and a sink",
        ),
    ]
    page.step(len(frames))
    return Figure(
        frames,
        pace=5000,
        notes=[about_fused_kernels(difference)],
        maths=[cache_formula(groups)],
        code=[cache_bytes, window_and_sink, compare_windows, fused_attention],
    )


def gigabytes(length: int, key_heads: int) -> float:
    return cache_bytes(length, LAYERS, key_heads, D_HEAD) / 1e9


def cache_chart(groups: int) -> NamedCurves:
    def curve(name: str, heads: int, most: int, colour: str) -> Curve:
        points = [(length, gigabytes(min(length, most), heads)) for length in LENGTHS]
        return Curve.through(name, points, colour)

    curves = [
        curve("Every head its own", HEADS, LENGTHS[-1], colour="0"),
        curve("Heads share them", groups, LENGTHS[-1], colour="2"),
        curve(f"And a window of {LARGE_WINDOW:,}", groups, LARGE_WINDOW, colour="1"),
    ]
    return NamedCurves(curves, "tokens in the text", "Gigabytes of keys and values to keep")


def sink_map(window: int) -> Heat:
    length = 2 * window
    shades = np.full(length, 0.3)
    shades[0] = 1
    return Heat(
        np.where(np.isfinite(window_and_sink(length, window)), shades, np.nan),
        rows=Axis([""] * length, "this token", colour="query"),
        columns=Axis([""] * length, "can see this one", colour="key"),
        quantity="seen",
        digits=9,  # So many never fit, which keeps numbers out of the cells.
        square=True,
        title="A window, and a sink token",
        width=20,
    )


def loss_bars(losses: WindowLosses) -> Bars:
    return Bars(
        ["everything", "window", "window and sink"],
        np.array([losses.everything, losses.window, losses.window_and_sink]),
        digits=2,
        title=f"{MODEL}'s loss (lower is better), when it sees",
        width=26,
    )


def describe_cache(groups: int) -> Html:
    return safe.fill(
        "Most large models keep every key and value, in a <i>cache</i>. At {tokens:,} tokens that "
        "is {own:.0f} GB, or {shared:.0f} GB if heads share them. A window stops it growing.",
        tokens=LENGTHS[-1],
        own=gigabytes(LENGTHS[-1], HEADS),
        shared=gigabytes(LENGTHS[-1], groups),
    )


def describe_window(losses: WindowLosses, *, fits: bool) -> Html:
    """The text `fits` if the last token that has a loss can still see the first."""
    why = "Heads park their spare attention on the first token, which a window soon loses."
    if fits:
        return safe.sentences(why, "This text fits in the window, so the three losses are equal.")
    return safe.sentences(why, describe_sink(losses))


def describe_sink(losses: WindowLosses) -> Html:
    without = f"{losses.window:.2f}"
    with_sink = f"{losses.window_and_sink:.2f}"
    if without == with_sink:
        effect = f"leaves the window's loss here at {without}"
    else:
        direction = "lowers" if losses.window_and_sink < losses.window else "raises"
        effect = f"{direction} the window's loss here from {without} to {with_sink}"
    return safe.fill("Keeping it as a <i>sink</i> {effect}.", effect=effect)


def about_fused_kernels(difference: float) -> str:
    amount = f"{scientific(f'{difference:.0e}')} of the largest number" if difference else "0"
    return (
        "Fused kernels such as FlashAttention save memory, and approximate nothing: on this text, "
        f"reading a tile of keys at a time differs from the plain sum by {amount}, which is "
        f"rounding. The cache is that of {LAYERS} layers of {HEADS} heads, each {D_HEAD} wide."
    )


def cache_formula(groups: int) -> Latex:
    return Latex(
        rf"\text{{cache}} = 2 \times 2 \text{{ bytes}} \times N \times {LAYERS} \text{{ layers}} "
        rf"\times {groups} \text{{ heads}} \times {D_HEAD}"
    )
