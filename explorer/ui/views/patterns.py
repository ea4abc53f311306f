"""Long-context attention as patterns and costs, and what today's models do."""

from functools import partial

import numpy as np
import streamlit as st
import torch

from explorer.attention import masks, reach
from explorer.attention.reach import KINDS
from explorer.ui import address, bundled, cache, controls, parts, passages, safe, sheet
from explorer.ui.figures import board
from explorer.ui.figures.board import Frame
from explorer.ui.figures.panels import Axis, Bars, Click, Heat
from explorer.ui.parts import Folds

LAYERS, KEY_HEADS, D_HEAD = 32, 32, 128  # The shape of many open models of 7 billion parameters.


def show_patterns() -> Folds:
    with controls.row():
        length = controls.slider(
            "Length", address.whole("length", 32, 8, 96), resets=controls.named(["token"])
        )
        window = controls.slider("Window", address.whole("window", 4, 2, 16))
        depth = controls.slider(
            "Layers", address.whole("layers", 3, 1, 8), resets=controls.named(["step"])
        )
    token, memory = address.whole("token", length - 1, 0, length - 1), 3 * window
    at, clicks = token.get(), [Click(token)]
    axes = Axis([""] * length, colour="query", chosen=at), Axis([""] * length)
    pictures = []
    for kind, name in KINDS.items():
        near, far = reach.direct(kind, length, window), reach.indirect(kind, length, window, memory)
        pictures.append(
            Heat(
                np.where(near, 1, np.where(far, 0.3, np.nan)),
                *axes,
                "seen",
                square=True,
                title=name,
                width=9,
                clicks=clicks,
            )
        )
    reached = np.array(
        [
            reach.reach(kind, length, window, depth, at, memory=memory, special=depth - 1)
            for kind in KINDS
        ]
    )
    frames = []
    for layer in range(depth):
        backs = [at - int(each[layer].argmax()) for each in reached]
        rows = Axis([f"{name}: {back}" for name, back in zip(KINDS.values(), backs, strict=True)])
        banner = Heat(
            np.where(reached[:, layer], 0.7, np.nan),
            rows,
            Axis.numbered(length, chosen=at),
            "reaches",
            digits=9,
            blank="out of reach",
            title=(
                f"What can reach token {at} through {safe.count(layer + 1, 'layer')}, and from "
                "how far back. Click a token"
            ),
            height=9.4,
            clicks=[Click(token, by="column")],
        )
        sentence = safe.fill(
            "Each square has a row for each query, and solid cells are attended to. Each layer "
            "takes a window {} tokens further back. Faint cells are reached by one layer only: "
            "through a memory of {} tokens, or through a state.",
            window - 1, memory,
        )  # fmt: skip
        frames.append(Frame(pictures, sentence, safe.count(layer + 1, "layer"), banner))
    board.play(frames, address.step(depth, depth - 1), taken=24.2)
    formula = (
        rf"\text{{window: }} L (W - 1) = {depth} \times {window - 1} = {depth * (window - 1)} "
        rf"\qquad \text{{XL: up to }} (L + 1) W - 1 = {(depth + 1) * window - 1}"
    )
    return Folds(lambda: st.latex(formula), [reach.direct, reach.indirect, reach.reach])


def show_costs() -> Folds:
    from explorer.charts import lines
    from explorer.models.long.window import WindowAttention

    card = bundled.card("long-study")
    sheet.current().credit("the recorded long-study")
    config, times = card.config["config"], card.training["reading"]
    count = partial(
        reach.scores_computed,
        window=config["window"],
        layers=config["layers"],
        memory=config["memory"],
        states=config["states"],
    )
    curves = partial(lines.curves, x_title="tokens", log_x=True, log_y=True)
    left, right = st.columns(2, gap="medium")
    with left:
        rows = [
            (KINDS[kind], n, float(count(kind, n))) for kind, each in times.items() for n, _ in each
        ]
        parts.chart(
            curves(rows, y_title="scores computed, for each head"),
            "Counted operations against length",
            height=26,
        )
    with right:
        rows = [(KINDS[kind], n, time) for kind, each in times.items() for n, time in each]
        parts.chart(curves(rows, y_title="milliseconds"), "Measured time against length", height=26)
    (short, _), (long, _) = times["full"][0], times["full"][-1]
    parts.notice(
        "From {:,} to {:,} tokens, which is {} times as many, full attention takes {:.0f} times "
        "as long. The sliding window takes {:.0f} times as long, and the block-recurrent model "
        "{:.0f}.",
        short,
        long,
        long // short,
        *(times[kind][-1][1] / times[kind][0][1] for kind in ("full", "window", "recurrent")),
    )
    parts.caption(
        "Times are recorded, on one processor core, for {} layers and a window of {}. XL counts "
        "the same operations as the window.",
        config["layers"],
        config["window"],
    )
    formula = (
        rf"\text{{full: }} N^2 = {long}^2 \qquad \text{{tiles: }} N \times 2W = {long} \times "
        rf"{2 * config['window']}"
    )
    return Folds(lambda: st.latex(formula), [WindowAttention.mix, reach.scores_computed])


