"""Two-dimensional vectors, played as they train. The training and next-word pages share it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import product

import numpy as np

from explorer.embeddings.step import Example, Update
from explorer.embeddings.toy import Toy
from explorer.errors import InputError
from explorer.text.vocabulary import EncodedText, encode
from explorer.ui import address, cache, controls, parts, safe, sheet, texts
from explorer.ui.figures import board
from explorer.ui.figures.board import Frame
from explorer.ui.figures.panels import Arrows, Bars, Dots, Plane, Table, bounds_of

UPDATES = 3000
# Single updates first, and then ever longer stretches.
SHOWN = [*range(1, 10), *np.geomspace(20, UPDATES, 91).round().astype(int).tolist()]
KINDS = {
    "animals": ["cat", "dog", "fox"],
    "people": ["girl", "boy", "king"],
    "foods": ["fish", "bread", "cake"],
    "places": ["park", "town", "house"],
}
PATTERNS = [
    ("wild", "animals", "hunts", "foods", "daily"),
    ("kind", "people", "cooks", "foods", "daily"),
    ("wild", "animals", "roams", "places", "tonight"),
    ("kind", "people", "visits", "places", "tonight"),
]


@dataclass(frozen=True)
class Moment:
    updates: int
    example: Example[int]
    update: Update
    mean_loss: float  # Since the moment before.
    before: np.ndarray  # The vectors, around the last update.
    after: np.ndarray


def toy_sentences() -> list[list[str]]:
    return [
        list(each)
        for pattern in PATTERNS
        for each in product(*(KINDS.get(slot, [slot]) for slot in pattern))
    ]


def choose_text() -> tuple[str, EncodedText]:
    """A key for caches, and a text of a couple of dozen different words."""
    source = texts.choose(("toy", "A toy language"))
    if source is None:
        return "toy", encode(toy_sentences())
    digest = source.corpus.digest
    return digest, cache.shared.compute(
        ("commonest", digest), partial(encode, source.corpus.sentences[:1500], max_words=24)
    )


def record(toy: Toy, steps: Iterator[tuple[Example[int], Update]]) -> list[Moment]:
    moments: list[Moment] = []
    losses, before = [], toy.inputs.copy()
    for number, (example, update) in enumerate(steps, start=1):
        losses.append(update.loss)
        if number == SHOWN[len(moments)]:
            moments.append(
                Moment(number, example, update, float(np.mean(losses)), before, toy.inputs.copy())
            )
            losses = []
        before = toy.inputs.copy()
    return moments


def play(
    key: tuple[object, ...],
    text: EncodedText,
    objective: str,
    examples: Callable[[], list[Example[int]]],
) -> Moment:
    """Draw the remaining controls' result. Returns the moment that the stepper is on."""
    rate, seed = RATE.get(), SEED.get()

    def train() -> list[Moment]:
        if len(text.words) < 3 or not (every := examples()):
            raise InputError(
                "This needs at least three different words that share sentences. Choose a longer "
                "text."
            )
        toy = Toy(text, objective, 2, seed)
        return record(toy, toy.run(every, rate, UPDATES))

    moments, words = cache.shared.compute(("toy", *key, objective, rate, seed), train), text.words
    sheet.current().credit("a toy with two dimensions")
    kinds = (
        {word: n for n, members in enumerate(KINDS.values()) for word in members}
        if key[0] == "toy"
        else {}
    )
    groups = [
        (
            str(n) if n >= 0 else "muted" if kinds else "text",
            [row for row, word in enumerate(words) if kinds.get(word, -1) == n],
        )
        for n in (0, 1, 2, 3, -1)
    ]
    groups = [(colour, rows) for colour, rows in groups if rows]
    names = [[words[row] for row in rows] for _, rows in groups]
    bounds, frames = bounds_of(moments[0].after), []
    for moment in moments:
        bounds = bounds_of(np.array(bounds), moment.after)  # The picture only ever widens.
        used, update, target = moment.example.inputs, moment.update, words[moment.example.target]
        dots = [
            Dots(moment.after[rows], own, colour)
            for (colour, rows), own in zip(groups, names, strict=True)
        ]
        moves = Arrows.between(moment.before[used], moment.after[used], colour="query")
        lines = [
            [
                words[row],
                *(
                    ", ".join(safe.number(n) for n in each[row])
                    for each in (moment.before, moment.after)
                ),
            ]
            for row in used[:4]
        ]
        losses = Bars(
            ["at the start", "recent mean", "this example"],
            np.array([start_loss(moments), moment.mean_loss, update.loss]),
            digits=2,
            title="Loss: −ln p",
            most=4,
        )
        side = [
            Table(
                ["Row", "Before", "After"],
                lines,
                title=f"This update predicts “{safe.shorten(target, 16)}”",
                width=21,
            ),
            losses,
        ]
        sentence = safe.fill(
            "Of the vectors drawn here, only {} moved, by e ← e − η·∂L/∂e. (The output vectors, "
            "which are not drawn, learn too.) {}",
            safe.words([words[row] for row in dict.fromkeys(used)]),
            "Press play, and watch words that are used alike gather."
            if moment.updates < 500
            else (
                f"After {moment.updates:,} such updates, the loss has gone from "
                f"{start_loss(moments):.2f} to {moment.mean_loss:.2f}. The steps shrink as η runs "
                "down to 0."
            ),
        )
        frames.append(
            Frame(
                [Plane(dots, [moves], bounds, equal=False, width=40), side],
                sentence,
                f"Update {moment.updates:,}",
            )
        )
    step = address.step(len(frames))
    board.play(frames, step, taken=24, pace=140)
    parts.caption(
        "{} Each vector has just two numbers, so this plot is the vectors themselves.",
        f"The toy language has sentences such as “{' '.join(toy_sentences()[0])}”; the model is "
        "not told the colours."
        if kinds
        else f"The text is cut down to its {len(words)} commonest words.",
    )
    return moments[step.get()]


def start_loss(moments: list[Moment]) -> float:
    return float(np.mean([moment.mean_loss for moment in moments[:9]]))


RATE, SEED = address.real("rate", 0.2, 0.02, 0.5, 0.02), address.whole("seed", 0, 0, 9999)


def options() -> None:
    controls.dial("Learning rate η, at the start", RATE)
    controls.number("Seed", SEED)


def formula(moment: Moment) -> str:
    row, gradient = moment.example.inputs[0], moment.update.hidden_gradient
    rate = RATE.get() * (1 - (moment.updates - 1) / UPDATES)
    return (
        rf"L = -\ln p = {moment.update.loss:.3f} \qquad e \leftarrow e - \eta\, \partial L / "
        rf"\partial e = ({moment.before[row, 0]:.3f}, {moment.before[row, 1]:.3f}) - {rate:.3f} "
        rf"\times ({gradient[0]:.3f}, {gradient[1]:.3f})"
    )
