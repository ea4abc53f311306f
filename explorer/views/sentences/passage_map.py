"""The sentences of a text."""

from explorer.figures.figure import Figure, Frame
from explorer.figures.sentences import Sentences
from explorer.text.corpus import Corpus
from explorer.views.common.texts import choose_source
from explorer.views.page import Page


def passage_map(page: Page) -> Figure:
    corpus = choose_source(page, sample="topics").corpus
    rows = [(str(number), line) for number, line in enumerate(corpus.lines[:8], start=1)]
    notice = f"The text has {len(corpus.lines):,} sentences."
    return Figure([Frame([Sentences(("Number", "Sentence"), rows)], notice)], code=[Corpus.opening])
