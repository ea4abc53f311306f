"""The attention page's main picture, and one of its weights worked out."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from streamlit.delta_generator import DeltaGenerator

from explorer.attention import masks, readings
from explorer.attention.dot_product import attend, replay
from explorer.attention.trace import AttentionMap, Trace
from explorer.models.multi_head import MultiHeadAttention
from explorer.ui import address, bundled, controls, formulas, parts, safe
from explorer.ui.figures import attention as figures
from explorer.ui.figures import board
from explorer.ui.figures.panels import Click, Strip, Strips, Table
from explorer.ui.parts import Folds
from explorer.ui.passages import Passage
from explorer.ui.shelf import Chosen

TAB = address.choice(
    "tab",
    {
        "heads": "Heads",
        "cell": "One weight",
        "finder": "Head finder",
        "off": "Switch off",
        "two": "Two sentences",
        "geometry": "Queries and keys",
        "timelapse": "In training",
    },
)
MAP = address.choice("map", {"cross": "Cross", "encoder": "Encoder", "decoder": "Decoder"})
COMBINE = address.choice("combine", {"heads": "Each head", "mean": "Mean", "rollout": "Rollout"})
MERGE, HIDE = address.flag("merge"), address.flag("hide")


@dataclass(frozen=True)
class Focus:
    """A traced text, and the head and token that the visitor is looking at."""

    chosen: Chosen
    text: str
    ids: list[int]
    trace: Trace
    attention: AttentionMap
    layer: address.Whole
    head: address.Whole
    token: address.Whole
    row: DeltaGenerator  # Where a view can add controls.

    @classmethod
    def on(cls, chosen: Chosen, passage: Passage, row: DeltaGenerator) -> "Focus":
        trace = chosen.trace(passage.ids)
        attention = trace.maps.get("self") or trace.maps[MAP.get()]
        layers, heads, queries, _ = attention.weights.shape
        opening = {"translator": (1, 1)}.get(chosen.name, (min(4, layers // 2), 0))
        if chosen.name == "tiny-gpt":
            opening = bundled.known_head(chosen.name, "induction")
        # Open on the row in which the opening head has most to say.
        said = attention.weights[opening][2:, 1:].max(axis=1, initial=0)
        return cls(
            chosen, passage.text, passage.ids, trace, attention,
            address.whole("layer", opening[0], 0, layers - 1),
            address.whole("head", opening[1], 0, heads - 1),
            address.whole("token", int(said.argmax()) + 2 if said.size else 1, 0, queries - 1),
            row,
        )  # fmt: skip

    @property
    def place(self) -> tuple[int, int]:
        return self.layer.get(), self.head.get()

    @property
    def params(self) -> list[address.Param[Any]]:
        return [self.layer, self.head, self.token]

    @property
    def name(self) -> str:
        return "layer {}, head {}".format(*self.place)

    def choose_head(self) -> None:
        with self.row:
            controls.number("Layer", self.layer, width=8)
            controls.number("Head", self.head, width=8)

    def maths(self) -> None:
        formulas.attention_row(self.attention, self.place, self.token.get())


def options(family: str) -> None:
    """For the popover."""
    resets = controls.named(["token", "key", "overlay"])
    if family == "translator":
        controls.buttons("Attention", MAP, resets=resets)
    if TAB.get() == "heads":
        controls.buttons("Show", COMBINE, resets=resets)
        controls.switch("Merge pieces into words", MERGE, resets=resets)
        controls.switch("Hide special tokens, and renormalise", HIDE, resets=resets)


def read(focus: Focus) -> figures.Reading:
    attention, combine = focus.attention, COMBINE.get()
    weights, mask, queries, keys = (
        attention.weights,
        attention.mask,
        attention.query_tokens,
        attention.key_tokens,
    )
    own = queries is keys
    names = [f"Layer {layer}, head {head}" for layer, head in np.ndindex(*weights.shape[:2])]
    if combine == "rollout" and own:
        weights = readings.rollout(weights)
        names = [f"Rollout up to layer {layer}" for layer in range(len(weights))]
    elif combine != "heads":
        weights = readings.mean_of_heads(weights)
        names = [f"Layer {layer}, mean of its heads" for layer in range(len(weights))]
    regrouped = MERGE.get() or HIDE.get()
    if regrouped:
        rows, columns = (
            readings.group_tokens(
                side, focus.chosen.model.specials, merge=MERGE.get(), hide=HIDE.get()
            )
            for side in (queries, keys)
        )
        weights = readings.regroup(weights, rows, columns)
        mask = masks.allow(readings.regroup(np.isfinite(mask)[None, None], rows, columns)[0, 0] > 0)
        queries = readings.group_labels(queries, rows)
        keys = queries if own else readings.group_labels(keys, columns)
    return figures.Reading(
        weights, mask, queries, keys, names, not HIDE.get(), combine == "heads" and not regrouped
    )


def show_heads(focus: Focus) -> Folds:
    reading = read(focus)
    _, heads, queries, keys = reading.weights.shape
    params: list[address.Param[Any]] = [
        focus.layer,
        address.whole("head", focus.head.default, 0, heads - 1),
        address.whole("token", focus.token.default, 0, queries - 1),
        address.whole("key", 0, 0, keys - 1),
        address.choice("view", figures.VIEWS, "lines" if max(queries, keys) <= 24 else "text"),
        address.choice("walk", figures.WALKS),
        address.numbers("overlay"),
        TAB,
    ]
    figures.heads(reading, {param.name: param for param in params})
    if COMBINE.get() == "rollout":
        parts.caption(
            "Rollout multiplies the layers' mean weights, with half kept in place for the residual "
            "connection: a rough guess at where a token's information came from."
            if reading.keys is reading.queries
            else "Rollout needs a text that attends to itself, so this is the mean of the heads."
        )
    parts.caption(
        "A dot before a token is a space, and hatching marks what the mask hides. Click a cell or "
        "a key for its arithmetic. Keys: ← → step, Space plays, Shift-click overlays a head."
    )
    used: list[Any] = [
        function
        for function, on in [
            (readings.mean_of_heads, COMBINE.get() == "mean"),
            (readings.rollout, COMBINE.get() == "rollout"),
            (readings.regroup, MERGE.get() or HIDE.get()),
        ]
        if on
    ]
    return Folds(focus.maths, [*used, attend, MultiHeadAttention.forward])


def show_cell(focus: Focus) -> Folds:
    attention, head, query = focus.attention, focus.place, focus.token.get()
    row = attention.weights[head][query]
    param = address.whole("key", int(row.argmax()), 0, len(row) - 1)
    key, steps = param.get(), replay(attention, *head)
    q, k, v = attention.queries[head][query], attention.keys[head][key], attention.values[head][key]
    asker, asked = (
        safe.visible(attention.query_tokens[query]),
        safe.visible(attention.key_tokens[key]),
    )
    score, scaled, masked = (
        float(each[query, key]) for each in (steps.scores, steps.scaled, steps.masked)
    )
    total, output = float(steps.masked[query].double().exp().sum()), steps.output[query].numpy()

    lines = [
        ("Sum of the products", score),
        (f"Scale: ÷ √{len(q)}" if attention.scaled else "Scale: none in T5", scaled),
        (
            ("Mask" if attention.bias is None else "Mask and bias")
            + f": + {safe.number(masked - scaled)}",
            masked,
        ),
        ("exp", math.exp(min(masked, 700))),
        ("The row's sum of exp", total),
        ("Softmax: the weight", float(row[key])),
    ]
    scoring = [
        Strip(f"query of {asker}", q, "query"),
        Strip(f"key of {asked}", k, "key"),
        Strip("query × key", q * k),
    ]
    mixing = [
        Strip(f"value of {asked}", v, "value"),
        Strip("× the weight", row[key] * v),
        Strip("the head's output", output),
    ]
    clicks = [Click(focus.token), Click(param, by="column")]
    board.show(
        figures.weight_map(
            attention,
            head,
            query,
            key,
            square=True,
            clicks=clicks,
            width=21,
            title=f"{focus.name.capitalize()}: click any cell",
        ),
        [
            Strips(scoring, shared=False, title="Multiplied element by element", width=24),
            Strips(mixing, title="What the value contributes"),
        ],
        Table(
            ["Step", "Result"],
            [[name, safe.number(value)] for name, value in lines],
            lit=[5],
            title="From score to weight",
            width=15,
        ),
        taken=21.8,
        needs=focus.params,
    )
    parts.notice(
        "The query of {} and the key of {} score {}. {} That value, so weighted, has length "
        "{:.2f}; the head's whole output has {:.2f}.",
        safe.word(asker), safe.word(asked), safe.number(score),
        "The mask hides this key, so its weight is exactly 0."
        if math.isinf(masked)
        else f"Against the other keys, that earns {row[key]:.0%} of the attention.",
        float(np.linalg.norm(row[key] * v)), float(np.linalg.norm(output)),
    )  # fmt: skip
    return Folds(lambda: formulas.attention_row(attention, head, query, key), [attend])
