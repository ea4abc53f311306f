"""Answers as lists of marked passages, and the question that a text opens with."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from explorer.errors import InputError
from explorer.figures import safe
from explorer.text.passages import Passages
from explorer.text.words import split_words
from explorer.views.common.texts import Source
from explorer.views.page import Page
from explorer.views.sentences.analysis.passage_search import (
    Match,
    Piece,
    SearchResult,
    usual_question,
)
from explorer.views.sentences.panels.passage_panels import MarkedList, MarkedText

LONGEST_QUESTION = 300
KEYWORDS, AVERAGES, ENCODER = "Keywords (BM25)", "Averaged word vectors", "Sentence encoder"


def choose_question(page: Page, source: Source, for_topics: str, resets: Sequence[str] = ()) -> str:
    """Another text opens with a few words of its own."""
    usual = for_topics
    if source.id != "topics":
        corpus = source.corpus
        usual = page.compute(("usual question", corpus.digest), partial(usual_question, corpus))
    return page.text("query", "Ask the text", usual, resets=resets).strip() or usual


def cut_question(page: Page, question: str) -> str:
    if len(question) > LONGEST_QUESTION:
        page.tell(f"Only the first {LONGEST_QUESTION} characters of the question are read.")
    return question[:LONGEST_QUESTION]


def check_question(page: Page, question: str) -> str:
    """Call it once all the controls have been asked for."""
    question = cut_question(page, question)
    if not split_words(question):
        raise InputError("The question holds no words. Type a word or a few.")
    return question


def marked(
    heading: str, pieces: Sequence[Piece], score: float | None = None, *, is_lit: bool = False
) -> MarkedText:
    return MarkedText(
        heading,
        score,
        pieces=[piece.text for piece in pieces],
        shares=[piece.share for piece in pieces],
        unknown=[place for place, piece in enumerate(pieces) if piece.is_unknown],
        is_lit=is_lit,
    )


def excerpt(pieces: Sequence[Piece], characters: int) -> list[Piece]:
    """About so many characters, with the strongest word among them."""
    pieces = [Piece(safe.shorten(each.text), each.share, each.is_unknown) for each in pieces]
    ends = np.cumsum([len(piece.text) for piece in pieces])
    strongest = int(np.argmax([piece.share for piece in pieces]))
    start = 0
    if ends[strongest] > characters:
        start = int(ends.searchsorted(min(ends[strongest] + characters / 2, ends[-1]) - characters))
        start = min(start + 1, strongest)
    stop = int(ends.searchsorted((ends[start - 1] if start else 0) + characters, side="right"))
    stop = max(stop, strongest + 1)
    opening = [Piece("…")] if start else []
    ending = [Piece("…")] if stop < len(pieces) else []
    return [*opening, *pieces[start:stop], *ending]


def marked_match(passages: Passages, match: Match, rank: int, characters: int) -> MarkedText:
    heading = f"{rank}. {safe.shorten(passages.source(match.passage), 60)}"
    return marked(heading, excerpt(match.pieces, characters), match.score)


def answer_list(title: str, answer: SearchResult, texts: Sequence[MarkedText]) -> MarkedList:
    """The question as this search understood it, above what it found."""
    every = [marked("The question", excerpt(answer.question, 120)), *texts]
    if title == KEYWORDS:
        remark = "" if texts else "Nothing shares a word with the question."
        return MarkedList(title, every, "BM25 score", "is not in the text", remark)
    if title == AVERAGES:
        remark = "" if texts else "The question, or the text, has no word with a vector."
        return MarkedList(title, every, remark=remark)
    return MarkedList(title, every, unknown_means="has letters that the encoder does not know")
