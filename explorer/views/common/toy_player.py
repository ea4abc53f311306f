"""Vectors of two numbers, played as they train. The training and next-word pages share it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from explorer.analysis.toy_language import rows_by_kind, toy_sentences
from explorer.analysis.toy_training import Moment, ToyRun
from explorer.figures import safe
from explorer.figures.figure import Figure, Frame, Function, Latex
from explorer.figures.panels import Arrows, Bars, Dots, Plane, Table, bounds_of
from explorer.figures.safe import Html
from explorer.text.corpus import Corpus
from explorer.text.vocabulary import EncodedText, encode
from explorer.views.common.texts import choose_source_or
from explorer.views.page import Page

MOST_SENTENCES = 1500
MOST_WORDS = 24
LISTED_ROWS = 4
EARLY = 500  # Until this many updates, the loss says little.


@dataclass(frozen=True)
class ToyText:
    encoded: EncodedText
    corpus: Corpus | None  # None for the toy language.

    @property
    def key(self) -> str:
        """Names it, for caches."""
        return "toy" if self.corpus is None else self.corpus.digest


@dataclass(frozen=True)
class WordGroup:
    colour: str
    rows: list[int]
    words: list[str]


def choose_toy_text(page: Page) -> ToyText:
    """The toy language, or a text cut down to as few words as a plot can name."""
    source = choose_source_or(page, "toy", "A toy language")
    if source is None:
        return ToyText(encode(toy_sentences()), corpus=None)
    corpus = source.corpus
    cut_down = partial(encode, corpus.sentences[:MOST_SENTENCES], max_words=MOST_WORDS)
    return ToyText(page.compute(("commonest", corpus.digest), cut_down), corpus)


def choose_rate(page: Page) -> float:
    label = "Learning rate η, at the start"
    return page.float_slider("rate", label, 0.2, least=0.02, most=0.5, step=0.02)


def play_run(page: Page, text: ToyText, run: ToyRun, code: Sequence[Function]) -> Figure:
    page.credit_model("a toy with two dimensions")
    open_moment = run.moments[page.step(len(run.moments))]
    groups = colour_groups(text)
    bounds = bounds_of(run.moments[0].after)
    frames = []
    for moment in run.moments:
        bounds = bounds_of(np.array(bounds), moment.after)  # The picture only ever widens.
        side = [moved_rows(run, moment), loss_bars(run, moment)]
        frame = Frame(
            [vector_plane(moment, groups, bounds), side],
            notice=describe(run, moment),
            label=f"Update {moment.updates:,}",
        )
        frames.append(frame)
    return Figure(
        frames, pace=140, notes=[about_text(text)], maths=[work_out(open_moment)], code=code
    )


def colour_groups(text: ToyText) -> list[WordGroup]:
    """Each kind of word in the toy language has a colour, and its other words are grey."""
    words = text.encoded.words
    if text.corpus is not None:
        return [WordGroup("text", list(range(len(words))), words)]
    rows_of = {str(number): rows for number, rows in enumerate(rows_by_kind(words))}
    coloured = {row for rows in rows_of.values() for row in rows}
    rows_of["muted"] = [row for row in range(len(words)) if row not in coloured]
    return [
        WordGroup(colour, rows, [words[row] for row in rows]) for colour, rows in rows_of.items()
    ]


def vector_plane(moment: Moment, groups: list[WordGroup], bounds: list[float]) -> Plane:
    dots = [Dots(moment.after[group.rows], group.words, group.colour) for group in groups]
    moved = moment.example.inputs
    moves = Arrows.between(moment.before[moved], moment.after[moved], colour="query")
    return Plane(dots, [moves], bounds, equal=False, width=40)


def moved_rows(run: ToyRun, moment: Moment) -> Table:
    lines = [
        [run.words[row], written_out(moment.before[row]), written_out(moment.after[row])]
        for row in moment.example.inputs[:LISTED_ROWS]
    ]
    target = safe.shorten(run.words[moment.example.target], 16)
    title = f"This update predicts “{target}”"
    return Table(["Row", "Before", "After"], lines, title=title, width=21)


def written_out(vector: np.ndarray) -> str:
    return ", ".join(safe.number(value) for value in vector)


def loss_bars(run: ToyRun, moment: Moment) -> Bars:
    return Bars(
        ["at the start", "recent mean", "this example"],
        np.array([run.first_loss, moment.mean_loss, moment.update.loss]),
        digits=2,
        most=4,
        title="Loss: −ln p",
    )


def describe(run: ToyRun, moment: Moment) -> Html:
    moved = safe.fill(
        "Of the vectors drawn here, only {words} moved, by e ← e − η·∂L/∂e. (The output vectors, "
        "which are not drawn, learn too.)",
        words=safe.words(run.words[row] for row in dict.fromkeys(moment.example.inputs)),
    )
    if moment.updates < EARLY:
        return safe.sentences(moved, "Press play, and watch words that are used alike gather.")
    progress = (
        f"After {moment.updates:,} such updates, the loss has gone from {run.first_loss:.2f} to "
        f"{moment.mean_loss:.2f}. The steps shrink as η runs down to 0."
    )
    return safe.sentences(moved, progress)


def about_text(text: ToyText) -> Html:
    if text.corpus is None:
        example = " ".join(toy_sentences()[0])
        source = (
            f"The toy language has sentences such as “{example}”; the model is not told the "
            "colours."
        )
    else:
        source = f"The text is cut down to its {len(text.encoded.words)} commonest words."
    return safe.sentences(
        source, "Each vector has just two numbers, so this plot is the vectors themselves."
    )


def work_out(moment: Moment) -> Latex:
    before = moment.before[moment.example.inputs[0]]
    gradient = moment.update.hidden_gradient
    return Latex(
        rf"L = -\ln p = {moment.update.loss:.3f} \qquad e \leftarrow e - \eta\, \partial L / "
        rf"\partial e = ({before[0]:.3f}, {before[1]:.3f}) - {moment.rate:.3f} "
        rf"\times ({gradient[0]:.3f}, {gradient[1]:.3f})"
    )
