"""The controls and the counts that this page's views share."""

from collections.abc import Mapping
from contextlib import nullcontext
from itertools import islice

from explorer.analysis.counting import ORDERS, TINY_TEXT, Ngrams
from explorer.counts.ngram_counts import START, UNKNOWN
from explorer.counts.ngram_model import SMOOTHINGS
from explorer.figures import safe
from explorer.figures.safe import Sentence
from explorer.text.corpus import Corpus
from explorer.views.common.counts import ngrams_of
from explorer.views.ngrams.analysis.ngram_prediction import Smoothing
from explorer.views.page import Page

MOST_NAMED = 2


def choose_order(page: Page) -> int:
    return page.number("order", "Order, n", 3, least=ORDERS[0], most=ORDERS[-1])


def choose_smoothing(page: Page, *, in_sight: bool = False) -> Smoothing:
    """The menu goes in the popover with its settings, unless the row has room for it."""
    with nullcontext() if in_sight else page.popover("Smoothing"):
        name = page.menu("smoothing", "Smoothing", SMOOTHINGS, "kneser-ney")
    with page.popover("More" if in_sight else "Smoothing"):
        k = page.float_slider("k", "Add-k's k", 1, least=0.01, most=2, step=0.01)
        discount = page.float_slider(
            "discount", "Kneser-Ney's discount", 0.75, least=0.05, most=1, step=0.05
        )
    return Smoothing(name, k=k, discount=discount)


def counts_of(page: Page, corpus: Corpus) -> Ngrams:
    page.credit_model("an n-gram model of the text")
    ngrams = ngrams_of(page, corpus)
    page.note(describe_reading(corpus, ngrams))
    if START in corpus.lines[0]:
        page.warn(
            "The text has <s> marks of its own, which were read as the word “s”. Leave them out "
            "of it: the model adds the marks itself."
        )
    return ngrams


def describe_reading(corpus: Corpus, ngrams: Ngrams) -> str:
    held_out = "The model is trained on every sentence."
    if ngrams.held_out:
        held_out = "Every tenth sentence is held out, and the model is trained on the rest."
    rare = "has never met" if corpus.size < TINY_TEXT else "has met less than twice"
    return (
        f"{held_out} It reads any word that it {rare} as one and the same word, <UNK>. It ignores "
        "capitals and punctuation; <s> and </s> mark where a sentence starts and ends."
    )


def occurs(count: int) -> str:
    return f"occurs {safe.times(count)}" if count else "never occurs"


def describe_unknown(unknown: Mapping[str, int]) -> Sentence:
    """Which typed words the model reads as <UNK>, with their true counts."""
    if not unknown:
        return ""
    named = [
        safe.fill("{} ({} in the text)", safe.word(word), occurs(count))
        for word, count in islice(unknown.items(), MOST_NAMED)
    ]
    if len(unknown) > MOST_NAMED:
        named.append(safe.as_html(safe.count(len(unknown) - MOST_NAMED, "other word")))
    return safe.fill("The model reads {} as {}.", safe.join(named, " and "), safe.word(UNKNOWN))
