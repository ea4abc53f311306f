"""The controls and the counts that this page's views share."""

from explorer.analysis.counting import ORDERS, Ngrams
from explorer.analysis.examples import first_full_sentence
from explorer.analysis.ngram_prediction import Smoothing
from explorer.counts.ngram_model import SMOOTHINGS
from explorer.text.corpus import Corpus
from explorer.views.common.counts import ngrams_of
from explorer.views.common.texts import Source
from explorer.views.page import Page


def example_from(source: Source, for_stories: str, length: int) -> str:
    """Any other text gets the first words of one of its own sentences."""
    if source.id == "stories":
        return for_stories
    sentence = source.corpus.sentences[first_full_sentence(source.corpus)]
    return " ".join(sentence[:length])[:200]


def choose_order(page: Page) -> int:
    return page.number("order", "Order, n", 3, least=ORDERS[0], most=ORDERS[-1])


def choose_smoothing(page: Page) -> Smoothing:
    name = page.menu("smoothing", "Smoothing", SMOOTHINGS, "kneser-ney", width=12)
    with page.popover():
        k = page.float_slider("k", "Add-k's k", 1, least=0.01, most=2, step=0.01)
        discount = page.float_slider(
            "discount", "Kneser-Ney's discount", 0.75, least=0.05, most=1, step=0.05
        )
    return Smoothing(name, k=k, discount=discount)


def counts_of(page: Page, corpus: Corpus) -> Ngrams:
    page.credit_model("an n-gram model of the text")
    page.note(
        "Every tenth sentence is held out, and rare words count as <UNK>. <s> and </s> mark where "
        "a sentence starts and ends."
    )
    return ngrams_of(page, corpus)
