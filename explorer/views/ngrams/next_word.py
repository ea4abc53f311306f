"""What followed a context in the text, and what smoothing makes of those counts."""

from itertools import islice

import numpy as np

from explorer.analysis.counting import Ngrams
from explorer.analysis.ngram_prediction import NextWords, Smoothing, predict_next
from explorer.counts.ngram_counts import SPECIALS, START, count_ngrams
from explorer.counts.ngram_model import SMOOTHINGS, NgramModel
from explorer.figures import blocks, safe
from explorer.figures.figure import Figure, Frame, Latex
from explorer.figures.panels import Bars, Click, Panel, Table
from explorer.figures.safe import Html
from explorer.text.corpus import Corpus
from explorer.text.words import mark_word, split_words
from explorer.views.common.formulas import Maths
from explorer.views.common.texts import choose_source
from explorer.views.ngrams.controls import choose_order, choose_smoothing, counts_of, example_from
from explorer.views.page import Page

HEADINGS = ["Next word", "Count", "Fraction", "="]
QUOTED = 4  # Sentences.
SYMBOLS = {
    "mle": "",
    "add-k": "V is the size of the vocabulary.",
    "kneser-ney": "D is the discount, N₁₊ the number of different words that followed h, and h' "
    "the context without its first word.",
}


def next_word(page: Page) -> Figure:
    source = choose_source(page)
    example = example_from(source, for_stories="a little", length=2)
    typed = split_words(page.text("context", "Context", example, live=True))
    order = choose_order(page)
    smoothing = choose_smoothing(page)

    ngrams = counts_of(page, source.corpus)
    result = predict_next(smoothing.model(ngrams, order), typed)

    panels: list[Panel] = [undefined_table()]
    if result.is_defined:
        panels = [count_table(result, typed), chance_bars(result, smoothing)]
    return Figure(
        [Frame(panels, notice=describe(result))],
        notes=[quote_context(result, ngrams, source.corpus)],
        maths=work_out(result, smoothing),
        code=[NgramModel.probabilities, count_ngrams],
    )


def undefined_table() -> Table:
    rows = [["any word", "0", "0 / 0", "undefined"]]
    return Table(HEADINGS, rows, title="Nothing followed in the text")


def count_table(result: NextWords, typed: list[str]) -> Table:
    rows = []
    for word, count in zip(result.words, result.counts.tolist(), strict=True):
        share = safe.percent(count / result.total, digits=1) if result.total else ""
        rows.append([word, f"{count:,}", f"{count:,} / {result.total:,}", share])
    longer = ["" if word in SPECIALS else " ".join([*typed, word]) for word in result.words]
    return Table(
        HEADINGS,
        rows,
        title="What followed in the text. Click a word to go on",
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
    context = safe.word(" ".join(result.context)) if result.context else "any context"
    if not result.is_defined:
        return safe.fill(
            "{} never occurs, so every probability after it is 0 ÷ 0: undefined. Choose a "
            "smoothing, or a lower order.",
            context,
        )
    others = "Any other word gets exactly 0."
    if result.unseen_share:
        others = (
            f"Smoothing moves {safe.percent(result.unseen_share, digits=1)} of the probability "
            f"to the {result.vocabulary - result.followers:,} words that never followed it."
        )
    return safe.fill(
        "{context} {occurs}, followed by {followers}. {others}",
        context=context,
        occurs=f"occurs {safe.times(result.total)}" if result.total else "never occurs",
        followers=safe.count(result.followers, "different word"),
        others=others,
    )


def quote_context(result: NextWords, ngrams: Ngrams, corpus: Corpus) -> Html:
    """The first few training sentences that hold the context."""
    words = [word for word in result.context if word != START]
    numbers = islice(ngrams.sentences_with(words), QUOTED) if words else []
    return blocks.excerpts(mark_word(corpus.lines[number], *words) for number in numbers)


def work_out(result: NextWords, smoothing: Smoothing) -> Maths:
    if not result.is_defined:
        return [Latex(r"P(w \mid h) = \frac{c(hw)}{c(h)} = \frac{0}{0}")]
    arithmetic = {"mle": plain_fraction, "add-k": add_k, "kneser-ney": kneser_ney}[smoothing.name]
    return [
        Latex(rf"P(w \mid h) = {arithmetic(result, smoothing)} = {result.chances[0]:.4f}"),
        safe.fill(
            "Here w is {word}, h is the context, and c is a count. {symbols}",
            word=safe.word(result.words[0]),
            symbols=SYMBOLS[smoothing.name],
        ),
    ]


def plain_fraction(result: NextWords, _: Smoothing) -> str:
    return rf"\frac{{c(hw)}}{{c(h)}} = \frac{{{result.counts[0]}}}{{{result.total}}}"


def add_k(result: NextWords, smoothing: Smoothing) -> str:
    above = f"{result.counts[0]} + {smoothing.k:g}"
    below = rf"{result.total} + {smoothing.k:g} \times {result.vocabulary}"
    return rf"\frac{{c(hw) + k}}{{c(h) + kV}} = \frac{{{above}}}{{{below}}}"


def kneser_ney(result: NextWords, smoothing: Smoothing) -> str:
    rule = r"\frac{\max(c(hw) - D, 0) + D\, N_{1+}(h\,\bullet)\, P(w \mid h')}{c(h)}"
    if not (result.total and result.context):
        return rule
    kept = max(result.counts[0] - smoothing.discount, 0)
    shared = rf"{smoothing.discount:g} \times {result.followers} \times {result.shorter_chance:.4f}"
    return rf"{rule} = \frac{{{kept:g} + {shared}}}{{{result.total}}}"
