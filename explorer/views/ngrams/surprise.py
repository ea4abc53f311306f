"""How surprising each word of a sentence is, with smoothing and without."""

from dataclasses import replace

import numpy as np

from explorer.analysis.ngram_prediction import Smoothing, measure_surprise
from explorer.counts.ngram_model import SMOOTHINGS, NgramModel
from explorer.errors import InputError
from explorer.figures import safe
from explorer.figures.figure import Figure, Frame, Latex
from explorer.figures.panels import Text
from explorer.figures.safe import Html
from explorer.text.words import split_words
from explorer.views.common.texts import choose_source
from explorer.views.ngrams.controls import choose_order, choose_smoothing, counts_of, example_from
from explorer.views.page import Page

EXAMPLE = "once upon a time there was a little purple dog"
MOST_WORDS = 24


def surprise(page: Page) -> Figure:
    source = choose_source(page)
    example = example_from(source, for_stories=EXAMPLE, length=12)
    typed = page.text("text", "Sentence", example, live=True)
    order = choose_order(page)
    chosen = choose_smoothing(page)
    words = read_words(page, typed)

    ngrams = counts_of(page, source.corpus)
    smoothing = replace(chosen, name="kneser-ney") if chosen.name == "mle" else chosen
    plain = measure_surprise(Smoothing("mle").model(ngrams, order), words)
    smoothed = measure_surprise(smoothing.model(ngrams, order), words)

    panels = [shaded_words(words, plain, "mle"), shaded_words(words, smoothed, smoothing.name)]
    total = f"{-smoothed.sum():.2f}".replace("inf", r"\infty")
    return Figure(
        [Frame([panels], notice=describe(words, plain, smoothed))],
        maths=[Latex(rf"\ln P(w_1 \dots w_n) = \sum_i \ln P(w_i \mid h_i) = {total}")],
        code=[measure_surprise, NgramModel.score],
    )


def read_words(page: Page, typed: str) -> list[str]:
    words = split_words(typed)
    if not words:
        raise InputError("There is nothing to score yet. Type a sentence.")
    if len(words) > MOST_WORDS:
        page.note(f"Only the first {MOST_WORDS} words are scored.")
    return words[:MOST_WORDS]


def shaded_words(words: list[str], surprises: np.ndarray, smoothing: str) -> Text:
    if np.isinf(surprises).any():
        total = "−∞"
    elif np.isnan(surprises).any():
        total = "undefined"
    else:
        total = safe.number(-surprises.sum(), 1)
    return Text(
        [f"·{word}" for word in words],
        values=surprises,
        quantity="surprise",
        limit=10,
        under=["0 ÷ 0" if np.isnan(each) else safe.number(each, 1) for each in surprises],
        title=f"{SMOOTHINGS[smoothing]}: the log-likelihood is {total}",
    )


def describe(words: list[str], plain: np.ndarray, smoothed: np.ndarray) -> Html:
    parts = [safe.as_html("Under each word is its surprise, −ln P.")]
    if np.isinf(plain).any():
        impossible = safe.fill(
            "The text never has {} in that context, and one such zero makes the whole sentence "
            "impossible.",
            safe.word(words[np.isinf(plain).argmax()]),
        )
        parts.append(impossible)
    if np.isnan(plain).any():
        undefined = safe.fill(
            "Before {}, even the context is new: hatched means undefined.",
            safe.word(words[np.isnan(plain).argmax()]),
        )
        parts.append(undefined)
    most = safe.word(words[smoothed.argmax()])
    return safe.sentences(
        *parts, safe.fill("With smoothing, the most surprising word is {}.", most)
    )
