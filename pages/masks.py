"""What may each token see?"""

import math
from dataclasses import replace

import numpy as np
import streamlit as st

from explorer.attention.dot_product import attend, replay
from explorer.ui import address, bundled, controls, formulas, parts, passages, safe
from explorer.ui.experiments import attention as examples
from explorer.ui.figures import attention as figures
from explorer.ui.figures import board
from explorer.ui.figures.panels import Axis, Heat
from explorer.ui.masking import MAKERS, MASKS, SIZES, edit, run

VIEWS = {"steps": "Step by step", "edit": "Edit a later word", "loss": "Why mask at all?"}


def show_steps() -> None:
    stage = address.choice("stage", figures.STAGES, "sum")
    steps = replay(masked.attention, *head)
    figures.working(masked.attention, head, steps, masked.predictions, (token, stage))


def show_edit() -> None:
    place = address.choice(
        "edit", {str(p): f"{p}: {words[p]}" for p in range(1, real)}, str(max(real - 2, 1))
    )
    with controls.row():
        position = int(controls.menu("Replace this token", place))
        replacement = controls.text("with", address.text("with", "sleep"), live=True)
    edited = edit(model, passage.ids, position, replacement)

    def change(mask: str) -> Heat:
        before, after = (run(model, ids, mask, size).attention for ids in (passage.ids, edited))
        difference = after.weights[head] - before.weights[head]
        difference[np.isinf(before.mask)] = np.nan
        moved[mask] = int(np.nan_to_num(difference[:position]).any(axis=1).sum())
        labels = figures.labels(after.query_tokens[:real]) + words[real : len(difference)]
        rows, columns = (
            Axis(labels, "query", "query", position),
            Axis(labels, "key", "key"),
        )
        title = f"{MASKS[mask]}: {moved[mask]} of the {position} earlier rows changed"
        return Heat(
            difference, rows, columns, "change in weight", signed=True, key=True, title=title
        )

    moved: dict[str, int] = {}
    pair = ["causal" if kind == "bidirectional" else kind, "bidirectional"]
    panels = [change(mask) for mask in pair]
    limit = max(float(np.nanmax(np.abs(panel.values[:position]))) for panel in panels)
    board.show(*(replace(each, limit=max(round(limit, 2), 0.01)) for each in panels), taken=26.8)
    parts.notice(
        "Each cell is how much a weight changed; the edited token is boxed. With no mask, the "
        "edit reached back into {} of the {} rows before it; under the {} mask, into {}.",
        moved["bidirectional"], position, MASKS[pair[0]].lower(), moved[pair[0]],
    )  # fmt: skip


def show_loss() -> None:
    from explorer.charts.training import position_losses

    predictions = masked.predictions[:real]
    losses = [each.loss or 0.0 for each in predictions[:-1]]
    hardest = int(np.argmax(losses))
    parts.chart(position_losses(words, predictions), "The loss at every position", height=20)
    leaks = int(np.isfinite(np.diagonal(masked.attention.mask, 1)[: real - 1]).sum())
    verdict = (
        f"But under this mask {leaks} of them can see their own answer, so training would teach "
        "the model to peek, not to predict."
        if leaks
        else "The mask hides each answer from the token that must guess it, so every one is a fair "
        "test. Without it, that would take a separate pass for each."
    )
    parts.notice(
        "One pass made {} predictions. {} The mean loss (surprise) is {:.2f}; the hardest token "
        "was {}, given a chance of {:.2g}%.",
        len(losses), verdict, sum(losses) / len(losses), safe.word(words[hardest + 1]),
        100 * math.exp(-losses[hardest]),
    )  # fmt: skip


parts.header(
    "Masks",
    "A <i>mask</i> decides which tokens each token may look at. It adds −∞ to the scores of the "
    "hidden ones, and the softmax turns that into a weight of exactly 0.",
)
model = bundled.decoder(address.choice("model", bundled.DECODERS).get())
config = model.network.config
with controls.row():
    passage = passages.choose(model, examples.MASKS_SENTENCE, limit=16, short=True)
    kind = controls.menu("Mask", address.choice("mask", MASKS), width=11)
    size = 0
    if kind in SIZES:
        size = controls.number(SIZES[kind], address.whole("size", 3, 1, 8), width=8)
    with controls.more():
        head = (
            controls.slider("Layer", address.whole("layer", 2, 0, config.layers - 1)),
            controls.slider("Head", address.whole("head", 1, 0, config.heads - 1)),
        )

masked = run(model, passage.ids, kind, size)
real, words = len(passage.ids), figures.labels(masked.attention.query_tokens)
token = address.whole("token", (2 * real) // 3, 0, len(words) - 1)
view, panel = controls.tabs(address.choice("view", VIEWS))
with panel:
    {"steps": show_steps, "edit": show_edit, "loss": show_loss}[view]()
passage.explain()
parts.try_this(examples.MASKS)
parts.caption(
    "This is layer {}, head {} of tiny-gpt, run with the chosen mask in every layer. It was "
    "trained under the causal mask, so under the others its arithmetic is real but its guesses "
    "suffer. A dot before a token is a space.",
    *head,
)


def maths() -> None:
    formulas.attention_row(masked.attention, head, token.get())
    if (loss := masked.predictions[token.get()].loss) is not None:
        st.latex(
            rf"\text{{loss}}_{{{token.get()}}} = -\ln P(\text{{next token}})"
            rf" = -\ln {math.exp(-loss):.6f} = {loss:.2f}"
        )


parts.folds(maths, MAKERS[kind], attend)
