"""The eight stages of one update, in order: what each draws, and what it says."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from explorer.analysis.worked_updates import RATE, WorkedUpdate
from explorer.figures import safe
from explorer.figures.panels import Axis, Bars, Heat, Panel, Strip, Strips, Table
from explorer.figures.safe import Html, Sentence
from explorer.figures.trees import tree_diagram


@dataclass(frozen=True)
class Stage:
    name: str
    panels: Sequence[Panel]  # One above another.
    sentence: Sentence


def one_hot(worked: WorkedUpdate) -> Stage:
    vectors = Heat(
        np.eye(len(worked.words))[worked.example.inputs],
        rows=Axis(worked.given),
        columns=Axis(worked.words),
        quantity="value",
        digits=0,
        title="One-hot vectors",
    )
    sentence = safe.fill(
        "The task: from {given}, guess {target}. Each given word is a 1 among zeros.",
        given=safe.words(worked.given),
        target=safe.word(worked.target),
    )
    return Stage("one-hot", [vectors], sentence)


def lookup(worked: WorkedUpdate) -> Stage:
    return Stage(
        "lookup",
        [Strips(given_rows(worked), title="The rows looked up")],
        "Multiplying a one-hot vector with the table only picks a row, so a lookup does the job.",
    )


def given_rows(worked: WorkedUpdate) -> list[Strip]:
    return [Strip(worked.words[row], worked.before.inputs[row]) for row in worked.example.inputs]


def average(worked: WorkedUpdate) -> Stage:
    hidden = Strip("h, their mean", worked.update.hidden, colour="accent")
    rows = safe.count(len(worked.given), "row")
    sentence = f"The mean of {rows} is h. The order of the words is lost."
    return Stage("average", [Strips([*given_rows(worked), hidden], title="Averaged")], sentence)


def scores(worked: WorkedUpdate) -> Stage:
    bars = Bars(
        worked.scored,
        worked.update.scores,
        lit=should_be_high(worked),
        digits=2,
        title="Scores: h · output vector",
    )
    return Stage("scores", [bars], describe_scoring(worked))


def should_be_high(worked: WorkedUpdate) -> list[int]:
    return np.flatnonzero(worked.update.labels).tolist()


def describe_scoring(worked: WorkedUpdate) -> Sentence:
    if worked.objective == "softmax":
        return (
            f"h is multiplied with all {len(worked.words)} output vectors. With a real "
            "vocabulary, this is nearly all of the work."
        )
    if worked.objective == "hierarchical":
        return safe.fill(
            "h is multiplied only with the {nodes} on the way to {target} in a Huffman tree.",
            nodes=safe.count(len(worked.scored), "node"),
            target=safe.word(worked.target),
        )
    noise = worked.scored[1:]
    return safe.fill(
        "h is multiplied only with the output vectors of {target} and of the noise words drawn: "
        "{noise}.",
        target=safe.word(worked.target),
        noise=safe.words(noise) if noise else "none but itself",
    )


def probabilities(worked: WorkedUpdate) -> Stage:
    if worked.objective == "hierarchical":
        return path_probabilities(worked)
    bars = Bars(
        worked.scored,
        worked.update.probabilities,
        outlines=worked.update.labels.astype(float),
        lit=should_be_high(worked),
        title="Probabilities. Outlines: the right answers",
    )
    return Stage("probabilities", [bars], describe_probabilities(worked))


def describe_probabilities(worked: WorkedUpdate) -> Html:
    if worked.objective == "softmax":
        return safe.fill(
            "A softmax makes the scores sum to 100%. The answer, {target}, gets {chance:.0%}.",
            target=safe.word(worked.target),
            chance=worked.chances[0],
        )
    return safe.fill(
        "A sigmoid turns each score into the chance that the pair is real. It should be 100% for "
        "{target} and 0% for the noise.",
        target=safe.word(worked.target),
    )


def path_probabilities(worked: WorkedUpdate) -> Stage:
    diagram = tree_diagram(
        worked.tree,
        worked.words,
        worked.example.target,
        notes=[f"{chance:.0%}" for chance in worked.chances],
        title="The chance of each correct turn",
    )
    sentence = safe.fill(
        "Each node's sigmoid chooses a branch. The chances along the lit path multiply to "
        "P({target}) = {chance:.0%}.",
        target=safe.word(worked.target),
        chance=worked.chances.prod(),
    )
    return Stage("probabilities", [diagram], sentence)


def loss(worked: WorkedUpdate) -> Stage:
    answers = [worked.target] if worked.objective == "softmax" else worked.scored
    lines = [
        [answer, f"{chance:.3f}", f"{surprise:.3f}"]
        for answer, chance, surprise in zip(answers, worked.chances, worked.surprises, strict=True)
    ]
    total = ["the loss", "", f"{worked.update.loss:.3f}"]
    table = Table(
        ["Right about", "p", "−ln p"], [*lines, total], lit=[len(lines)], title="The loss"
    )
    sentence = (
        f"The loss is the surprise at the right answers: {worked.update.loss:.2f}. Being sure and "
        "right would make it 0."
    )
    return Stage("loss", [table], sentence)


def gradient(worked: WorkedUpdate) -> Stage:
    errors = Bars(
        worked.scored,
        worked.update.probabilities - worked.update.labels,
        digits=2,
        title="Errors: p − the right answer",
        height=3,
    )
    total = Strip("∂L/∂h", worked.update.hidden_gradient, colour="query")
    sentence = (
        "The gradient is the way that h would have to move to make the loss larger. We go the "
        "other way."
    )
    return Stage("gradient", [errors, Strips([total], title="Σ error × output vector")], sentence)


def moves(worked: WorkedUpdate) -> Stage:
    moved = worked.after.inputs - worked.before.inputs
    strips = [Strip(worked.words[row], moved[row]) for row in worked.example.inputs]
    sentence = (
        f"{safe.count(len(set(worked.given)), 'row')} of the input table and "
        f"{len(set(worked.scored))} of the output table moved. The rest are untouched."
    )
    panel = Strips(strips, title=f"Each moved by −{RATE} × ∂L/∂h")
    return Stage("the rows that moved", [panel], sentence)
