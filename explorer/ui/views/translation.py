"""Decoding step by step, the fixed-vector bottleneck, and why recurrence was given up."""

from dataclasses import dataclass
from functools import partial

import numpy as np
import streamlit as st

from explorer.attention.dot_product import attend, replay
from explorer.charts import lines, notation
from explorer.models.bahdanau import AdditiveAttention, Bahdanau
from explorer.models.gradients import gradient_by_distance
from explorer.training.translation_scores import LENGTHS
from explorer.ui import address, bundled, cache, controls, parts, passages, safe
from explorer.ui.figures import board
from explorer.ui.figures.attention import labels
from explorer.ui.figures.board import Frame
from explorer.ui.figures.panels import (
    Axis,
    Box,
    Click,
    Diagram,
    Heat,
    Panel,
    Strip,
    Strips,
    Table,
    Wire,
    guess_bars,
)
from explorer.ui.parts import Folds

MODELS = {
    "bahdanau-no-attention": "GRU, one fixed vector",
    "bahdanau": "GRU with attention",
    "translator": "Transformer",
}
SENTENCE = "I have a black cat."


@dataclass(frozen=True)
class Decoding:
    """One head's reading of the source. Row i is the step that wrote `written[i]`."""

    title: str
    source: list[str]
    written: list[str]
    scores: np.ndarray
    weights: np.ndarray
    contexts: np.ndarray
    candidates: list[list[tuple[str, float]]]

    @classmethod
    def of(cls, name: str, text: str, head: tuple[int, int], title: str) -> "Decoding":
        model = bundled.model(name)
        ids = passages.read(model, text, 24).ids
        trace = cache.shared.compute(("trace", name, tuple(ids)), partial(model.trace_ids, ids))
        cross, candidates = trace.maps["cross"], [each.guesses for each in model.predict(trace, 4)]
        additive = cross.additive_scores
        scores = replay(cross, *head).scaled.numpy() if additive is None else additive[head]
        written = labels([*trace.tokens[1:], candidates[-1][0][0]])
        weights = cross.weights[head]
        return cls(
            title,
            labels(cross.key_tokens),
            written,
            scores,
            weights,
            weights @ cross.values[head],
            candidates,
        )

    def columns(self, step: int, param: address.Whole) -> list[board.Column]:
        at = min(step, len(self.written) - 1)
        rows, columns = (
            Axis(self.written, "writing", "query", at),
            Axis(self.source, "reading", "key"),
        )
        order = np.argsort(-self.weights[at])[:3]
        rows_shown = [
            [self.source[key], safe.number(self.scores[at, key], 1), f"{self.weights[at, key]:.0%}"]
            for key in order
        ]
        side: list[Panel] = [
            Table(["Reads", "Score", "Weight"], rows_shown, [0], width=12, height=2.3),
            Strips([Strip("", self.contexts[at], "value")], title="Context vector", height=1.3),
            guess_bars(self.candidates[at][:3], lit=[0], title="Candidates", height=2.4),
        ]
        return [
            Heat(
                self.weights,
                rows,
                columns,
                revealed=at + 1,
                title=self.title,
                clicks=[Click(param)],
                width=19,
            ),
            side,
        ]

    def describe(self, step: int) -> safe.Html:
        if step >= len(self.written):
            return safe.Html("has finished")
        key = int(self.weights[step].argmax())
        return safe.fill(
            "puts {:.0%} on {} and writes {}",
            float(self.weights[step, key]),
            safe.word(self.source[key]),
            safe.word(self.written[step]),
        )


def show_decoding() -> Folds:
    config = bundled.card("translator").config
    with controls.row():
        passage = passages.choose(bundled.model("translator"), SENTENCE, 24, short=True)
        with controls.more():
            layer = controls.slider(
                "The transformer's layer", address.whole("layer", 1, 0, config["layers"] - 1)
            )
            head = controls.slider("Its head", address.whole("head", 2, 0, config["heads"] - 1))
    gru = Decoding.of("bahdanau", passage.text, (0, 0), "GRU with Bahdanau's attention")
    transformer = Decoding.of(
        "translator", passage.text, (layer, head), f"Transformer: layer {layer}, head {head}"
    )
    count = max(len(gru.written), len(transformer.written))
    backward = np.flatnonzero(np.diff(gru.weights[:-2].argmax(axis=1)) < 0)
    step = address.step(count, int(backward[0]) + 1 if backward.size else 0)
    frames = [
        Frame(
            [*gru.columns(at, step), *transformer.columns(at, step)],
            safe.fill(
                "The GRU {}; the transformer {}. Scores become weights, and the weights mix the "
                "English words' vectors into a fresh <i>context vector</i> for each French token.",
                gru.describe(at),
                transformer.describe(at),
            ),
            f"French token {at + 1}",
        )
        for at in range(count)
    ]
    board.play(frames, step, taken=23.6)
    if max(count, len(gru.source)) > 14:
        parts.caption("Not every token may have room for its label. Hover over a cell to read it.")
    passage.explain()

    def maths() -> None:
        at = min(step.get(), len(gru.written) - 1)
        key = int(gru.weights[at].argmax())
        st.latex(
            r"e_{ij} = v^\top \tanh(W s_{i-1} + U h_j) \qquad \alpha_{ij} = "
            r"\text{softmax}_j(e_{ij}) \qquad c_i = \sum_j \alpha_{ij} h_j"
        )
        st.latex(
            rf"\alpha_{{{at},{key}}} = \exp({gru.scores[at, key]:.2f}) \,/\, "
            rf"{np.exp(gru.scores[at]).sum():.2f} = {gru.weights[at, key]:.3f}"
        )
        st.write(
            "The GRU asks with its previous state s, and h is a word's state in the encoder. The "
            "transformer scores by a scaled dot product instead."
        )

    return Folds(maths, [AdditiveAttention.forward, attend])


