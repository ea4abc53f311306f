"""The block-recurrent cell at work on a text, with its state tampered with, and its variants."""

from dataclasses import dataclass
from functools import partial

import numpy as np
import streamlit as st

from explorer.errors import InputError
from explorer.models.long import gates
from explorer.models.long.decoder import LongDecoder
from explorer.models.long.network import FeedbackTransformer
from explorer.models.long.recurrent import Cell, RecurrentBlock
from explorer.ui import address, bundled, cache, controls, parts, passages, safe, sheet, texts
from explorer.ui.figures import board
from explorer.ui.figures.attention import labels
from explorer.ui.figures.board import Frame
from explorer.ui.figures.panels import (
    Axis,
    Box,
    Click,
    Diagram,
    Heat,
    Strip,
    Strips,
    Table,
    Text,
    Wire,
)
from explorer.ui.parts import Folds

LONGEST = 4095  # And the start token.
UPDATES = {
    "skip": ("gate", "projection"),
    "single": ("MLP, gate", "MLP"),
    "dual": ("two gates", "projection, then MLP"),
}


@dataclass(frozen=True)
class Blocks:
    """What the cell did with each block, as small arrays."""

    reading: np.ndarray  # (block, head, state, token), as is `writing`.
    writing: np.ndarray
    kept: np.ndarray  # (block, d_model)
    changed: np.ndarray  # (block, state): how far each vector moved, over its length.
    losses: np.ndarray

    @classmethod
    def of(cls, model: LongDecoder, ids: list[int]) -> "Blocks":
        read = model.read(ids)
        arrays = [
            (
                s.tokens_to_state.weights[0].mT,
                s.state_to_tokens.weights[0],
                s.kept[0].mean(dim=0),
                ((s.after - s.before).norm(dim=-1) / s.after.norm(dim=-1))[0],
            )
            for s in read.steps
        ]
        reading, writing, kept, changed = (
            np.stack([part.detach().numpy() for part in each]) for each in zip(*arrays, strict=True)
        )
        return cls(reading, writing, kept, changed, read.losses)


def choose_passage(model: LongDecoder) -> passages.Passage:
    return passages.read(model, passages.from_corpus(texts.require("topics").corpus, 40), LONGEST)


def blocks_of(model: LongDecoder, ids: list[int]) -> Blocks:
    return cache.shared.compute(("blocks", *ids), partial(Blocks.of, model, ids))


def cell_diagram(lit: str, gate: str = "gate", **options: object) -> Diagram:
    """Tokens go up, and the state goes across. `lit` is "vertical", "horizontal" or neither."""
    up, across = lit == "vertical", lit == "horizontal"
    boxes = [
        Box(2.2, 3.1, "block's tokens", 2, "query", up or across),
        Box(1.5, 2, "attend to state", 1.65, "query", up),
        Box(3.3, 2, "attend to window", 1.8, "query", up),
        Box(2.4, 1, "project, add, MLP", 2.2, "query", up),
        Box(2.4, 0, "to the next layer", 2, "muted", plain=True),
        Box(0, 4.8, "state", 0.9, "value", up or across),
        Box(1.9, 4.3, "attend to block", 1.7, "value", across),
        Box(1.9, 5.3, "attend to itself", 1.7, "value", across),
        Box(3.8, 4.8, gate, 1.35, "value", across),
        Box(5.2, 4.8, "next", 0.65, "muted", plain=True),
    ]
    vertical = [(0, 1), (0, 2), (1, 3), (2, 3), (3, 4)]
    horizontal = [(0, 6), (5, 6), (5, 7), (6, 8), (7, 8), (8, 9)]
    wires = [
        Wire([(boxes[a].x, boxes[a].y), (boxes[b].x, boxes[b].y)], colour, on)
        for pairs, colour, on in [(vertical, "query", up), (horizontal, "value", across)]
        for a, b in pairs
    ]
    wires.append(Wire([(0, 4.8), (0, 2), (1.5, 2)], "query", up))
    return Diagram(boxes, wires, 6.1, 6.3, **options)  # type: ignore[arg-type]