def show_today() -> Folds:
    from explorer.charts import lines, notation

    gpt = bundled.decoder("tiny-gpt")
    with controls.row():
        passage = passages.choose(
            gpt,
            bundled.sample("stories").documents[0].split("\n\n")[0][:500].replace("\n", " "),
            160,
            sentences=10,
        )
        window = controls.slider("Window", address.whole("window", 16, 2, 64))
        groups = int(
            controls.menu(
                "Key-value heads",
                address.choice("groups", {str(n): f"{n} of {KEY_HEADS}" for n in (8, 4, 1)}),
                width=9,
            )
        )
    ids = passage.ids

    def measure() -> tuple[list[float], float]:
        losses = [
            float(
                np.mean(
                    [each.loss or 0.0 for each in gpt.predict(gpt.trace_ids(ids, mask), 1)[:-1]]
                )
            )
            for mask in (
                masks.causal(len(ids)),
                masks.sliding_window(len(ids), window),
                masks.window_and_sink(len(ids), window),
            )
        ]
        with torch.no_grad():
            plain, fused = (
                gpt.network(
                    torch.tensor([ids]), torch.from_numpy(masks.causal(len(ids))), fused=each
                ).output
                for each in (False, True)
            )
        return losses, ((plain - fused).abs().max() / plain.abs().max()).item()

    losses, gap = cache.shared.compute(("sinks", window, *ids), measure)
    sizes = {
        "Every head its own": (KEY_HEADS, 10**9),
        "Grouped queries": (groups, 10**9),
        "And a window of 4,096": (groups, 4096),
    }
    rows = [
        (name, n, reach.cache_bytes(min(n, most), LAYERS, heads, D_HEAD) / 1e9)
        for name, (heads, most) in sizes.items()
        for n in (1024, 4096, 16_384, 65_536, 131_072)
    ]
    left, right = st.columns([1.15, 1], gap="medium")
    with left:
        parts.chart(
            lines.curves(rows, "tokens", "key-value cache, GB", log_x=True, log_y=True),
            "The key-value cache against length",
            height=19.5,
        )
    with right:
        shown = 2 * window
        shades = np.where(np.arange(shown), 0.3, 1)
        axis = Axis([""] * shown)
        board.show(
            Heat(
                np.where(np.isfinite(masks.window_and_sink(shown, window)), shades, np.nan),
                axis,
                axis,
                "seen",
                digits=9,
                square=True,
                title="A window, and a sink token",
                width=11,
            ),
            Bars(
                ["everything", "window", "and sink"],
                np.array(losses),
                digits=2,
                title="tiny-gpt's loss, seeing",
                width=14,
            ),
            taken=26,
        )
    parts.notice(
        "Most large models today are not block-recurrent: they keep every key and value. At {:,} "
        "tokens that is {:.0f} GB, or {:.0f} GB if groups of heads share them. A window caps it, "
        "and keeping the first token as a <i>sink</i> takes the window's loss here from {:.2f} to "
        "{:.2f}.",
        rows[4][1], rows[4][2], rows[9][2], losses[1], losses[2],
    )  # fmt: skip
    parts.caption(
        "Fused kernels such as FlashAttention save memory, and approximate nothing: on this text, "
        "torch's differs from the plain sum by {}, which is rounding. The cache is that of {} "
        "layers of {} heads, each {} wide.",
        notation.scientific(f"{gap:.0e}") + " of the largest number" if gap else "0",
        LAYERS,
        KEY_HEADS,
        D_HEAD,
    )
    passage.explain()
    formula = (
        rf"\text{{cache}} = 2 \times 2 \text{{ bytes}} \times N \times {LAYERS} \text{{ layers}} "
        rf"\times {groups} \text{{ heads}} \times {D_HEAD}"
    )
    return Folds(lambda: st.latex(formula), [reach.cache_bytes, masks.window_and_sink])
