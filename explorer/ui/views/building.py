"""Attention built up: by hand in two dimensions, and from a plain average to several heads."""

import numpy as np
import streamlit as st

from explorer.attention.dot_product import Steps, attend
from explorer.models.ladder import climb
from explorer.ui import address, bundled, controls, parts, passages, safe
from explorer.ui.figures import board, envelope
from explorer.ui.figures.attention import labels
from explorer.ui.figures.board import Frame
from explorer.ui.figures.panels import Axis, Click, Heat, Strip, Strips
from explorer.ui.parts import Folds

REACH = 5
QUERY = address.numbers("query", [1, 0.5], REACH)
KEYS = address.numbers("keys", [2, 0, 0, 2, -2, -1], REACH)
VALUES = address.numbers("values", [4, 1, -1, 4, -3, -3], REACH)


def show_hand() -> Folds:
    data = {"names": ["A", "B", "C"], "reach": REACH, "taken": 18.6}
    envelope.show("hand", data, params=[QUERY, KEYS, VALUES])
    parts.caption(
        "This is a toy: you set the vectors, and points snap to halves. A model learns them."
    )

    def maths() -> None:
        query, keys = np.array(QUERY.get()), np.reshape(KEYS.get(), (3, 2))
        powers = [rf"e^{{{score:g}/\sqrt2}}" for score in keys @ query]
        weights = np.exp(keys @ query / np.sqrt(2))
        st.latex(
            rf"w_A = \frac{{{powers[0]}}}{{{' + '.join(powers)}}} = "
            rf"{weights[0] / weights.sum():.3f}"
        )

    return Folds(maths, [attend])


def show_ladder() -> Folds:
    model = bundled.encoder("tiny-bert")
    config = model.network.config
    with controls.row():
        passage = passages.choose(model, "The cat sat on the mat and slept.", 12)
        layer = controls.number("Layer", address.whole("layer", 1, 0, config.layers - 1), width=8)
        head = controls.number("Head", address.whole("head", 0, 0, config.heads - 1), width=8)
    ladder, tokens = climb(model, passage.ids, layer), labels(model.tokenizer.labels(passage.ids))
    token = address.whole("token", 3, 0, len(tokens) - 1)
    at, me = token.get(), safe.word(tokens[token.get()])
    rows, columns = Axis(tokens, "query", "query", at), Axis(tokens, "key", "key")
    given = Strip("its input", ladder.inputs[at].numpy())

    def rung(steps: Steps, own: int | None, label: str, sentence: str, *values: object) -> Frame:
        weights, output = (
            part.numpy() if own is None else part[own].numpy()
            for part in (steps.weights, steps.output)
        )
        strips = [given]
        if own is not None:
            strips.append(Strip("its query", ladder.queries[own, at].numpy(), "query"))
        strips.append(Strip("its output", output[at], "value"))
        heat = Heat(
            weights,
            rows,
            columns,
            limit=1 if own is not None else 0.3,
            clicks=[Click(token)],
            width=30,
        )
        return Frame(
            [heat, Strips(strips, shared=False, title=tokens[at], width=24)],
            safe.fill(sentence, *values),
            label,
        )

    def peak(steps: Steps) -> float:
        return steps.weights[head].max(dim=-1).values.mean().item()

    favourite = safe.word(tokens[int(ladder.scaled.weights[head, at].argmax())])
    frames = [
        rung(
            ladder.mean,
            None,
            "1. The mean",
            "The simplest way to use context: average all {} vectors. But now every token has the "
            "same output, and {} has lost itself.",
            len(tokens),
            me,
        ),
        rung(
            ladder.similarity,
            None,
            "2. Weigh by similarity",
            "Weigh each vector by a softmax of its cosine with the asker. Outputs now differ, but "
            "{} is most like itself ({:.0%}), and can only find more of the same.",
            me,
            ladder.similarity.weights[at, at].item(),
        ),
        rung(
            ladder.unscaled,
            head,
            "3. Queries, keys, values",
            "Learned matrices make a query, a key and a value of each vector, so {} can look for "
            "something unlike itself: here {}. Unscaled, the softmax saturates: a row's largest "
            "weight averages {:.0%}.",
            me,
            favourite,
            peak(ladder.unscaled),
        ),
        rung(
            ladder.scaled,
            head,
            "4. Scale",
            "Dividing the scores by √{} takes that from {:.0%} to {:.0%}. A saturated softmax "
            "passes back almost no gradient, so this is what lets it learn.",
            config.d_head,
            peak(ladder.unscaled),
            peak(ladder.scaled),
        ),
    ]
    every = [
        Heat(each.numpy(), rows, columns, title=f"Head {n}", width=12, clicks=[Click(token)])
        for n, each in enumerate(ladder.scaled.weights)
    ]
    joined = [
        Strip(f"{config.heads} outputs, end to end", ladder.joined[at].numpy(), "value"),
        Strip("× the output matrix", ladder.projected[at].numpy(), "accent"),
    ]
    sentence = safe.fill(
        "{} heads do this side by side, each with its own matrices. For {}, their outputs of {} "
        "numbers are concatenated and projected to {}.",
        config.heads,
        me,
        config.d_head,
        config.d_model,
    )
    frames.append(
        Frame(every, sentence, "5. Several heads", Strips(joined, shared=False, height=4))
    )
    board.play(frames, address.step(len(frames)), taken=23.6, pace=4000)
    passage.explain()

    def maths() -> None:
        st.latex(
            r"\tfrac1n \sum_j x_j \;\to\; \sum_j \text{softmax}_j(\cos(x_i, x_j))\, x_j \;\to\; "
            r"\text{softmax}\!\left(\frac{QK^\top}{\sqrt{"
            + str(config.d_head)
            + r"}}\right) V \;\to\; [\text{head}_0, \dots]\, W_O"
        )

    return Folds(maths, [climb, attend])
