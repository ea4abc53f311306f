"""What followed a context in the text, and what smoothing makes of those counts."""

from itertools import islice

import numpy as np

from explorer.analysis.counting import Ngrams
from explorer.counts.ngram_counts import START, UNKNOWN, count_ngrams
from explorer.counts.ngram_model import SMOOTHINGS, NgramModel
from explorer.figures import safe
from explorer.figures.figure import Figure, Frame, Latex
from explorer.figures.panels import Bars, Click, Panel, Table, Text
from explorer.figures.safe import Html
from explorer.text.corpus import Corpus
from explorer.views.common.formulas import Maths, latex_number
from explorer.views.common.texts import choose_source, quote_lines
from explorer.views.ngrams.analysis.ngram_prediction import (
    NextWords,
    Smoothing,
    known_context,
    predict_next,
    read_marked,
)
from explorer.views.ngrams.controls import (
    choose_order,
    choose_smoothing,
    counts_of,
    occurs,
)
from explorer.views.page import Page

HEADINGS = ["Next word", "Count", "Fraction", "="]
ABOUT_START = (
    "The start mark <s> never follows a word. But it is in the vocabulary, as it is in NLTK's "
    "models, so smoothing gives it a share too."
)
MOST_UNREAD = 5  # Words.
QUOTED = 4  # Sentences.
Working = tuple[str, str, str]  # A rule, the same with its numbers, and what its symbols mean.


def next_word(page: Page) -> Figure:
    source = choose_source(page)
    ngrams = counts_of(page, source.corpus)
    example = "a little" if source.id == "stories" else known_context(source.corpus, ngrams)
    typed = read_marked(page.text("context", "Context", example, live=True))
    order = choose_order(page)
    smoothing = choose_smoothing(page)

    result = predict_next(ngrams, smoothing, order, typed[-1])

    panels: list[Panel] = [undefined_table()]
    if result.words:
        go_on = Click("context", continuations(result, typed))
        panels = [count_bars(result, go_on), chance_bars(result, smoothing, go_on)]
    return Figure(
        [Frame(panels, notice=describe(result), banner=context_banner(result, typed[-1]))],
        notes=[
            quote_context(result, ngrams, source.corpus),
            describe_unread(typed, order),
            ABOUT_START if START in result.words else "",
        ],
        maths=work_out(result, smoothing),
        code=[NgramModel.probabilities, count_ngrams],
    )


def undefined_table() -> Table:
    rows = [["any word", "0", "0 / 0", "undefined"]]
    return Table(HEADINGS, rows, title="There is nothing to count")


def context_banner(result: NextWords, typed: list[str]) -> Text:
    """The end of what was typed. The words that the model reads are tinted."""
    unread = typed[: max(len(typed) - len(result.context), 0)]
    if len(unread) > MOST_UNREAD:
        unread = ["…", *unread[-MOST_UNREAD:]]
    words = [*unread, *result.context, "?"]
    return Text(
        [f"·{safe.shorten(word)}" for word in words],
        colours=[""] * len(unread) + ["accent"] * len(result.context),
        chosen=len(words) - 1,
        height=3.6,
    )


def continuations(result: NextWords, typed: list[list[str]]) -> list[str]:
    """The context after a click on each row. A row of many words changes nothing."""
    so_far = f" {START} ".join(" ".join(words) for words in typed).rstrip()
    return [f"{so_far} {word}".strip() for word in [*result.words, ""]]


def every_row(result: NextWords) -> tuple[list[str], np.ndarray, np.ndarray]:
    """Labels, counts and chances. The last rows gather the words that have none of their own."""
    rows = list(zip(result.words, result.counts, result.chances, strict=True))
    if others := result.followers - np.count_nonzero(result.counts):
        label = safe.count(int(others), "other seen word")
        rows.append((label, result.total - result.counts.sum(), result.unlisted_share))
    unseen = max(result.unseen_share - result.chances[result.counts == 0].sum(), 0)
    rows.append(("all unseen words" if result.counts.all() else "other unseen words", 0, unseen))
    labels, counts, chances = zip(*rows, strict=True)
    return list(labels), np.array(counts), np.array(chances)


