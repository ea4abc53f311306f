"""Which output rows each objective touches, what that costs, and what it does to learning."""

from functools import partial

import numpy as np
import streamlit as st
import torch

from explorer.counts.ngram_counts import START, UNKNOWN
from explorer.models import output_layers, sampled_gradients
from explorer.models.output_layers import OBJECTIVES, FullSoftmax, output_layer
from explorer.ui import address, bundled, cache, controls, parts, safe, sheet
from explorer.ui.figures import board
from explorer.ui.figures.board import Frame
from explorer.ui.figures.panels import Axis, Bars, Click, Heat
from explorer.ui.parts import Folds
from explorer.ui.views.next_word import SENTENCE, choose_tokens, explain_unknown

ABOUT = {
    "full": "Every word is scored, so that the probabilities can sum to 1.",
    "shortlist": (
        "Only the 500 commonest are scored, and one more row for “a rarer word”, which an n-gram "
        "model then picks."
    ),
    "balanced": (
        "Rows belong to the nodes of a tree, and only those on the word's path are scored. "
        "Finding the best word still takes them all."
    ),
    "huffman": "The same, in a tree that keeps common words near its root.",
    "sampled": (
        "The softmax is taken over the word and 50 drawn at random (some twice), corrected for "
        "how often each is drawn."
    ),
    "nce": (
        "Noise-contrastive estimation asks of the word and of 50 drawn ones only: real, or noise?"
    ),
    "negative": (
        "NCE without its correction. That is enough for word vectors, but its scores are not "
        "probabilities."
    ),
}
SAMPLES = (1, 3, 10, 30, 100, 300, 1000)
ACROSS = 80


def word_counts() -> np.ndarray:
    counts = bundled.counted().ngrams.counts
    never_predicted = np.array(counts.words) == START
    return np.where(never_predicted, 1, counts.levels[0].counts)


def show_rows() -> Folds:
    model = bundled.neural()
    with controls.row():
        _, tokens = choose_tokens(f"{SENTENCE} apple", 30)
        seed = controls.number("Seed", address.whole("seed", 0, 0, 9999), width=8)
    known = (token for token in reversed(tokens) if token.isalpha() and token in model.index)
    word = next(known, tokens[-1])
    target = model.index.get(word, model.index[UNKNOWN])
    layers: dict[str, FullSoftmax] = cache.shared.compute(
        "output layers", lambda: {name: output_layer(name, word_counts(), 1) for name in OBJECTIVES}
    )
    touched = {
        name: sorted(set(layer.touched(target, torch.Generator().manual_seed(seed))))
        for name, layer in layers.items()
    }
    step, vocab, frames = address.step(len(layers), 4), len(model.words), []
    sizes, names = np.array([len(rows) for rows in touched.values()]), list(OBJECTIVES.values())
    axes = (
        Axis([str(row) for row in range(0, vocab, ACROSS)]),
        Axis([f"+{n}"[1:] for n in range(ACROSS)]),
    )
    for at, (name, rows) in enumerate(touched.items()):
        cells = np.full(vocab, np.nan)
        cells[: layers[name].table.num_embeddings], by_word = 0, name not in ("balanced", "huffman")
        cells[rows] = 1
        marked = [min(target, rows[-1]) if name == "shortlist" else target] * by_word
        title = "Each square is one row of the output table" + (
            ": a word, commonest first" if by_word else ": a node of the tree"
        )
        grid = Heat(
            cells.reshape(-1, ACROSS),
            *axes,
            "touched",
            limit=1.3,
            crossed=marked,
            blank="no such row",
            title=title,
            width=40,
        )
        bars = Bars(
            names, sizes, lit=[at], digits=0, title="Rows scored", clicks=[Click(step)], width=18
        )
        sentence = safe.fill(
            "To learn that the next word is {}, this touches {:,} of {:,} rows. {}",
            safe.word(model.label(target)),
            len(rows),
            vocab,
            ABOUT[name],
        )
        frames.append(Frame([grid, bars], sentence, OBJECTIVES[name]))
    board.play(frames, step, taken=23.6, pace=3000)
    explain_unknown(model, [word])
    layer = list(layers.values())[step.get()]

    def maths() -> None:
        st.latex(
            r"\text{short list: } P(w) = (1 - \tau) P_\text{net}(w) \text{ or } \tau "
            r"P_\text{ngram}(w \mid \text{tail}) \qquad \text{tree: } P(w) = \prod_\text{path} "
            r"\sigma(\pm u_\text{node} \cdot h)"
        )
        st.latex(
            r"\text{importance sampling: } P(w) \approx \frac{\exp(a_w - \ln k q_w)}"
            r"{\sum_{v \in \{w\} \cup \text{drawn}} \exp(a_v - \ln k q_v)}"
        )
        st.latex(
            r"\text{NCE: } P(\text{real} \mid w) = \sigma(a_w - \ln k q_w) \qquad "
            + rf"\log_2 {vocab} = {np.log2(vocab):.1f}"
        )
        st.write(
            "h is the hidden vector, u an output row, and a = u · h a word's score. k words are "
            "drawn, each with chance q. τ is the chance that the word is not on the short list."
        )

    return Folds(maths, [type(layer).loss, type(layer).log_probabilities])


def study() -> dict:
    sheet.current().credit("the recorded softmax-study")
    return bundled.card("softmax-study").training


