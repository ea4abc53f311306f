"""A search on the map: the passages that answer a question are lit, and listed beside it."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import partial

import numpy as np

from explorer.analysis.sentence_embedding import Matrix, Pooling
from explorer.figures import safe
from explorer.figures.safe import Html
from explorer.text.passages import Passages
from explorer.text.words import split_words
from explorer.views.page import Page
from explorer.views.sentences import marking
from explorer.views.sentences.analysis.passage_regions import PassageRegions
from explorer.views.sentences.analysis.passage_search import best_of, index_of

WAYS = {"meaning": "Meaning", "keywords": "Keywords"}
COUNTS = {count: count for count in ("5", "10", "30", "100")}
CHOSEN = ["passage", "box"]  # A new search takes their place in the list.


@dataclass(frozen=True)
class Asking:
    question: str
    by_keywords: bool
    count: int


@dataclass(frozen=True)
class Hits:
    question: str
    measure: str  # What the scores are.
    dots: list[int]  # The best first.
    scores: list[float]


def choose_asking(page: Page) -> Asking:
    question = page.text("query", "Ask the text", resets=[*CHOSEN, "camera"]).strip()
    with page.popover():
        way = page.buttons("by", "Search by", WAYS, resets=CHOSEN)
        count = page.buttons("hits", "Hits to light", COUNTS, "10", resets=CHOSEN)
    return Asking(question, way == "keywords", int(count))


def find_hits(
    page: Page,
    asking: Asking,
    key: Hashable,
    passages: Passages,
    vectors: Matrix,
    pool: Callable[[str], Pooling],
) -> Hits | None:
    """None if nothing is asked or found. `pool` makes a vector as `vectors` were made."""
    if not asking.question:
        return None
    question = marking.cut_question(page, asking.question)
    if asking.by_keywords:
        index = page.compute(("keywords", key), partial(index_of, passages), doing="Indexing")
        scores = index.scores(split_words(question))
        measure, allowed = "BM25 score", scores > 0
        why_none = "No dot shares a word with the question, so none is lit."
    else:
        asked = pool(question).vector
        scores = vectors @ asked
        measure, allowed = "cosine", np.full(len(scores), asked.any())
        why_none = "No word of the question has a vector. Search by keywords, under More."
    dots = best_of(scores, asking.count, allowed)
    if not dots:
        page.tell(why_none)
        return None
    return Hits(question, measure, dots, scores[dots].tolist())


def describe_hits(hits: Hits, regions: PassageRegions, noun: str) -> Html:
    counts = np.bincount(regions.wide.labels[hits.dots])
    name = regions.wide.names[counts.argmax()]
    which = f"The {len(hits.dots)} {noun}s that best answer the question are lit."
    where = f"They lie in {np.count_nonzero(counts)} regions, and one has {counts.max()} of them"
    if len(hits.dots) == 1:
        which, where = f"One {noun} answers the question.", "It is lit, in its region"
    elif np.count_nonzero(counts) == 1:
        where = "They all lie in one region"
    elif counts.max() == 1:
        where, name = "No two lie in the same region", []
    named = safe.fill(": {}", safe.words(name)) if name else ""
    return safe.fill("{} {}{}.", which, where, named)
