"""A diagram of a transformer, which follows one token with its real vectors."""

from dataclasses import dataclass, replace

import numpy as np
import streamlit as st

from explorer.attention.trace import Trace
from explorer.models import probes
from explorer.models.block import Block
from explorer.models.changes import Changes
from explorer.models.journey import Journey, follow
from explorer.models.transformer import Transformer
from explorer.ui import address, bundled, controls, parts, passages, safe
from explorer.ui.experiments.transformer import SENTENCES
from explorer.ui.figures import board
from explorer.ui.figures.attention import labels
from explorer.ui.figures.board import Frame
from explorer.ui.figures.panels import Bars, Box, Click, Diagram, Strip, Strips, Text, Wire
from explorer.ui.parts import Folds

FAMILIES = {
    "tiny-gpt": "Decoder: continue",
    "tiny-bert": "Encoder: fill a blank",
    "translator": "Both: translate",
}
ATTENTIONS = {
    "decoder": "Attention, causal",
    "encoder": "Attention, both ways",
    "translator": "Attention, causal",
}
LONGEST = 20


@dataclass(frozen=True)
class Stop:
    """One box of the diagram."""

    name: str
    strips: list[Strip]
    about: str
    aside: bool = False  # On a branch that leaves the stream and joins it again.
    colour: str = "accent"
    weights: np.ndarray | None = None
    across: bool = False


def stops_of(journey: Journey, layer: int, family: str, off: int | None) -> list[Stop]:
    def length(vector: np.ndarray) -> str:
        return f"{np.linalg.norm(vector):.1f}"

    word, place = Strip("word", journey.word), Strip("position", journey.position)
    stops = [
        Stop(
            "Embedding",
            [word],
            f"Its id picks one row of the token table: {len(journey.word)} learned numbers, the "
            "same wherever it stands.",
        ),
        Stop(
            "+ position",
            [word, place, Strip("sum", journey.word + journey.position, "accent")],
            "Its position's waves are added. The sum begins the residual stream, which every "
            "layer reads and adds to.",
        ),
    ]
    names = {"attention": ATTENTIONS[family], "cross": "Attention to the English", "mlp": "MLP"}
    jobs = {
        "attention": (
            "The heads gather values from other tokens (shaded above by their mean weight)"
        ),
        "cross": "Its queries meet the encoder's keys and values (shaded by their mean weight)",
        "mlp": "The MLP works on this token alone: it widens the vector, bends it, and narrows it",
    }
    for kind, part in journey.layers[layer].items():
        stream, normed = Strip("stream", part.before), Strip("normalised", part.normed)
        output, cut = Strip("output", part.output, "value"), kind == "attention" and off == layer
        weights = None if part.weights is None else part.weights.mean(axis=0)
        stops += [
            Stop(
                "Norm",
                [stream, normed],
                f"A copy of the stream, of length {length(part.before)}, is brought to a standard "
                f"size, {length(part.normed)}, for the next part to read.",
                True,
                "muted",
            ),
            Stop(
                names[kind],
                [normed, output],
                f"{jobs[kind]}. The output, of length {length(part.output)}, will join a stream "
                f"of length {length(part.before)}.",
                True,
                "value" if kind == "mlp" else "key",
                weights,
                kind == "cross",
            ),
            Stop(
                "no residual" if cut else "+ residual",
                [stream, output, Strip("new stream", part.after, "accent")],
                "With this connection off, the output replaces the stream, and what the token had "
                "gathered is lost."
                if cut
                else (
                    "The output is added to the stream, whose length goes from "
                    f"{length(part.before)} to {length(part.after)}. Nothing is overwritten."
                ),
            ),
        ]
    last = [
        Strip("last stream", journey.layers[-1]["mlp"].after),
        Strip("normalised", journey.normed, "accent"),
    ]
    return [
        *stops,
        Stop(
            "Norm, logits, softmax",
            last,
            "After the last layer, the vector is multiplied with every row of the token table. "
            "Those scores, the logits, become probabilities.",
        ),
    ]


def diagram(stops: list[Stop], layer: int, layers: int) -> Diagram:
    """The stream runs down the left. Each norm and its part share a row on the right."""
    boxes: list[Box] = []
    wires: list[Wire] = []
    y = -1.0
    for index, stop in enumerate(stops):
        if not stop.aside:
            y += 1 + 0.7 * (index == len(stops) - 1)
            boxes.append(
                Box(
                    0.5 + 0.6 * (index == len(stops) - 1),
                    y,
                    stop.name,
                    3 if index == len(stops) - 1 else 1.8,
                )
            )
            above = next((box.y for box in boxes[-2::-1] if box.x == 0.5), None)
            if above is not None and stop.name != "no residual":
                wires.append(Wire([(0.5, above), (0.5, y)], lit=True))
            if stops[index - 1].aside:
                wires.append(Wire([(4.2, y - 1), (4.2, y), (0.5, y)]))
        elif stop.name == "Norm":
            y += 1 + 0.7 * (index == 2)
            boxes.append(Box(1.8, y, stop.name, 1.1, stop.colour))
            wires += [
                Wire([(0.5, y - 1 - 0.7 * (index == 2)), (0.5, y), (1.8, y)]),
                Wire([(1.8, y), (4.2, y)]),
            ]
        else:
            boxes.append(Box(4.2, y, stop.name, 3.1, stop.colour))
    notes = [
        (1.75, f"Layer {layer}, of {layers} layers"),
        (y - 0.85, "then any later layers" * (layer < layers - 1)),
    ]
    boxes += [Box(3.6, at, text, 3.5, "muted", plain=True) for at, text in notes]
    return Diagram(boxes, wires, 6.4, y + 1, width=21)


