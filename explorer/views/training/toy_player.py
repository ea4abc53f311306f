"""Vectors of two numbers, played as they train."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from explorer.figures import safe
from explorer.figures.figure import Figure, Frame, Function, Latex
from explorer.figures.named_curves import Curve, NamedCurves
from explorer.figures.panels import Arrows, Dots, Plane, bounds_of
from explorer.figures.safe import Html, Sentence
from explorer.text.corpus import Corpus
from explorer.text.vocabulary import EncodedText, encode
from explorer.views.common.formulas import Maths, latex_number
from explorer.views.common.texts import choose_source_or
from explorer.views.page import Page
from explorer.views.training.analysis.toy_language import (
    KINDS,
    count_gathered,
    rows_by_kind,
    toy_sentences,
)
from explorer.views.training.analysis.toy_training import FIRST_UPDATES, Moment, ToyRun

MOST_SENTENCES = 1500
MOST_WORDS = 24
MOST_NAMED = 3
AT_RANDOM = "The words start at random places."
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
    return page.float_slider("rate", "Learning rate", 0.2, least=0.02, most=0.5, step=0.02)


def play_run(page: Page, text: ToyText, run: ToyRun, code: Sequence[Function]) -> Figure:
    page.credit_model("a toy with two dimensions")
    open_moment = run.moments[page.step(len(run.moments))]
    groups = colour_groups(text)
    bounds = bounds_of(run.moments[0].after)
    losses = loss_curve(run)
    frames = []
    for moment in run.moments:
        bounds = bounds_of(np.array(bounds), moment.after)  # The picture only ever widens.
        notice: Sentence = describe_progress(text, run, moment)
        if moment.updates < EARLY:
            notice = safe.sentences(describe_update(run, moment), notice)
        frame = Frame(
            [vector_plane(moment, groups, bounds), replace(losses, until=moment.updates)],
            notice=notice,
            label=f"Update {moment.updates:,}",
        )
        frames.append(frame)
    return Figure(
        frames, pace=140, notes=[about_text(text)], maths=work_out(run, open_moment), code=code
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


def loss_curve(run: ToyRun) -> NamedCurves:
    points = [(moment.updates, moment.mean_loss) for moment in run.moments[FIRST_UPDATES - 1 :]]
    curve = Curve.through("loss", points, "accent")
    return NamedCurves([curve], "updates", "Loss: how wrong its recent guesses are", width=17)


def describe_update(run: ToyRun, moment: Moment) -> Html:
    given = list(dict.fromkeys(run.words[row] for row in moment.example.inputs))
    return safe.fill(
        "Each dot is a word's vector. This update nudges {given} to guess {target} better.",
        given=safe.words(given) if len(given) <= MOST_NAMED else f"{len(given)} words",
        target=safe.word(run.words[moment.example.target]),
    )


def describe_progress(text: ToyText, run: ToyRun, moment: Moment) -> safe.Sentence:
    coloured = sum(len(words) for words in KINDS.values())
    is_toy_language = text.corpus is None
    if moment.updates < EARLY:
        if is_toy_language and count_gathered(run.words, run.moments[-1].after) == coloured:
            return safe.sentences(
                AT_RANDOM, safe.on_screen("Press play, and watch words that are used alike gather.")
            )
        return safe.sentences(
            AT_RANDOM,
            safe.on_screen("Press play, and see whether words that are used alike gather."),
        )
    progress = (
        f"Over {moment.updates:,} updates, the loss "
        f"{safe.change(safe.number, run.first_loss, moment.mean_loss, 2)}."
    )
    if is_toy_language:
        gathered = count_gathered(run.words, moment.after)
        progress += f" Words nearest to one of their own colour: {gathered} of {coloured}."
    return progress


def about_text(text: ToyText) -> Html:
    if text.corpus is None:
        example = " ".join(toy_sentences()[0])
        source = (
            f"The toy language has sentences such as “{example}”; the model is not told the "
            "colours."
        )
    else:
        source = describe_cut(text.corpus, kept=len(text.encoded.words))
    plot = (
        "Each vector has just two numbers, so this plot is the vectors themselves. The output "
        "vectors, which are not drawn, learn too. The learning rate η, which is the size of a "
        "step, runs down to 0."
    )
    return safe.sentences(source, plot)


def describe_cut(corpus: Corpus, kept: int) -> str:
    if len(corpus.sentences) > MOST_SENTENCES:
        return (
            f"The text is cut down to its first {MOST_SENTENCES:,} sentences, and those to their "
            f"{kept} commonest words."
        )
    if len(corpus.counts) > kept:
        return f"The text is cut down to its {kept} commonest words."
    return ""


def work_out(run: ToyRun, moment: Moment) -> Maths:
    row = moment.example.inputs[0]
    uses = moment.example.inputs.count(row)
    repeats = rf"{uses} \times " if uses > 1 else ""
    formula = Latex(
        rf"L = -\ln p = {moment.update.loss:.3f} \qquad "
        rf"e \leftarrow e - {repeats}\eta\, \partial L / \partial h = "
        rf"{latex_pair(moment.before[row])} - {repeats}{latex_number(moment.rate, 3)} \times "
        rf"{latex_pair(moment.update.hidden_gradient)} = {latex_pair(moment.after[row])}"
    )
    if len(moment.example.inputs) == 1:
        template = "e is the vector of {word}. No other word is given, so h is e itself."
    else:
        template = (
            "e is the vector of {word}, which is given {times}. h is the mean of the {given} "
            "given words' vectors. Calculus would give each 1/{given} of ∂L/∂h, but word2vec's "
            "CBOW gives each all of it."
        )
    key = safe.fill(
        template,
        word=safe.word(run.words[row]),
        times=safe.times(uses),
        given=len(moment.example.inputs),
    )
    return [formula, key]


def latex_pair(vector: np.ndarray) -> str:
    return f"({vector[0]:.3f}, {vector[1]:.3f})"
