"""What followed a context in the text, and what smoothing makes of those counts."""

from itertools import islice

import numpy as np

from explorer.analysis.counting import Ngrams
from explorer.analysis.ngram_prediction import NextWords, Smoothing, predict_next, read_marked
from explorer.counts.ngram_counts import START, UNKNOWN, count_ngrams
from explorer.counts.ngram_model import SMOOTHINGS, NgramModel
from explorer.figures import blocks, safe
from explorer.figures.figure import Figure, Frame, Latex
from explorer.figures.panels import Bars, Click, Panel, Table
from explorer.figures.safe import Html
from explorer.text.corpus import Corpus
from explorer.text.words import mark_word
from explorer.views.common.formulas import Maths, latex_number
from explorer.views.common.texts import choose_source
from explorer.views.ngrams.controls import (
    choose_order,
    choose_smoothing,
    counts_of,
    example_from,
    occurs,
)
from explorer.views.page import Page

HEADINGS = ["Next word", "Count", "Fraction", "="]
QUOTED = 4  # Sentences.


def next_word(page: Page) -> Figure:
    source = choose_source(page)
    example = example_from(source, for_stories="a little", length=2)
    typed = read_marked(page.text("context", "Context", example, live=True))
    order = choose_order(page)
    smoothing = choose_smoothing(page)

    ngrams = counts_of(page, source.corpus)
    result = predict_next(ngrams, smoothing, order, typed[-1])

    panels: list[Panel] = [undefined_table()]
    if result.words:
        panels = [count_table(result, typed), chance_bars(result, smoothing)]
    return Figure(
        [Frame(panels, notice=describe(result))],
        notes=[quote_context(result, ngrams, source.corpus), describe_unread(typed, order)],
        maths=work_out(result, smoothing),
        code=[NgramModel.probabilities, count_ngrams],
    )


def undefined_table() -> Table:
    rows = [["any word", "0", "0 / 0", "undefined"]]
    return Table(HEADINGS, rows, title="There is nothing to count")


def count_table(result: NextWords, typed: list[list[str]]) -> Table:
    rows = []
    for word, count in zip(result.words, result.counts.tolist(), strict=True):
        share = safe.percent(count / result.total, digits=1) if result.total else ""
        rows.append([word, f"{count:,}", f"{count:,} / {result.total:,}", share])
    so_far = f" {START} ".join(" ".join(words) for words in typed).rstrip()
    longer = [f"{so_far} {word}".lstrip() for word in result.words]
    return Table(
        HEADINGS,
        rows,
        greyed=np.flatnonzero(result.counts == 0).tolist(),
        title="How often each followed. Click a word to go on",
        clicks=[Click("context", longer)],
        width=22,
    )


def chance_bars(result: NextWords, smoothing: Smoothing) -> Bars:
    return Bars(
        [*result.words, "all unseen words"],
        np.append(result.chances, result.unseen_share),
        outlines=np.append(result.counts / max(result.total, 1), 0),
        title=f"{SMOOTHINGS[smoothing.name]}. Outlines: the plain fractions",
        width=26,
    )


def describe(result: NextWords) -> Html:
    if not result.context:
        counted = safe.as_html(
            f"Order 1 ignores the context. It counts {safe.count(result.total, 'word')} in all, "
            f"with {safe.count(result.followers, 'different one')}."
        )
    elif not result.words:
        return safe.fill(
            "{}, so every probability after it is 0 ÷ 0: undefined. Choose a smoothing, or a "
            "lower order.",
            describe_context(result),
        )
    elif not result.total:
        return safe.fill("{}, so smoothing alone decides these odds.", describe_context(result))
    else:
        followers = safe.count(result.followers, "different word")
        counted = safe.fill("{}, followed by {}.", describe_context(result), followers)
    return safe.sentences(counted, describe_unseen(result))