def show_blocks() -> Folds:
    model = bundled.long("block-recurrent")
    config = model.network.config
    with controls.row():
        passage = choose_passage(model)
        head = controls.number("Head", address.whole("head", 0, 0, config.heads - 1), width=8)
    found, tokens = blocks_of(model, passage.ids), labels(model.labels(passage.ids))
    drawn = {way: cell_diagram(way, width=25) for way in ("vertical", "horizontal")}
    frames = []
    for block in range(len(found.kept)):
        own = tokens[block * config.window :][: config.window]
        strips = [
            Strip("kept, by dimension", found.kept[block], "value"),
            Strip("change, by state vector", found.changed[block]),
        ]
        for way, weights in [("vertical", found.reading), ("horizontal", found.writing)]:
            shown = weights[block, head, :, : len(own)]
            state, token = np.unravel_index(shown.argmax(), shown.shape)
            title = (
                "Tokens → state: each column sums to 1"
                if way == "vertical"
                else "State → tokens: each row sums to 1"
            )
            heat = Heat(
                shown,
                Axis.numbered(config.states, "state vector", int(state)),
                Axis(own, chosen=int(token)),
                limit=float(shown.max()),
                digits=9,
                title=title,
                width=44,
                height=4.2,
            )
            sentence = (
                safe.fill(
                    "The tokens read the state as it was <i>before</i> this block. The strongest "
                    "link is {} giving {:.0%} to vector {}.",
                    safe.word(own[token]),
                    float(shown.max()),
                    int(state),
                )
                if way == "vertical"
                else safe.fill(
                    "Then the state reads the block: vector {} gives {:.0%} to {}. The gate keeps "
                    "{:.0%} of the old state on average, and the vectors move by {:.0%} of their "
                    "length.",
                    int(state),
                    float(shown.max()),
                    safe.word(own[token]),
                    float(found.kept[block].mean()),
                    float(found.changed[block].mean()),
                )
            )
            frames.append(
                Frame(
                    [drawn[way], [heat, Strips(strips, shared=False)]],
                    sentence,
                    f"Block {block}, {way}",
                )
            )
    board.play(frames, address.step(len(frames), 3), taken=23.6)
    passage.explain()
    scores = [
        bundled.card(name).scores["bits_per_byte"] for name in ("block-recurrent", "sliding-window")
    ]
    parts.caption(
        "{:,} tokens, in blocks of {}. This model learned from old novels, with a fixed gate: the "
        "same in every block. On held-out books it needs {:.3f} bits a byte, and a sliding-window "
        "model with one more layer {:.3f}.",
        len(tokens), config.window, *scores,
    )  # fmt: skip
    formula = (
        rf"c' = g \odot c + (1 - g) \odot z \qquad g = \sigma(b), \text{{ from }} "
        rf"{found.kept.min():.2f} \text{{ to }} {found.kept.max():.2f}"
    )
    return Folds(
        lambda: st.latex(formula), [Cell.forward, RecurrentBlock.forward, gates.FixedGate.forward]
    )