def show() -> Folds:
    with controls.row():
        name = controls.buttons(
            "Kind",
            address.choice("model", FAMILIES),
            resets=controls.named(["text", "token", "step", "layer", "residual"]),
        )
        model = bundled.model(name)
        passage = passages.choose(model, SENTENCES[model.family], LONGEST)
        usual = model.trace_ids(passage.ids)
        layers = len(usual.residual) - 1
        with controls.more():
            layer = controls.slider("Layer", address.whole("layer", 0, 0, layers - 1))
            cuts = {"on": "All on"} | {str(each): f"Off in layer {each}" for each in range(layers)}
            residual = controls.menu(
                "Residual connection around attention", address.choice("residual", cuts)
            )
    off = None if residual == "on" else int(residual)
    changes, tokens = Changes(residual_off=off), labels(usual.tokens)
    token = address.whole("token", probes.asking_position(model, usual), 0, len(tokens) - 1)
    position = token.get()
    journey = follow(model, passage.ids, position, changes)
    stops = stops_of(journey, layer, model.family, off)

    whole = model.log_probabilities(usual, position).exp()
    now = (
        whole
        if off is None
        else model.log_probabilities(model.trace_ids(passage.ids, changes=changes), position).exp()
    )
    best = list(dict.fromkeys([int(whole.argmax()), *now.topk(6).indices.tolist()]))[:6]
    guesses = Bars(
        labels([model.label(each) for each in best]),
        now[best].numpy(),
        None if off is None else whole[best].numpy(),
        title="What belongs here?" if model.family == "encoder" else "What comes next?",
        caption="" if off is None else "Outlines: with the residual on",
        most=0.5,
        width=12,
    )
    ending = safe.fill(
        " The model finally gives {} {:.1%}.", safe.word(guesses.labels[0]), now[best[0]].item()
    )
    if off is not None:
        ending += safe.fill(" With every residual on, that is {:.1%}.", whole[best[0]].item())

    step = address.step(len(stops), 3)
    plan = replace(diagram(stops, layer, layers), clicks=[Click(step)])
    frames = [
        Frame(
            [
                replace(
                    plan, boxes=[replace(box, lit=at == index) for at, box in enumerate(plan.boxes)]
                ),
                [
                    *_texts(usual, stop, token),
                    Strips(
                        stop.strips,
                        shared=not stop.aside,
                        title=f"{tokens[position]}: {len(journey.word)} numbers in each vector",
                        height=2,
                    ),
                ],
                guesses,
            ],
            safe.fill("{} ", stop.about) + ending,
            stop.name,
        )
        for index, stop in enumerate(stops)
    ]
    board.play(frames, step, taken=23.6)
    passage.explain()
    parts.caption(
        "This is {}, as the diagram follows the bundled models only. Open models are in the last "
        "three tabs.",
        name,
    )

    def maths() -> None:
        part = journey.layers[layer]["attention"]
        st.latex(
            r"x \leftarrow x + \text{Attention}(\text{Norm}(x)) \qquad x \leftarrow x + "
            r"\text{MLP}(\text{Norm}(x))"
        )
        kept = part.after[0] - part.output[0]
        st.latex(
            rf"\text{{The first number, in layer {layer}: }} {kept:.3f} + ({part.output[0]:.3f}) "
            rf"= {part.after[0]:.3f}"
        )

    return Folds(maths, [Block.forward, Transformer.forward])


def _texts(trace: Trace, stop: Stop, token: address.Whole) -> list[Text]:
    own = Text(
        labels(trace.tokens),
        None if stop.across else stop.weights,
        "mean weight",
        limit=0.5,
        chosen=token.get(),
        title="Click a token to follow it",
        clicks=[Click(token)],
        width=24,
    )
    if "cross" not in trace.maps:
        return [own]
    english = labels(trace.maps["cross"].key_tokens)
    return [
        Text(
            english,
            stop.weights if stop.across else None,
            "mean weight",
            limit=0.5,
            title="The encoder has read",
            width=24,
        ),
        own,
    ]
