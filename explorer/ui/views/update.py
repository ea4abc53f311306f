"""One real update of word2vec, stage by stage, on a toy small enough to show whole."""

from dataclasses import replace

import numpy as np
import streamlit as st

from explorer.embeddings import step
from explorer.embeddings.settings import ARCHITECTURES
from explorer.embeddings.step import Example
from explorer.embeddings.toy import Toy, examples_of
from explorer.text.vocabulary import encode
from explorer.ui import address, controls, parts, safe, sheet
from explorer.ui.figures import board
from explorer.ui.figures.board import Frame
from explorer.ui.figures.panels import Axis, Bars, Heat, Panel, Strip, Strips, Table
from explorer.ui.figures.trees import tree_diagram
from explorer.ui.parts import Folds
from explorer.ui.views import player
from explorer.ui.views.training import OBJECTIVE, SENTENCE, WINDOW, choose_words, note_cut

ARCHITECTURE = address.choice("model", ARCHITECTURES)
RATE, MOST_UPDATES = 0.5, 12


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
