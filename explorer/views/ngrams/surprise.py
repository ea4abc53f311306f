"""How surprising each word of a sentence is, with smoothing and without."""

import math
from dataclasses import replace

import numpy as np

from explorer.analysis.examples import first_full_sentence
from explorer.counts.ngram_counts import END, UNKNOWN
from explorer.counts.ngram_model import SMOOTHINGS, NgramModel
from explorer.figures import safe
from explorer.figures.figure import Figure, Frame, Latex
from explorer.figures.safe import Html, Sentence
from explorer.text.corpus import Corpus
from explorer.views.common.formulas import Maths, latex_number
from explorer.views.common.texts import choose_source, from_file
from explorer.views.ngrams.analysis.ngram_prediction import (
    Smoothing,
    Surprise,
    measure_surprise,
    read_marked,
)
from explorer.views.ngrams.controls import (
    choose_order,
    choose_smoothing,
    counts_of,
    describe_unknown,
)
from explorer.views.ngrams.panels.word_columns import WordColumns
from explorer.views.page import Page

EXAMPLE = "once upon a time there was a little purple dog"
MOST_WORDS = 24
MOST_FACTORS = 8  # A longer product is not written out.


def surprise(page: Page) -> Figure:
    source = choose_source(page)
    example = EXAMPLE if source.id == "stories" else own_sentence(source.corpus)
    typed = page.text("text", "Sentence", example, live=True)
    if typed == example and source.id != "stories":
        page.note(from_file(source.corpus, first_full_sentence(source.corpus)))
    order = choose_order(page)
    chosen = choose_smoothing(page)
    sentences = read_sentences(page, typed)

    ngrams = counts_of(page, source.corpus)
    smoothing = replace(chosen, name="kneser-ney") if chosen.name == "mle" else chosen
    plain = measure_surprise(ngrams, Smoothing("mle"), order, sentences)
    smoothed = measure_surprise(ngrams, smoothing, order, sentences)

    both = np.append(plain.surprises, smoothed.surprises)
    # The rows share a scale, with room above for an infinite surprise to stand out.
    most = 1.15 * float(both[np.isfinite(both)].max(initial=1))
    panels = [
        surprise_columns(plain, "Counting alone", most),
        surprise_columns(smoothed, f"With {SMOOTHINGS[smoothing.name]} smoothing", most),
    ]
    return Figure(
        [Frame([panels], notice=describe(plain, smoothed))],
        notes=[safe.sentences(describe_unknown(plain.unknown), describe_ends(sentences, order))],
        maths=work_out(plain if chosen.name == "mle" else smoothed, chosen.name),
        code=[measure_surprise, NgramModel.score],
    )


def read_sentences(page: Page, typed: str) -> list[list[str]]:
    """As many words as the picture has room for."""
    sentences = read_marked(typed)
    total = sum(len(words) for words in sentences)
    if total > MOST_WORDS:
        page.remark(f"Only the first {MOST_WORDS} of the {total:,} words are scored.")
    kept = []
    room = MOST_WORDS
    for words in sentences:
        kept.append(words[:room])
        room -= len(kept[-1])
    return [words for words in kept if words]


def log_likelihood(result: Surprise) -> float:
    """One impossible word settles it, even if another's probability is undefined."""
    return -math.inf if (result.chances == 0).any() else float(-result.surprises.sum())


def surprise_columns(result: Surprise, method: str, most: float) -> WordColumns:
    total = log_likelihood(result)
    written = "undefined" if math.isnan(total) else safe.number(-total, 1)
    return WordColumns(
        [f"{word}→{UNKNOWN}" if word in result.unknown else word for word in result.words],
        values=result.surprises,
        quantity="surprise",
        most=most,
        figures=["0 ÷ 0" if np.isnan(each) else safe.number(each, 1) for each in result.surprises],
        title=f"{method}: the total surprise is {written}",
    )


def describe(plain: Surprise, smoothed: Surprise) -> Html:
    return safe.sentences(
        "The less likely a word, the taller its column of surprise.",
        describe_plain(plain),
        describe_smoothed(smoothed),
    )


def describe_plain(plain: Surprise) -> Sentence:
    parts = []
    if (impossible := plain.chances == 0).any():
        template = "Training never had {} there, so counting calls the sentence impossible."
        parts.append(safe.fill(template, safe.word(plain.words[impossible.argmax()])))
    if (undefined := np.isnan(plain.chances)).any():
        template = "Before {}, even the context is new."
        parts.append(safe.fill(template, safe.word(plain.words[undefined.argmax()])))
    return safe.sentences(*parts)


def describe_smoothed(smoothed: Surprise) -> Html:
    highest = smoothed.surprises.max()
    if math.isinf(highest):
        return safe.fill(
            "Kneser-Ney gives {} nothing either, since training never met it. Add-k does.",
            safe.word(UNKNOWN),
        )
    tied = [smoothed.words[at] for at in np.flatnonzero(np.isclose(smoothed.surprises, highest))]
    if len(set(tied)) > 1:
        return safe.fill("With smoothing, no word is more surprising than {}.", safe.word(tied[0]))
    return safe.fill("With smoothing, the most surprising word is {}.", safe.word(tied[0]))


def describe_ends(sentences: list[list[str]], order: int) -> Sentence:
    if order == 1:
        return "Order 1 has no marks, so it does not score where a sentence ends."
    several = f"The {len(sentences)} sentences are each read from their own start."
    advice = safe.in_app(f"Type {END} to score a sentence's end too.")
    return safe.sentences(
        several if len(sentences) > 1 else "", "" if sentences[-1][-1] == END else advice
    )


def work_out(result: Surprise, smoothing: str) -> Maths:
    total = log_likelihood(result)
    written = f"{round(total, 2) + 0:.2f}".replace("inf", r"\infty")
    if math.isnan(total):
        written = r"\text{undefined}"
    maths: Maths = [
        f"A word's surprise is −ln P, where P is its probability. {SMOOTHINGS[smoothing]} gives:",
        Latex(rf"\ln P(w_1 \dots w_n) = \sum_i \ln P(w_i \mid h_i) = {written}"),
    ]
    if len(result.words) <= MOST_FACTORS and not np.isnan(result.chances).any():
        factors = r" \cdot ".join(latex_number(chance, digits=3) for chance in result.chances)
        product = latex_number(result.chances.prod(), digits=3)
        maths.append(Latex(rf"P(w_1 \dots w_n) = {factors} = {product}"))
    return maths


def own_sentence(corpus: Corpus) -> str:
    """The first words of one of the text's sentences."""
    return " ".join(corpus.sentences[first_full_sentence(corpus)][:12])[:200]