def count_bars(result: NextWords, go_on: Click) -> Bars:
    labels, counts, _ = every_row(result)
    return Bars(
        labels,
        counts,
        digits=0,
        colour="muted",
        title=f"1. Count what came next: {result.total:,} in all",
        hint="Click a word to go on",
        clicks=[go_on],
        width=24,
    )


def chance_bars(result: NextWords, smoothing: Smoothing, go_on: Click) -> Bars:
    title = f"2. Divide by {result.total:,}"
    labels, counts, chances = every_row(result)
    fractions = None
    if not result.total:
        title = f"2. With nothing to divide, {SMOOTHINGS[smoothing.name]} guesses"
    elif smoothing.name != "mle":
        title += f" (outlines), and smooth by {SMOOTHINGS[smoothing.name]}"
        fractions = counts / result.total
    return Bars(
        labels,
        chances,
        outlines=fractions,
        title=title,
        clicks=[go_on],
        width=24,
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
    return quote_lines(corpus, numbers, *words)


def work_out(result: NextWords, smoothing: Smoothing) -> Maths:
    if not result.words:
        return [Latex(r"P(w \mid h) = \frac{c(hw)}{c(h)} = \frac{0}{0}")]
    if smoothing.name == "add-k":
        rule, numbers, symbols = add_k(result, smoothing.k)
    elif smoothing.name == "kneser-ney":
        rule, numbers, symbols = kneser_ney(result, smoothing.discount)
    else:
        rule, numbers, symbols = plain_fraction(result)
    chance = latex_number(result.chances[0], digits=4)
    return [
        Latex(rf"P(w \mid h) = {rule}"),
        Latex(f"= {numbers} = {chance}" if numbers else f"= {chance}"),
        safe.fill(
            "Here w is {word}, h is the context, and c is a count. {symbols}",
            word=safe.word(result.words[0]),
            symbols=symbols,
        ),
    ]


def plain_fraction(result: NextWords, symbols: str = "") -> Working:
    return r"\frac{c(hw)}{c(h)}", rf"\frac{{{result.counts[0]}}}{{{result.total}}}", symbols


def add_k(result: NextWords, k: float) -> Working:
    above = f"{result.counts[0]} + {k:g}"
    below = rf"{result.total} + {k:g} \times {result.vocabulary}"
    marks = "<s>, </s> and <UNK>" if result.context else "<UNK>"
    return (
        r"\frac{c(hw) + k}{c(h) + kV}",
        rf"\frac{{{above}}}{{{below}}}",
        f"V is the size of the vocabulary, which includes {marks}.",
    )


def kneser_ney(result: NextWords, discount: float) -> Working:
    """It is written as two fractions, since a narrow screen can break a line between them."""
    if not result.context:
        return plain_fraction(result, "At order 1, Kneser-Ney is the plain fraction.")
    shorter = "h' is the context without its first word"
    if not result.total:
        return r"P(w \mid h')", "", f"Since c(h) is 0, Kneser-Ney backs off entirely: {shorter}."
    kept = latex_number(max(result.counts[0] - discount, 0), digits=8)
    freed = rf"\frac{{{discount:g} \times {result.followers}}}{{{result.total}}}"
    shorter_chance = latex_number(result.shorter_chance, digits=4)
    return (
        r"\frac{\max(c(hw) - D, 0)}{c(h)} + \frac{D\, N_{1+}(h\,\bullet)}{c(h)}\, P(w \mid h')",
        rf"\frac{{{kept}}}{{{result.total}}} + {freed} \times {shorter_chance}",
        f"D is the discount, N₁₊ the number of different words that followed h, and {shorter}.",
    )
