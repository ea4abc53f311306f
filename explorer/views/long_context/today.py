"""How today's models afford full attention, an idea a step: how it works, and what it costs."""

from functools import partial

import numpy as np

from explorer.attention.masks import window_and_sink
from explorer.attention.reach import cache_bytes
from explorer.figures import safe
from explorer.figures.figure import Figure, Frame, Latex
from explorer.figures.notation import scientific
from explorer.figures.panels import Bars, Click, Text
from explorer.figures.safe import Html
from explorer.operations import fused_attention
from explorer.views.common.formulas import Maths
from explorer.views.common.passages import choose_text, read_passage
from explorer.views.long_context.analysis.window_checks import (
    WindowLosses,
    compare_windows,
    fused_difference,
)
from explorer.views.long_context.cache_diagrams import cache_diagram, sharing_diagram
from explorer.views.long_context.experiments import example_story
from explorer.views.page import Page

MODEL = "tiny-gpt"
LONGEST = 160
SMALLEST_WINDOW = 2
LARGEST_WINDOW = 64
# The shape of many open models of 7 billion parameters.
LAYERS = 32
HEADS = 32
D_HEAD = 128
TEXTS = {"an article": 4096, "a short story": 16_384, "a novel": 131_072}  # In tokens.
NOVEL = TEXTS["a novel"]
GROUPS = (8, 4, 1)
BESIDE_THE_FOLD = 6  # Forgotten tokens that are shown on each side of those that are left out.
PICTURE_WIDTH = 42
BARS_WIDTH = 30


def today(page: Page) -> Figure:
    model = page.model(MODEL)
    text = choose_text(page, example_story(), sentences=10)
    with page.popover():
        window = page.slider("window", "Window", 16, least=SMALLEST_WINDOW, most=LARGEST_WINDOW)
        options = {str(count): f"{count} of {HEADS}" for count in GROUPS}
        groups = int(page.menu("groups", "Key-value heads", options, width=9))
    ids = read_passage(page, model, text, limit=LONGEST).ids
    tokens = safe.visible_all(model.labels(ids))

    losses = page.compute(("sinks", window, *ids), partial(compare_windows, model, ids, window))
    difference = page.compute(("fused", *ids), partial(fused_difference, model, ids))

    frames = [keep_everything(tokens), keep_a_window(tokens, window, losses), share_keys(groups)]
    page.step(len(frames))
    return Figure(
        frames,
        pace=5000,
        notes=[f"The gigabytes are for a large model: {LAYERS} layers of {HEADS} heads."],
        maths=[*work_out_cache(groups), about_fused_kernels(difference)],
        code=[cache_bytes, window_and_sink, compare_windows, fused_attention],
    )


def gigabytes(length: int, key_heads: int) -> float:
    return cache_bytes(length, LAYERS, key_heads, D_HEAD) / 1e9


def keep_everything(tokens: list[str]) -> Frame:
    sizes = np.array([gigabytes(length, HEADS) for length in TEXTS.values()])
    bars = Bars(list(TEXTS), sizes, digits=1, title="The cache, in gigabytes", width=BARS_WIDTH)
    notice = safe.fill(
        "Most large models forget nothing: they keep every token's key and value, in a "
        "<i>cache</i>. For a novel of {tokens:,} tokens, that takes {size:.0f} GB. {advice}",
        tokens=NOVEL,
        size=gigabytes(NOVEL, HEADS),
        advice=safe.on_screen("Step on to shrink it."),
    )
    return Frame([cache_diagram(tokens, PICTURE_WIDTH), bars], notice, label="Keep everything")


def kept_tokens(tokens: list[str], window: int) -> Text:
    """What the cache holds at the text's end. A long run of forgotten tokens is folded."""
    labels = list(tokens)
    kept = np.where(np.isfinite(window_and_sink(len(tokens), window)[-1]), 1, np.nan).tolist()
    reaches = np.clip(np.arange(len(tokens), 0, -1), SMALLEST_WINDOW, LARGEST_WINDOW).tolist()
    fold = slice(1 + BESIDE_THE_FOLD, max(len(tokens) - window - BESIDE_THE_FOLD, 0))
    if len(labels[fold]) > 1:
        labels[fold] = [f"·… {len(labels[fold])} more …"]
        kept[fold] = [np.nan]
        reaches[fold] = reaches[fold][-1:]
    return Text(
        labels,
        np.array(kept),
        quantity="kept",
        title=f"Keep only the last {window} tokens, and the first",
        hint="Click where the window starts",
        clicks=[Click("window", reaches)],
        largest=2.2,
        width=PICTURE_WIDTH,
    )


def keep_a_window(tokens: list[str], window: int, losses: WindowLosses) -> Frame:
    bars = Bars(
        ["everything", "the window", "window + first"],
        np.array([losses.everything, losses.window, losses.window_and_sink]),
        digits=2,
        title=f"How wrong {MODEL} is (its loss), when it keeps",
        width=BARS_WIDTH,
    )
    notice = describe_window(losses, fits=len(tokens) - 1 <= window)
    return Frame([kept_tokens(tokens, window), bars], notice, label="Keep a window")


def share_keys(groups: int) -> Frame:
    counts = (HEADS, *GROUPS)
    bars = Bars(
        [safe.count(count, "set") for count in counts],
        np.array([gigabytes(NOVEL, count) for count in counts]),
        lit=[counts.index(groups)],
        digits=1,
        title="A novel's cache, in gigabytes",
        hint="Click a smaller one",
        clicks=[Click("groups", [groups, *GROUPS])],
        width=BARS_WIDTH,
    )
    notice = safe.fill(
        "Each head still has its own query, but {sharers} heads share one set of keys and values. "
        "No token is forgotten, and the novel's cache falls from {own:.0f} GB to {shared:.0f} GB.",
        sharers=HEADS // groups,
        own=gigabytes(NOVEL, HEADS),
        shared=gigabytes(NOVEL, groups),
    )
    picture = sharing_diagram(HEADS, groups, PICTURE_WIDTH)
    return Frame([picture, bars], notice, label="Share the keys")


def describe_window(losses: WindowLosses, *, fits: bool) -> Html:
    """The text `fits` if the last token that has a loss can still see the first."""
    why = (
        "A window stops the cache growing. But heads park their spare attention on the first "
        "token, which a window soon loses."
    )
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
        "rounding."
    )


def work_out_cache(groups: int) -> Maths:
    return [
        f"A key and a value have {D_HEAD} numbers each, of 2 bytes. With "
        f"{safe.count(groups, 'set')} of them in each layer, the novel takes:",
        Latex(
            rf"2 \times {D_HEAD} \times 2 \text{{ bytes}} \times {groups} \times {LAYERS} "
            rf"\text{{ layers}} \times {NOVEL} \text{{ tokens}} "
            rf"= {gigabytes(NOVEL, groups):.1f} \text{{ GB}}"
        ),
    ]
