"""word2vec in slow motion: its examples, one update, many, and the finished models' guesses."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import streamlit as st

from explorer.embeddings import step
from explorer.embeddings.settings import ARCHITECTURES, OBJECTIVES
from explorer.embeddings.step import Example
from explorer.embeddings.toy import Toy, examples_of
from explorer.embeddings.vectors import top_k
from explorer.errors import InputError
from explorer.text.vocabulary import encode
from explorer.text.words import split_words
from explorer.ui import address, bundled, controls, formulas, parts, passages, safe, sheet
from explorer.ui.figures import board
from explorer.ui.figures.board import Frame
from explorer.ui.figures.panels import Axis, Bars, Click, Heat, Panel, Strip, Strips, Table, Text
from explorer.ui.figures.trees import tree_diagram
from explorer.ui.parts import Folds
from explorer.ui.views import player

SENTENCE = "the cat sat on the warm mat"
ARCHITECTURE, OBJECTIVE = (
    address.choice("model", ARCHITECTURES),
    address.choice("objective", OBJECTIVES, "softmax"),
)
WINDOW = address.whole("window", 2, 1, 5)
STEP = controls.named(["step"])
RATE, MOST_UPDATES = 0.5, 12


def choose_words(example: str, most: int) -> list[str]:
    words = [safe.shorten(word, 24) for word in split_words(passages.choose_text(example))]
    if len(set(words[:most])) < 2:
        raise InputError("Type a sentence of at least two different words.")
    return words


def note_cut(words: list[str], most: int) -> None:
    if words[most:]:
        parts.caption("This view reads the first {} of the sentence's {} words.", most, len(words))


def window_text(
    words: list[str], centre: int, radius: int, param: address.Whole, **options: Any
) -> Text:
    colours = [
        "query" if at == centre else "key" * (abs(at - centre) <= radius)
        for at in range(len(words))
    ]
    return Text(
        [f"·{word}" for word in words],
        colours=colours,
        chosen=centre,
        height=4.4,
        clicks=[Click(param)],
        **options,
    )


def show_pairs() -> Folds:
    with controls.row():
        every = choose_words(SENTENCE, 30)
        radius = controls.number("Window", WINDOW)
    words, frames = every[:30], []
    param = address.step(len(words), 2)
    for centre, word in enumerate(words):
        made = (
            step.cbow_examples(words, centre, radius),
            step.skipgram_examples(words, centre, radius),
        )
        tables = [
            Table(
                ["Given", "Guess"],
                [[" + ".join(each.inputs), each.target] for each in examples],
                title=f"{name}: {safe.count(len(examples), 'example')}",
                width=24,
            )
            for name, examples in zip(ARCHITECTURES.values(), made, strict=True)
        ]
        sentence = safe.fill(
            "With {} in the centre, CBOW averages {} into one guess. Skip-gram makes a separate "
            "guess for each, so it takes {} the updates. Nobody labelled anything: the text is "
            "its own answer key.",
            safe.word(word),
            safe.count(len(made[1]), "word"),
            f"{len(made[1])} times" if made[1][1:] else "just",
        )
        frames.append(
            Frame(
                tables,
                sentence,
                f"Word {centre + 1}: {word}",
                window_text(words, centre, radius, param, title="The centre word, and its window"),
            )
        )
    board.play(frames, param, taken=23.6)
    note_cut(every, 30)
    return Folds(
        partial(formulas.word2vec_loss, 5),
        [step.context, step.cbow_examples, step.skipgram_examples],
    )


def update_frames(
    toy: Toy, words: list[str], example: Example[int], number: int
) -> tuple[list[Frame], step.Update]:
    inputs, outputs = toy.inputs.copy(), toy.outputs.copy()
    update, tree = toy.learn(example, RATE), toy.objective == "hierarchical"
    given, target = [words[row] for row in example.inputs], safe.word(words[example.target])
    names = [f"n{node}" for node in range(len(outputs))] if tree else words
    scored = [names[row] for row in update.rows]
    columns = Axis.numbered(inputs.shape[1])
    left = Heat(
        inputs,
        Axis(words),
        columns,
        "value",
        True,
        1.5,
        lit=example.inputs,
        title="Input vectors",
        width=15,
    )
    right = Heat(
        outputs, Axis(names), columns, "value", True, 1.5, title="Output vectors", width=15
    )
    touched = replace(right, lit=update.rows)
    looked = [Strip(word, inputs[row]) for word, row in zip(given, example.inputs, strict=True)]
    hidden, wanted = (
        Strip("h, their mean", update.hidden, "accent"),
        np.flatnonzero(update.labels).tolist(),
    )
    right_chances = np.where(update.labels, update.probabilities, 1 - update.probabilities)
    chances: Panel = Bars(
        scored,
        update.probabilities,
        update.labels * 1.0,
        lit=wanted,
        title="Probabilities. Outlines: the right answers",
    )
    if tree:
        chances = tree_diagram(
            toy.tree,
            words,
            example.target,
            [f"{each:.0%}" for each in right_chances],
            title="The chance of each correct turn",
        )
    factors = right_chances[wanted] if toy.objective == "softmax" else right_chances
    counted = [scored[at] for at in wanted] if toy.objective == "softmax" else scored
    losses = Table(
        ["Right about", "p", "−ln p"],
        [
            *(
                [name, f"{p:.3f}", f"{-np.log(p):.3f}"]
                for name, p in zip(counted, factors, strict=True)
            ),
            ["the loss", "", f"{update.loss:.3f}"],
        ],
        [len(factors)],
        title="The loss",
    )
    scoring = {
        "softmax": (
            safe.fill(
                "h is multiplied with all {} output vectors. With a real vocabulary, this is "
                "nearly all of the work.",
                len(words),
            ),
            safe.fill(
                "A softmax makes the scores sum to 100%. The answer, {}, gets {:.0%}.",
                target,
                float(factors[0]),
            ),
        ),
        "negative": (
            safe.fill(
                "h is multiplied only with the output vectors of {} and of the noise words drawn: "
                "{}.",
                target,
                safe.words(scored[1:]) if scored[1:] else "none but itself",
            ),
            safe.fill(
                "A sigmoid turns each score into the chance that the pair is real. It should be "
                "100% for {} and 0% for the noise.",
                target,
            ),
        ),
        "hierarchical": (
            safe.fill(
                "h is multiplied only with the {} on the way to {} in a Huffman tree.",
                safe.count(len(scored), "node"),
                target,
            ),
            safe.fill(
                "Each node's sigmoid chooses a branch. The chances along the lit path multiply to "
                "P({}) = {:.0%}.",
                target,
                float(factors.prod()),
            ),
        ),
    }[toy.objective]
    errors = Bars(
        scored,
        update.probabilities - update.labels,
        digits=2,
        title="Errors: p − the right answer",
        height=3,
    )
    moved = [
        Strip(word, toy.inputs[row] - inputs[row])
        for word, row in zip(given, example.inputs, strict=True)
    ]
    stages: list[tuple[str, board.Column, safe.Html]] = [
        (
            "one-hot",
            Heat(
                np.eye(len(words))[example.inputs],
                Axis(given),
                Axis(words),
                "value",
                digits=0,
                title="One-hot vectors",
            ),
            safe.fill(
                "The task: from {}, guess {}. Each given word is a 1 among zeros.",
                safe.words(given),
                target,
            ),
        ),
        (
            "lookup",
            Strips(looked, title="The rows looked up"),
            safe.Html(
                "Multiplying a one-hot vector with the table only picks a row, so a lookup does "
                "the job."
            ),
        ),
        (
            "average",
            Strips([*looked, hidden], title="Averaged"),
            safe.fill(
                "The mean of {} is h. The order of the words is lost.",
                safe.count(len(given), "row"),
            ),
        ),
        (
            "scores",
            Bars(scored, update.scores, lit=wanted, digits=2, title="Scores: h · output vector"),
            scoring[0],
        ),
        ("probabilities", chances, scoring[1]),
        (
            "loss",
            losses,
            safe.fill(
                "The loss is the surprise at the right answers: {:.2f}. Being sure and right "
                "would make it 0.",
                update.loss,
            ),
        ),
        (
            "gradient",
            [
                errors,
                Strips(
                    [Strip("∂L/∂h", update.hidden_gradient, "query")],
                    title="Σ error × output vector",
                ),
            ],
            safe.Html(
                "The gradient is the way that h would have to move to make the loss larger. We go "
                "the other way."
            ),
        ),
        (
            "the rows that moved",
            Strips(moved, title=f"Each moved by −{RATE} × ∂L/∂h"),
            safe.fill(
                "{} of the input table and {} of the output table moved. The rest are untouched.",
                safe.count(len(set(example.inputs)), "row"),
                len(set(update.rows)),
            ),
        ),
    ]
    frames = []
    for at, (name, middle, sentence) in enumerate(stages):
        sides = left, touched if at >= 3 else right
        if at == len(stages) - 1:
            sides = (
                replace(left, values=toy.inputs.copy()),
                replace(touched, values=toy.outputs.copy()),
            )
        wide = [
            replace(each, width=24) for each in ([middle] if isinstance(middle, Panel) else middle)
        ]
        frames.append(Frame([sides[0], wide, sides[1]], sentence, f"Update {number}: {name}"))
    return frames, update


def show_update() -> Folds:
    with controls.row():
        every = choose_words(SENTENCE, 10)
        architecture = controls.buttons("Architecture", ARCHITECTURE)
        objective = controls.menu("Objective", OBJECTIVE, width=13)
        with controls.more():
            radius, seed = controls.number("Window", WINDOW), controls.number("Seed", player.SEED)
    text = encode([every[:10]])
    toy, examples = Toy(text, objective, 4, seed), examples_of(text, architecture, radius)
    sheet.current().credit("a toy with four dimensions")
    done = [
        update_frames(toy, text.words, each, n)
        for n, each in enumerate(examples[:MOST_UPDATES], start=1)
    ]
    param = address.step(sum(len(frames) for frames, _ in done))
    board.play([frame for frames, _ in done for frame in frames], param, taken=23.2, pace=2500)
    parts.caption(
        "A toy: the vocabulary is this sentence, and the vectors have four numbers and start at "
        "random. The arithmetic is word2vec's own."
    )
    note_cut(every, 10)
    update = done[param.get() // len(done[0][0])][1]
    formula = (
        rf"\frac{{\partial L}}{{\partial h}} = \sum_r (p_r - y_r)\, u_r = "
        rf"({', '.join(f'{n:.3f}' for n in update.hidden_gradient)}) \qquad L = {update.loss:.3f}"
    )
    steps = {
        "softmax": step.softmax_step,
        "negative": step.negative_sampling_step,
        "hierarchical": step.hierarchical_step,
    }
    return Folds(lambda: st.latex(formula), [steps[objective], step.descend])  # type: ignore[list-item]


def show_play() -> Folds:
    with controls.row():
        key, text = player.choose_text()
        architecture = controls.buttons(
            "Architecture", address.choice("model", ARCHITECTURES, "skipgram")
        )
        objective = controls.menu("Objective", OBJECTIVE, width=13)
        with controls.more():
            radius = controls.number("Window", address.whole("window", 1, 1, 5))
            player.options()
    moment = player.play(
        (key, architecture, radius),
        text,
        objective,
        partial(examples_of, text, architecture, radius),
    )
    return Folds(lambda: st.latex(player.formula(moment)), [Toy.run, step.descend])


def show_guesses() -> Folds:
    with controls.row():
        every = choose_words("she plays the violin in a famous orchestra", 24)
        radius = controls.number("Window", address.whole("window", 5, 1, 5))
    cbow, skipgram = (bundled.embedding(name).vectors for name in ARCHITECTURES)
    words = [word for word in every[:24] if word in cbow]
    if len(words) < 2:
        raise InputError(
            "The bundled models know fewer than two of these words. They read only English."
        )
    sheet.current().credit("cbow and skipgram")
    assert cbow.counts is not None
    rows, param = [cbow.row(word) for word in words], address.step(len(words), 3)
    means = np.array(
        [cbow.matrix[step.context(rows, at, radius)].mean(axis=0) for at in range(len(rows))]
    )
    scores = (
        means @ bundled.outputs("cbow").T,
        skipgram.matrix[rows] @ bundled.outputs("skipgram").T,
    )
    # Negative sampling learns how much likelier a word is here than as noise. Undo the "than".
    common, frames = 0.75 * np.log(cbow.counts, dtype=np.float32), []
    for at, word in enumerate(words):
        logits, bars = scores[0][at] + common, []
        for own, title, right in [
            (logits, "CBOW: which word is missing?", [rows[at]]),
            (
                scores[1][at] + common,
                f"Skip-gram: what stands near “{word}”?",
                step.context(rows, at, radius),
            ),
        ]:
            best, powers = top_k(own, 8).tolist(), np.exp(own - own.max())
            bars.append(
                Bars(
                    [cbow.words[row] for row in best],
                    powers[best] / powers.sum(),
                    lit=[n for n, row in enumerate(best) if row in right],
                    title=title,
                    width=24,
                )
            )
        sentence = safe.fill(
            "From the other words, CBOW ranks {} number {:,} of {:,}. It knows the topic but not "
            "the grammar, as an average has no order. Guessing is only the exercise: the vectors "
            "are what we keep.",
            safe.word(word), 1 + int((logits > logits[rows[at]]).sum()), len(cbow),
        )  # fmt: skip
        frames.append(
            Frame(
                bars,
                sentence,
                f"Word {at + 1}: {word}",
                window_text(words, at, radius, param, title="Click a word to hide it from CBOW"),
            )
        )
    board.play(frames, param, taken=23.6)
    if unknown := [word for word in every[:24] if word not in cbow]:
        parts.caption("Left out, for having no vector: {}.", safe.words(unknown))
    note_cut(every, 24)
    formula = (
        r"P(w \mid h) \propto \exp(u_w \cdot h) \times \text{count}(w)^{0.75} \qquad u_w \cdot h = "
        + f"{scores[0][param.get(), rows[param.get()]]:.2f}"
        + r"\text{ for the hidden word}"
    )
    return Folds(lambda: st.latex(formula), [step.negative_sampling_step])
