"""What the counting pages know of a text. Each is worked out once, so that changes are quick."""

from functools import partial

from explorer.analysis import counting
from explorer.text.corpus import Corpus
from explorer.views.page import Page
from explorer.views.params import IntParam

RANK = IntParam("rank", "Dimensions that SVD keeps", 50, least=1, most=counting.MOST_RANK)


def ngrams_of(page: Page, corpus: Corpus) -> counting.Ngrams:
    _note_if_cut(page, corpus)
    make = partial(counting.count_every_order, corpus)
    return page.compute(("ngrams", corpus.digest), make, doing="Counting")


def matrices_of(page: Page, corpus: Corpus) -> counting.Matrices:
    _note_if_cut(page, corpus)
    key = ("matrices", corpus.digest, *corpus.titles[: counting.MOST_DOCUMENTS])
    return page.compute(key, partial(counting.count_matrices, corpus), doing="Counting")


def _note_if_cut(page: Page, corpus: Corpus) -> None:
    if corpus.size > counting.MOST_WORDS:
        page.note(
            f"This page counts the first {counting.MOST_WORDS:,} of the text's "
            f"{corpus.size:,} words."
        )