def show_costs() -> Folds:
    from explorer.charts import lines

    recorded, width = study(), bundled.card("softmax-study").config["d_hidden"]
    costs, curves = (
        recorded["costs"],
        partial(lines.curves, x_title="vocabulary size", log_x=True, log_y=True),
    )
    left, right = st.columns(2, gap="medium")
    with left:
        rows = [
            (OBJECTIVES[name], size, width * touched)
            for name, each in costs.items()
            for size, touched, _ in each
        ]
        parts.chart(
            curves(rows, y_title="multiplications for one word"),
            "Counted operations against vocabulary size",
            height=26,
        )
    with right:
        rows = [
            (OBJECTIVES[name], size, time) for name, each in costs.items() for size, _, time in each
        ]
        parts.chart(
            curves(rows, y_title=f"milliseconds for {recorded['batch']} words"),
            "Measured time against vocabulary size",
            height=26,
        )
    full, tree, sampled = (costs[name][-1] for name in ("full", "huffman", "sampled"))
    parts.notice(
        "At {:,} words, the Huffman tree does {:,.0f} times less arithmetic than the full "
        "softmax, but is only {:,.0f} times faster: fetching scattered rows has its own cost. "
        "Importance sampling is {:,.0f} times faster.",
        full[0], full[1] / tree[1], full[2] / tree[2], full[2] / sampled[2],
    )  # fmt: skip
    parts.caption(
        "Times are recorded, on one processor core, for the output layer's forward and backward "
        "pass. The three sampling methods count the same operations."
    )
    formula = (
        rf"\text{{full: }} V d = {full[0]} \times {width} \qquad \text{{tree: about }} d \log_2 V "
        rf"\qquad \text{{sampled: }} (k + 1)\, d"
    )
    return Folds(lambda: st.latex(formula), [FullSoftmax.scores, output_layers.Hierarchical.loss])


def show_gradient() -> Folds:
    from explorer.charts import lines

    model = bundled.neural()
    with controls.row():
        text, tokens = choose_tokens(SENTENCE, model.context, unfinished=True)
        normalise = (
            controls.buttons(
                "Weights",
                address.choice("weights", {"normalised": "Self-normalised", "exact": "Exact"}),
            )
            != "exact"
        )
    ids, counts = model.encode(text)[-model.context :], word_counts().clip(1)
    p = model.next_word(ids).double().exp().numpy()
    proposals = {
        "Uniform": np.ones(len(p)),
        "By count": counts,
        "By count^0.75": counts**0.75,
        "The trigram model": bundled.counted().next_word(ids).double().exp().numpy() + 1e-9,
    }
    errors = cache.shared.compute(
        ("sampled", normalise, *ids),
        lambda: {
            name: [
                sampled_gradients.measure(p, q / q.sum(), k, normalise=normalise, trials=150)
                for k in SAMPLES
            ]
            for name, q in proposals.items()
        },
    )
    for column, part in zip(st.columns(2, gap="medium"), ("bias", "variance"), strict=True):
        rows = [
            (name, k, getattr(error, part))
            for name, each in errors.items()
            for k, error in zip(SAMPLES, each, strict=True)
            if part == "bias" or error.variance > 0
        ]
        with column:
            parts.chart(
                lines.curves(rows, "words drawn, k", part, log_x=True, log_y=part == "variance"),
                f"The sampled gradient's {part}",
            )
    at = SAMPLES.index(30)
    best = min(errors, key=lambda name: errors[name][at].variance)
    parts.notice(
        "{} At k = 30, the proposal with least variance is “{}”: {:.3f} against "
        "{:.3f} for uniform.",
        "Normalising over the sample is biased: with uniform draws, by "
        f"{errors['Uniform'][0].bias:.2f} at k = 1 and {errors['Uniform'][-1].bias:.2f} at k = "
        f"{SAMPLES[-1]:,}."
        if normalise else (
            "Exact weights have no bias (what shows is noise from 150 trials), but they need the "
            "very softmax that we set out to avoid."
        ),
        best.lower(), errors[best][at].variance, errors["Uniform"][at].variance,
    )  # fmt: skip
    explain_unknown(model, tokens)
    formula = (
        r"\nabla \ln P(y) \approx \nabla a_y - \sum_{j=1}^k \omega_j \nabla a_j \qquad \omega_j "
        r"\propto \frac{e^{a_j}}{q_j}"
    )
    return Folds(lambda: st.latex(formula), [sampled_gradients.estimate, sampled_gradients.measure])


def show_race() -> Folds:
    from explorer.charts import lines

    curves, vocab = study()["curves"], bundled.card("softmax-study").config["vocab"]
    rows = [
        (OBJECTIVES[name], seconds, perplexity)
        for name, each in curves.items()
        for seconds, _, perplexity in each
    ]
    parts.chart(
        lines.curves(
            rows,
            "seconds of training, on one core",
            "held-out perplexity (lower is better)",
            log_x=True,
            log_y=True,
        ),
        "Perplexity against training time",
        height=26,
    )
    ends = {name: each[-1] for name, each in curves.items()}
    best = min(ends, key=lambda name: ends[name][2])
    parts.notice(
        "After {:.0f} s, “{}” leads with {:.0f}, having read {:,} examples. The full softmax has "
        "read {:,}, and is at {:.0f}. Negative sampling is at {:,.0f}: it does not learn "
        "probabilities.",
        ends[best][0],
        OBJECTIVES[best].lower(),
        ends[best][2],
        ends[best][1],
        ends["full"][1],
        ends["full"][2],
        ends["negative"][2],
    )
    parts.caption(
        "These are recorded runs, one of each, of the next-word network on the stories with a "
        "vocabulary of {:,}. They show the start of training, not where each would end.",
        vocab,
    )
    return Folds(
        lambda: st.latex(
            r"\text{perplexity} = \exp\Big(-\tfrac1N \sum_t \ln P(w_t)\Big), \text{ always over "
            r"the whole vocabulary}"
        ),
        [output_layers.Sampled.loss, output_layers.NoiseContrastive.loss],
    )
