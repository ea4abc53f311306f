"""What comes out of a transformer: layer by layer, token by token, and for a word in context."""

from itertools import islice

import numpy as np
import regex
import streamlit as st
from scipy.linalg import orthogonal_procrustes

from explorer.embeddings.vectors import unit_rows
from explorer.errors import InputError
from explorer.models import probes
from explorer.models.generation import Generating
from explorer.models.interface import Model
from explorer.models.sampling import Sampling
from explorer.projection.methods import pca, project
from explorer.ui import address, bundled, cache, controls, passages, safe, shelf, texts
from explorer.ui.experiments.transformer import SENSES, SENTENCES
from explorer.ui.figures import board
from explorer.ui.figures.attention import labels
from explorer.ui.figures.board import Frame
from explorer.ui.figures.panels import (
    Axis,
    Bars,
    Click,
    Dots,
    Heat,
    Plane,
    Text,
    bounds_of,
    guess_bars,
)
from explorer.ui.parts import Folds

STEP = controls.named(["step"])


def stage_names(count: int) -> list[str]:
    return ["the input", *(f"after layer {layer}" for layer in range(count - 1))]


def show_layers() -> Folds:
    row, choice = controls.row(), shelf.parameter()
    chosen = shelf.take(choice)
    model = chosen.model
    with row:
        passage = passages.choose(model, SENTENCES[model.family], 11)
        shelf.front_buttons(choice)
        with controls.more():
            shelf.full_menu(choice)
    trace = chosen.trace(passage.ids)
    tokens, stages = labels(trace.tokens), stage_names(len(trace.residual))
    token = address.whole("token", probes.asking_position(model, trace), 0, len(tokens) - 1)
    step, at = address.step(len(stages), len(stages) - 1), token.get()
    answer = int(model.log_probabilities(trace, at).argmax())

    tops, bars, shares = [], [], []
    for stage, name in enumerate(stages):
        log_p = model.log_probabilities(trace, slice(None), stage)
        tops.append([model.guesses(each, 1)[0] for each in log_p])
        bars.append(
            guess_bars(model.guesses(log_p[at], 7), title=f"{tokens[at]}, {name}", width=13)
        )
        shares.append(log_p[at, answer].exp().item())
    chances = np.array([[chance for _, chance in stage] for stage in tops])
    words = labels([word for stage in tops for word, _ in stage])
    clicks = [Click(step), Click(token, by="column")]
    final = safe.word(safe.visible(model.label(answer)))
    frames = [
        Frame(
            [
                Heat(
                    chances,
                    Axis(stages, chosen=stage),
                    Axis(tokens, colour="query", chosen=at),
                    "probability",
                    texts=words,
                    clicks=clicks,
                    width=46,
                ),
                bars[stage],
            ],
            safe.fill(
                "Each cell is the best guess if the model stopped there. The final guess, {}, has "
                "{:.1%} at {} and {:.1%} at the end. Only the last layer was trained to be read, "
                "so early rows are a rough view.",
                final,
                shares[min(stage, len(stages) - 2)],
                stages[min(stage, len(stages) - 2)].replace("after", "the end of"),
                shares[-1],
            ),
            name.capitalize(),
        )
        for stage, name in enumerate(stages)
    ]
    board.play(frames, step, taken=23.6)
    passage.explain()
    formula = r"P_\ell = \text{softmax}(\text{Norm}(x_\ell)\, E^\top) \qquad " + r" \to ".join(
        f"{share:.2f}" for share in shares[:: len(shares) // 8 + 1]
    )
    return Folds(lambda: st.latex(formula), [Model.log_probabilities])


def show_generation() -> Folds:
    row, choice = controls.row(), shelf.parameter(families=["decoder"])
    chosen = shelf.take(choice)
    model = chosen.model
    with row:
        passage = passages.choose(model, "Once upon a time, a little", 40)
        temperature = controls.dial(
            "Temperature", address.real("temperature", 0.8, 0, 2, 0.1), resets=STEP, width=11
        )
        shelf.front_buttons(choice)
        with controls.more():
            top_k = controls.slider(
                "Top-k: how many may be drawn", address.whole("top_k", 40, 1, 100)
            )
            top_p = controls.dial(
                "Top-p: the share of probability kept", address.real("top_p", 1, 0.05, 1, 0.05)
            )
            seed = controls.number("Seed", address.whole("seed", 0, 0, 9999))
            shelf.full_menu(choice)
    if not isinstance(model, Generating):
        raise InputError("This model does not continue text. Choose a decoder, such as tiny-gpt.")
    sampling, prompt = Sampling(temperature, top_k, top_p), passage.ids[len(model.frame([])) :]

    def run() -> list[tuple[int, list[int], np.ndarray, np.ndarray, int]]:
        steps = []
        for draw in islice(model.continuation(prompt, sampling, seed), 30):
            ids, chances = sampling.chances(draw.logits)
            shown = draw.logits.topk(9).indices.tolist()
            shown[-1] = shown[-1] if draw.token in shown else draw.token
            kept = dict(zip(ids.tolist(), chances.tolist(), strict=True))
            after = np.array([kept.get(each, 0) for each in shown])
            steps.append(
                (draw.token, shown, after, draw.logits.softmax(dim=-1)[shown].numpy(), len(kept))
            )
        return steps

    with st.spinner("Generating"):
        steps = cache.shared.compute(("generated", chosen.name, tuple(prompt), sampling, seed), run)
    if not steps:
        raise InputError(
            "The model ends the text right here. Change the sentence, or the seed under More."
        )
    tokens = labels(model.labels([*prompt, *(each[0] for each in steps)]))
    frames = []
    for number, (token, shown, after, before, kept) in enumerate(steps):
        at, drawn = len(prompt) + number, shown.index(token)
        text = Text(
            tokens[: at + 1],
            colours=[""] * len(prompt) + ["accent"] * (number + 1),
            chosen=at,
            title="The text so far",
            width=30,
        )
        bars = Bars(
            labels([model.label(each) for each in shown]),
            after,
            before,
            lit=[drawn],
            most=0.5,
            title="The chance of being drawn",
            caption="Outlines: the model's own probabilities",
            width=20,
        )
        sentence = safe.fill(
            "The model gave {} {:.1%}. Temperature, top-k and top-p left {} in the draw and made "
            "that {:.1%}. It was drawn, and is now part of the input.",
            safe.word(tokens[at]),
            float(before[drawn]),
            safe.count(kept, "token"),
            float(after[drawn]),
        )
        frames.append(Frame([text, bars], sentence, f"New token {number + 1} of {len(steps)}"))
    board.play(frames, address.step(len(frames)), taken=23.8, pace=700)
    passage.explain()
    formula = (
        rf"P(w) \propto \exp(\text{{logit}}_w / {temperature:g}) \quad "
        rf"\text{{among the top {top_k}, up to a sum of {top_p:g}}}"
    )
    return Folds(lambda: st.latex(formula), [Sampling.chances, Generating.continuation])


def show_senses() -> Folds:
    row, choice = controls.row(), shelf.parameter("tiny-bert", ["encoder", "decoder"])
    chosen = shelf.take(choice)
    with row:
        source = texts.choose(("typed", "Typed sentences"))
        word = controls.text("Word", address.text("word", "play")).strip().lower()
        shelf.front_buttons(choice)
        with controls.more():
            shelf.full_menu(choice)
    if source:
        groups = [source.corpus.lines_with(word, 8)]
    else:
        with controls.row():
            groups = [
                controls.text(
                    f"Sense {name.upper()}: sentences, with | between", address.text(name, example)
                ).split("|")[:5]
                for name, example in SENSES.items()
            ]
    found = [
        (sense, each)
        for sense, group in enumerate(groups)
        for line in group
        if (each := _in_context(chosen, line, word))
    ]
    if len(found) < 2:
        raise InputError(
            "Fewer than two of the sentences have this word. Change the word, or the sentences."
        )
    senses, names = np.array([sense for sense, _ in found]), [name for _, (name, _) in found]
    stream = unit_rows(np.stack([vectors for _, (_, vectors) in found], axis=1))
    layouts = [pca(stream[-1])]
    for stage in stream[-2::-1]:  # Each is turned to match the next, so that points do not jump.
        layouts.insert(0, pca(stage) @ orthogonal_procrustes(pca(stage), layouts[0])[0])

    static, frames = _static_point(word), []
    others = ~np.eye(len(found), dtype=bool)
    same = (senses[:, None] == senses) & others
    for name, vectors, layout in zip(stage_names(len(stream)), stream, layouts, strict=True):
        cosines = vectors @ vectors.T
        dots = [
            Dots(
                layout[senses == n],
                [each for each, s in zip(names, senses, strict=True) if s == n],
                str(n),
                True,
            )
            for n in range(2)
        ]
        sentence = safe.fill(
            "At {}, these uses of {} have a mean cosine of ",
            name.replace("after", "the end of"),
            safe.word(word),
        )
        if same.any() and (others & ~same).any():
            sentence += safe.fill(
                "{:.2f} within a sense and {:.2f} between the senses.",
                float(cosines[same].mean()),
                float(cosines[others & ~same].mean()),
            )
        else:
            sentence += safe.fill("{:.2f}.", float(cosines[others].mean()))
        sentence += safe.Html(
            " Step back to the input, where only their positions differ. word2vec stays one point."
        )
        plane = Plane(
            dots,
            bounds=bounds_of(*layouts),
            title=f"{chosen.name}: a vector for each use, by PCA",
            width=38,
        )
        frames.append(Frame([plane, *static], sentence, name.capitalize()))
    board.play(
        frames, address.step(len(frames), len(frames) - 1), taken=23.6 + 4.6 * (source is None)
    )
    formula = (
        rf"\cos(x_1, x_2) = {stream[0, 0] @ stream[0, 1]:.3f} \text{{ at the input, and }} "
        rf"{stream[-1, 0] @ stream[-1, 1]:.3f} \text{{ at the end}}"
    )
    return Folds(lambda: st.latex(formula), [pca])


def _in_context(chosen: shelf.Chosen, line: str, word: str) -> tuple[str, np.ndarray] | None:
    """A few words around `word`, and the mean of its tokens' vectors at every stage."""
    match = word and regex.search(rf"(?i)\b{regex.escape(word)}\b", line := " " + line.strip())
    if not match:
        return None
    model, lead = chosen.model, line[: match.start()]
    own = model.encode(" " * lead.endswith(" ") + match[0])[:20]
    before, after = model.encode(lead.strip())[-20:], model.encode(line[match.end() :])[:20]
    first = model.frame([-1]).index(-1) + len(before)
    trace = chosen.trace(model.frame([*before, *own, *after]))
    around = [*lead.split()[-3:], match[0].upper(), *line[match.end() :].split()[:2]]
    return " ".join(around).replace(" .", "."), trace.residual[:, first : first + len(own)].mean(
        axis=1
    )


def _static_point(word: str) -> list[Plane]:
    vectors = bundled.embedding("skipgram").vectors
    if word not in vectors:
        return []
    near = [word, *dict(vectors.neighbours(word, 9))]
    layout = project([vectors[each] for each in near], "pca")
    dots = [Dots(layout[:1], near[:1], "accent", True), Dots(layout[1:], near[1:], "muted")]
    return [
        Plane(
            dots,
            title="word2vec: one vector for every use",
            caption="Learned from Wikipedia",
            width=18,
        )
    ]