def show_lengths() -> Folds:
    with controls.row():
        passage = passages.choose(
            bundled.model("translator"),
            "When I got home yesterday, my brother was reading a book in the garden with his "
            "friends.",
            48,
        )
    scores = {name: bundled.card(name).scores for name in MODELS}
    bands = [f"{least}_to_{most}" for least, most in LENGTHS]
    rows = [
        (
            MODELS[name],
            f"{band.replace('_to_', '–')} ({each[f'pairs_{band}']})",
            *(each[f"{part}_{band}"] for part in ("bleu", "low", "high")),
        )
        for name, each in scores.items()
        for band in bands
    ]
    left, right = st.columns([3, 2], gap="medium")
    with left:
        parts.chart(
            lines.curves(rows, "English words (and how many pairs)", "BLEU", ordinal=True),
            "Translation quality against sentence length",
            height=21,
        )
    with right:
        written = [["The English", safe.shorten(passage.text, 240)]]
        for name, title in MODELS.items():
            model = bundled.model(name)
            ids = passages.read(model, passage.text, 48).ids
            trace = cache.shared.compute(("trace", name, tuple(ids)), partial(model.trace_ids, ids))
            written.append([title, "".join(trace.tokens[1:])])
        parts.table(["Version", "Sentence"], written)
    without, attending = (
        [scores[name][f"bleu_{band}"] for band in bands] for name in list(MODELS)[:2]
    )
    parts.notice(
        "Without attention, the whole sentence must fit in one vector. For {} to {} words, that "
        "takes BLEU from {:.1f} down to {:.1f}. For {} to {} words, from {:.1f} down to {:.1f}.",
        *(part for at in (0, -2) for part in (*LENGTHS[at], attending[at], without[at])),
    )
    parts.caption(
        "BLEU, from 0 to 100, counts the phrases shared with a person's translation. Bands are 95% "
        "bootstrap intervals. The pairs are the test set and, as long pairs are rare, long ones "
        "that were held out before training. The models learned from everyday sentences, and make "
        "little of a novel's."
    )
    passage.explain()
    formula = (
        r"\text{without attention: } c_i = [\overrightarrow{h}_n, \overleftarrow{h}_1] \text{ for "
        r"every } i \qquad \text{with: } c_i = \sum_j \alpha_{ij} h_j"
    )
    return Folds(lambda: st.latex(formula), [Bahdanau.read, Bahdanau.advance])


def show_recurrence() -> Folds:
    model = bundled.model("translator")
    with controls.row():
        passage = passages.choose(model, SENTENCE, 8)
        bias = controls.dial(
            "The GRU's bias toward keeping its state", address.real("keep", 0, 0, 5, 0.5), width=18
        )
    tokens = labels(model.trace_ids(passage.ids).maps["encoder"].key_tokens[1:])
    count, frames = len(tokens), []
    words = [Box(x, 1.6, token, colour="text", plain=True) for x, token in enumerate(tokens)]
    for step in range(count):
        chain = [Wire([(x, 1.3), (x, 0)], lit=x == step) for x in range(count)]
        chain += [Wire([(x - 1, 0), (x, 0)], lit=x == step) for x in range(1, count)]
        states = [
            Box(x, 0, "✓" * (x < step), 0.55, lit=x == step, tip=f"step {x + 1}")
            for x in range(count)
        ]
        web = [
            Wire([(a, 1.3), (b, 0.25)], lit=step == 0, head=False)
            for a in range(count)
            for b in range(count)
        ]
        at_once = [
            Box(x, 0, "✓" * (step > 0), 0.55, lit=step == 0, tip="step 1") for x in range(count)
        ]
        pictures = [
            Diagram(states + words, chain, count, 2.5, title=f"RNN: step {step + 1} of {count}"),
            Diagram(
                at_once + words,
                web,
                count,
                2.5,
                title="Attention: " + ("finished" if step else "all in step 1"),
            ),
        ]
        frames.append(Frame([pictures], label=f"Step {step + 1}"))
    sizes = cache.shared.compute(
        ("gradients", bias), partial(gradient_by_distance, 61, keep_bias=bias)
    )
    left, right = st.columns(2, gap="medium")
    with left:
        board.play(frames, address.step(count), taken=24, pace=700)
    with right:
        rows = [
            (name, distance, float(size))
            for name, each in sizes.items()
            for distance, size in enumerate(each, start=1)
        ]
        parts.chart(
            lines.curves(rows, "distance back, in tokens", "size of the gradient", log_y=True),
            "Gradient size against distance",
            height=22,
        )
    fades = [f"{each[49] / each[0]:.1g}" for each in sizes.values()]
    parts.notice(
        "An RNN needs {} steps, one after another; attention needs one. Training learns from "
        "the gradient, and going 50 tokens back multiplies that by {} in a plain RNN, by {} in "
        "a GRU, and by {} with attention.",
        count, *map(notation.scientific, fades),
    )  # fmt: skip
    parts.caption(
        "The three networks are untrained, as at the start of training, on random inputs. Gates "
        "that learn to stay shut slow the GRU's decay: try the bias."
    )
    passage.explain()
    formula = (
        r"\frac{\partial h_t}{\partial h_{t-n}} = \prod_{i=0}^{n-1} \frac{\partial "
        r"h_{t-i}}{\partial h_{t-i-1}} \approx "
        + (
            rf"{(sizes['Plain RNN'][49] / sizes['Plain RNN'][0]) ** (1 / 49):.2f}^{{\,n}} "
            rf"\text{{ in this RNN}}"
        )
    )
    return Folds(lambda: st.latex(formula), [gradient_by_distance])