def describe_context(result: NextWords) -> Html:
    """How often the typed words occur, and what the model counted if that is something else."""
    typed = safe.word(" ".join(result.context))
    if result.read_as != result.context:
        # A context with a typed <UNK> in it has no count of its own in the text.
        own = "has a rare word" if UNKNOWN in result.context else occurs(result.in_text)
        return safe.fill(
            "{typed} {own}. The model reads it as {read}, which {counted} in training",
            typed=typed,
            own=own,
            read=safe.word(" ".join(result.read_as)),
            counted=occurs(result.total),
        )
    if UNKNOWN in result.context:
        return safe.fill("{} {} in training", typed, occurs(result.total))
    if result.in_text == result.total:
        return safe.fill("{} {}", typed, occurs(result.total))
    return safe.fill(
        "{typed} {counted} in training ({in_text} in the whole text)",
        typed=typed,
        counted=occurs(result.total),
        in_text=safe.times(result.in_text),
    )


def describe_unseen(result: NextWords) -> str:
    if not result.unseen_share:
        return "Any word that it did not count gets exactly 0."
    return (
        f"Smoothing moves {safe.percent(result.unseen_share, digits=1)} of the probability to the "
        f"{safe.count(result.vocabulary - result.followers, 'word')} with a count of 0."
    )


def describe_unread(typed: list[list[str]], order: int) -> str:
    if order == 1 or (len(typed) == 1 and len(typed[0]) < order):
        return ""
    return (
        f"Order {order} looks back {safe.count(order - 1, 'word')}, and never into an earlier "
        "sentence. It does not read the rest of what you typed."
    )


def quote_context(result: NextWords, ngrams: Ngrams, corpus: Corpus) -> Html:
    """The first few training sentences that hold the context."""
    words = [word for word in result.context if word != START]
    numbers = islice(ngrams.sentences_with(result.context), QUOTED) if words else []
    return blocks.excerpts(mark_word(corpus.lines[number], *words) for number in numbers)


def work_out(result: NextWords, smoothing: Smoothing) -> Maths:
    if not result.words:
        return [Latex(r"P(w \mid h) = \frac{c(hw)}{c(h)} = \frac{0}{0}")]
    if smoothing.name == "add-k":
        arithmetic, symbols = add_k(result, smoothing.k)
    elif smoothing.name == "kneser-ney":
        arithmetic, symbols = kneser_ney(result, smoothing.discount)
    else:
        arithmetic, symbols = plain_fraction(result), ""
    return [
        Latex(rf"P(w \mid h) = {arithmetic} = {latex_number(result.chances[0], digits=4)}"),
        safe.fill(
            "Here w is {word}, h is the context, and c is a count. {symbols}",
            word=safe.word(result.words[0]),
            symbols=symbols,
        ),
    ]


def plain_fraction(result: NextWords) -> str:
    return rf"\frac{{c(hw)}}{{c(h)}} = \frac{{{result.counts[0]}}}{{{result.total}}}"


def add_k(result: NextWords, k: float) -> tuple[str, str]:
    """The formula with its numbers, and what its symbols mean."""
    above = f"{result.counts[0]} + {k:g}"
    below = rf"{result.total} + {k:g} \times {result.vocabulary}"
    marks = "<s>, </s> and <UNK>" if result.context else "<UNK>"
    return (
        rf"\frac{{c(hw) + k}}{{c(h) + kV}} = \frac{{{above}}}{{{below}}}",
        f"V is the size of the vocabulary, which includes {marks}.",
    )


def kneser_ney(result: NextWords, discount: float) -> tuple[str, str]:
    """The formula with its numbers, and what its symbols mean."""
    if not result.context:
        return plain_fraction(result), "At order 1, Kneser-Ney is the plain fraction."
    shorter = "h' is the context without its first word"
    if not result.total:
        return r"P(w \mid h')", f"Since c(h) is 0, Kneser-Ney backs off entirely: {shorter}."
    rule = r"\frac{\max(c(hw) - D, 0) + D\, N_{1+}(h\,\bullet)\, P(w \mid h')}{c(h)}"
    kept = max(result.counts[0] - discount, 0)
    shorter_chance = latex_number(result.shorter_chance, digits=4)
    shared = rf"{discount:g} \times {result.followers} \times {shorter_chance}"
    return (
        rf"{rule} = \frac{{{latex_number(kept, digits=8)} + {shared}}}{{{result.total}}}",
        f"D is the discount, N₁₊ the number of different words that followed h, and {shorter}.",
    )
