"""The eight stages of one update, in order: what each draws, and what it says."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from explorer.analysis.worked_updates import RATE, WorkedUpdate
from explorer.figures import safe
from explorer.figures.panels import Axis, Bars, Heat, Panel, Strip, Strips, Table
from explorer.figures.safe import Html, Sentence
from explorer.figures.trees import name_turns, tree_diagram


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
    if len(worked.given) == 1:
        sentence = "Only one word is given, so there is nothing to average: h is its row."
    else:
        sentence = f"The mean of {len(worked.given)} rows is h. The order of the words is lost."
    hidden = Strip("h, the mean", worked.update.hidden, colour="accent")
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
    target = safe.word(worked.target)
    if worked.objective == "hierarchical":
        return safe.fill(
            "The output vectors belong to the nodes of a Huffman tree. h is multiplied only with "
            "those on the way to {target}: {nodes}. A high score favours a node's upper branch.",
            target=target,
            nodes=", ".join(worked.scored),
        )
    if not worked.noise:
        return safe.fill(
            "Every noise word drawn was {target} itself, and such draws are skipped. So h is "
            "multiplied with its output vector alone.",
            target=target,
        )
    return safe.fill(
        "h is multiplied only with the output vectors of {target} and of the noise, which is "
        "drawn at random: {noise}.",
        target=target,
        noise=safe.words(worked.noise),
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
    target = safe.word(worked.target)
    if worked.objective == "softmax":
        return safe.fill(
            "A softmax turns the scores into shares that sum to 100%. The answer, {target}, gets "
            "{chance}.",
            target=target,
            chance=safe.percent(worked.chances[0]),
        )
    return safe.fill(
        "A sigmoid turns each score into the chance that the pair is real. It should be 100% for "
        "{target}{for_noise}.",
        target=target,
        for_noise=" and 0% for the noise" if worked.noise else "",
    )


def path_probabilities(worked: WorkedUpdate) -> Stage:
    chances = [safe.percent(chance) for chance in worked.chances]
    diagram = tree_diagram(
        worked.tree,
        worked.words,
        worked.example.target,
        notes=chances,
        title="The branch to take at each node, and its chance",
    )
    turns = name_turns(worked.tree, worked.example.target)
    factors = [f"{chance} ({turn})" for chance, turn in zip(chances, turns, strict=True)]
    product = f" = {safe.percent(worked.chances.prod())}" if len(factors) > 1 else ""
    sentence = safe.fill(
        "The sigmoid of a node's score is the chance of its upper branch (↑), and the lower (↓) "
        "gets the rest. Along the lit path, P({target}) = {factors}{product}.",
        target=safe.word(worked.target),
        factors=" × ".join(factors),
        product=product,
    )
    return Stage("probabilities", [diagram], sentence)


def loss(worked: WorkedUpdate) -> Stage:
    answers = zip(right_answers(worked), worked.chances, worked.surprises, strict=True)
    lines = [[answer, f"{chance:.3f}", f"{surprise:.3f}"] for answer, chance, surprise in answers]
    total = ["the loss", "", f"{worked.update.loss:.3f}"]
    table = Table(
        ["Right answer", "Its chance", "−ln chance"],
        [*lines, total],
        lit=[len(lines)],
        title="The loss",
    )
    at_what = "answer" if len(lines) == 1 else "answers, added up"
    sentence = (
        f"The loss is the surprise at the right {at_what}: {worked.update.loss:.2f}. Being sure "
        "and right would make it 0."
    )
    return Stage("loss", [table], sentence)


def right_answers(worked: WorkedUpdate) -> list[str]:
    if worked.objective == "softmax":
        return [worked.target]
    if worked.objective == "hierarchical":
        return name_turns(worked.tree, worked.example.target)
    return [f"{worked.target} is real", *(f"{word} is noise" for word in worked.noise)]


def gradient(worked: WorkedUpdate) -> Stage:
    title = "Errors: p − the right answer"
    if worked.objective == "hierarchical":
        title = "Errors: the chance of ↑, less 1 if ↑ is right"
    values = worked.update.probabilities - worked.update.labels
    errors = Bars(worked.scored, values, digits=2, title=title, height=3)
    total = Strip("∂L/∂h", worked.update.hidden_gradient, colour="query")
    sentence = (
        "The gradient is the way that h would have to move to make the loss larger. We go the "
        "other way."
    )
    averaged = len(worked.given)
    if averaged > 1:
        sentence += (
            f" Calculus would give each of the {averaged} given words 1/{averaged} of it, but "
            "word2vec's CBOW gives each all of it, undivided."
        )
    return Stage("gradient", [errors, Strips([total], title="Σ error × output vector")], sentence)


def moves(worked: WorkedUpdate) -> Stage:
    moved = worked.after.inputs - worked.before.inputs
    strips = []
    for row, uses in Counter(worked.example.inputs).items():
        name = worked.words[row] if uses == 1 else f"{worked.words[row]} ×{uses}"
        strips.append(Strip(name, moved[row]))
    sentence = safe.sentences(
        describe_move(worked.given, "input row", rule="∂L/∂h", how_used="is given"),
        describe_move(worked.scored, "output row", rule="its error × h", how_used="was drawn"),
        "Nothing else moved.",
    )
    panel = Strips(strips, title=f"Input rows: −{RATE} × ∂L/∂h for each use")
    return Stage("the rows that moved", [panel], sentence)


def describe_move(used: list[str], noun: str, rule: str, how_used: str) -> Html:
    """A row that is used more than once takes its step each time."""
    uses = Counter(used)
    repeats = [
        safe.fill(
            "{word} {how_used} {times}, so it moved {times} as far.",
            word=safe.word(word),
            how_used=how_used,
            times=safe.times(count),
        )
        for word, count in uses.items()
        if count > 1
    ]
    verb = "moved" if len(uses) == 1 else "each moved"
    for_each = " for each use" if repeats else ""
    rule_sentence = f"{safe.count(len(uses), noun)} {verb} by −{RATE} × {rule}{for_each}."
    return safe.sentences(rule_sentence, *repeats)