def show_tampering() -> Folds:
    model = bundled.long("block-recurrent")
    size = model.network.config.window
    with controls.row():
        passage = choose_passage(model)
        ids, count = passage.ids, -(-(len(passage.ids) - 1) // size)
        how = controls.buttons(
            "State", address.choice("tamper", {"wipe": "Wipe", "freeze": "Freeze"})
        )
        at = controls.number(
            "At block",
            address.whole("block", 2, 1, max(count - 1, 1)),
            resets=controls.named(["step"]),
            width=8,
        )
    if count < 2:
        raise InputError(
            f"The state only matters after the first {size} tokens. Take more sentences, or a "
            "longer text."
        )
    tampered = cache.shared.compute(
        ("tampered", how, at, *ids), lambda: model.read(ids, **{how: at}).losses
    )
    untouched, tokens = blocks_of(model, ids).losses, labels(model.labels(ids))[1:]
    harm = tampered - untouched
    by_block = np.array([harm[first : first + size].mean() for first in range(0, len(harm), size)])
    step, worst = address.step(count, at + (how == "freeze")), int(harm.argmax())
    limit, frames = max(float(np.abs(by_block).max()), 1e-3), []
    for block in range(count):
        part = slice(block * size, (block + 1) * size)
        banner = Heat(
            by_block[None],
            Axis(["mean"]),
            Axis.numbered(count, chosen=block),
            "extra loss",
            True,
            limit,
            3,
            title="Extra loss in each block. Click one",
            height=5.2,
            clicks=[Click(step, by="column")],
        )
        text = Text(
            tokens[part],
            harm[part],
            "extra loss",
            True,
            max(float(np.abs(harm).max()), 0.1),
            title="Red tokens became harder to predict, and blue ones easier",
        )
        usual = float(untouched[part].mean())
        sentence = safe.fill(
            "With the state {} at block {}, the loss in block {} changes by {} a token, from "
            "{:.2f}{}. The token that suffers most is {} in block {}, by {:.2f}. The window still "
            "carries the last {} tokens or so.",
            {"wipe": "wiped", "freeze": "frozen"}[how],
            at,
            block,
            safe.number(by_block[block]),
            usual,
            ": next to nothing" * bool(0 < abs(by_block[block]) < 0.01 * usual),
            safe.word(tokens[worst]),
            worst // size,
            float(harm[worst]),
            model.network.config.layers * (size - 1),
        )
        frames.append(Frame([text], sentence, f"Block {block}", banner))
    board.play(frames, step, taken=23.6)
    passage.explain()
    formula = (
        rf"\text{{extra loss}} = \ln P(\text{{token}}) - \ln P_\text{{tampered}}(\text{{token}}) "
        rf"\qquad \text{{in all: }} {harm.sum():.2f}"
    )
    return Folds(lambda: st.latex(formula), [LongDecoder.read])


def stack_diagram(config: dict, feedback: bool) -> Diagram:
    layers, special = config["layers"], config["special_layer"]
    boxes = [
        Box(
            x,
            layers - 1 - layer,
            "recurrent" if layer == special else f"layer {layer}",
            1.25,
            "value" if layer == special else "muted",
            layer == special,
        )
        for x in (0.2, 2.4)
        for layer in range(layers)
    ]
    wires = [Wire([(x, y + 1), (x, y)]) for x in (0.2, 2.4) for y in range(layers - 1)]
    height = layers - 1 - special
    wires += [
        Wire([(0.2, height), (1.3, height), (1.3, y), (2.4, y)], "value", True)
        for y in (range(layers) if feedback else [height])
    ]
    return Diagram(boxes, wires, 3.6, layers, title="One block, and the next", width=14)


def show_variants() -> Folds:
    card = bundled.card("long-study")
    sheet.current().credit("the recorded long-study")
    variants = card.training["variants"]
    names = [
        [
            "feedback" if each["feedback"] else "one layer",
            each["gate"].replace("lstm", "LSTM"),
            each["update"],
        ]
        for each in variants
    ]
    rows = [
        [*name, f"{each['parameters']:,}", f"{each['milliseconds']:.0f}"]
        for name, each in zip(names, variants, strict=True)
    ]
    step, base, frames = address.step(len(variants)), variants[0], []
    for at, each in enumerate(variants):
        twin = variants[(at + len(variants) // 2) % len(variants)]
        slower = (each["milliseconds"] / twin["milliseconds"]) ** (1 if each["feedback"] else -1)
        more = each["parameters"] - base["parameters"]
        sentence = safe.fill(
            "{} {} {} Feedback makes its step take {:.1f} times as long.",
            "Every layer reads the state, so the whole stack must wait for each block."
            if each["feedback"]
            else "Only one layer recurs; the others take the whole text at once.",
            "An LSTM gate decides from the text what to keep."
            if each["gate"] == "lstm"
            else "A fixed gate keeps a learned, constant share.",
            f"This has {more:,} more parameters than the first."
            if more
            else "This is the simplest.",
            slower,
        )
        columns = [
            stack_diagram(card.config["config"], each["feedback"]),
            cell_diagram(
                "horizontal",
                UPDATES[each["update"]][0],
                title=f"The cell, with a gated {UPDATES[each['update']][1]}",
                width=24,
            ),
            Table(
                ["Stack", "Gate", "Update", "Parameters", "ms a step"],
                rows,
                [at],
                clicks=[Click(step)],
                width=22,
            ),
        ]
        frames.append(Frame(columns, sentence, ", ".join(names[at])))
    board.play(frames, step, taken=19.2, pace=2500)
    parts.caption(
        "A step is a recorded forward and backward pass over {:,} tokens on one processor core, "
        "without the output layer.",
        card.config["rows"] * card.config["length"],
    )
    formula = (
        r"\text{fixed: } c' = g \odot c + (1 - g) \odot z \qquad \text{LSTM: } c' = \sigma(W_f h "
        r"+ b_f + 1) \odot c + \sigma(W_i h + b_i - 1) \odot z"
    )
    return Folds(
        lambda: st.latex(formula),
        [
            gates.FixedGate.forward,
            gates.LstmGate.forward,
            gates.Dual.forward,
            FeedbackTransformer.run,
        ],
    )
