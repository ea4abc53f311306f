"""A search among documents, each of which is the weighted sum of its words' vectors."""

import numpy as np

from explorer.analysis.counting import Matrices
from explorer.analysis.examples import peculiar_word
from explorer.counts.matrices import can_spare_a_direction, document_vectors
from explorer.figures import safe
from explorer.figures.figure import Figure, Frame, Latex
from explorer.figures.panels import Bars, Dots, Plane
from explorer.figures.safe import Html
from explorer.text.corpus import Corpus
from explorer.text.words import split_words
from explorer.views.common.texts import Source, choose_source, place_of
from explorer.views.counts.analysis.document_counts import DocumentSearch, search_documents
from explorer.views.counts.controls import (
    check_for_pairs,
    choose_rank,
    counts_of,
    describe_lacking,
    describe_passages,
    name_some,
)
from explorer.views.layout import Refusal
from explorer.views.page import Page

LISTED = 9
WIDESPREAD = 0.75  # A word in more than this share of the documents hardly tells them apart.
CAUTION = (
    "The short rows come from SVD, and each is weighted by its word's TF-IDF. "
    "Flattening distorts distances, so trust the bars. Some tutorials call this product “CBoW”. "
    "It is not word2vec's CBOW: nothing here is trained to predict."
)


def documents(page: Page) -> Figure:
    source = choose_source(page, sample="topics")
    matrices = counts_of(page, source)
    typed = page.text("query", "Search for", example_search(source, matrices), live=True)
    rank = choose_rank(page, matrices)
    check_for_pairs(matrices)

    result = search_documents(matrices, read_search(page, typed, source.corpus, matrices), rank)

    panels = [document_map(result, matrices.names), match_bars(result, matrices.names)]
    return Figure(
        [Frame(panels, notice=describe(result, matrices, source.corpus))],
        notes=[safe.sentences(describe_passages(source.corpus, matrices), CAUTION)],
        maths=[product_formula(matrices, rank)],
        code=[search_documents, document_vectors],
    )


def example_search(source: Source, matrices: Matrices) -> str:
    if source.id == "topics":
        return "stars and planets"
    return peculiar_word(source.corpus, matrices.matrix_words)


def read_search(page: Page, typed: str, corpus: Corpus, matrices: Matrices) -> list[str]:
    """The typed words that have a vector. The visitor is told of the others."""
    words = split_words(typed)
    if not words:
        raise Refusal("There is nothing to search for yet. Type a word.")
    counted = set(matrices.matrix_words)
    used = [word for word in words if word in counted]
    lacking = describe_lacking(
        [word for word in dict.fromkeys(words) if word not in counted], corpus
    )
    if not used:
        raise Refusal(safe.sentences(lacking, "Search for other words."))
    if lacking:
        searched = name_some(list(dict.fromkeys(used)))
        page.warn(safe.fill("{} The search is only for {}.", lacking, searched))
    return used


def document_map(result: DocumentSearch, names: list[str]) -> Plane:
    best = result.ranking[0]
    other_names = names[:best] + names[best + 1 :]
    dots = [
        Dots(result.search_xy, ["your search"], colour="query", strong=True),
        Dots(result.documents_xy[[best]], [names[best]], colour="accent", strong=True),
        Dots(np.delete(result.documents_xy, best, axis=0), other_names),
    ]
    return Plane(dots, equal=False, title="The documents, flattened to a map", width=34)


def match_bars(result: DocumentSearch, names: list[str]) -> Bars:
    listed = result.ranking[:LISTED]
    return Bars(
        [names[document] for document in listed],
        result.cosines[listed],
        digits=2,
        lit=[0],
        most=1,
        title="Cosine with the search (1 is the most)",
        width=20,
    )


def describe(result: DocumentSearch, matrices: Matrices, corpus: Corpus) -> Html:
    return safe.sentences(
        "Each document is the sum of its words' short rows, and so is your search.",
        describe_best(result, matrices, corpus),
    )


def describe_best(result: DocumentSearch, matrices: Matrices, corpus: Corpus) -> Html:
    best = result.ranking[0]
    total = len(matrices.names)
    if total == 1:
        template = "There is only one document, {name}, and its cosine is {cosine}."
    elif len(result.holders) > WIDESPREAD * total:
        template = (
            "{name} comes first, at {cosine}, but that means little: {rarest} is in {holders} of "
            "the {total} documents, and the search has no rarer word."
        )
    elif result.cosines[best] < 0.005:
        template = "No document points the search's way: the highest cosine is {cosine}."
    elif np.isclose(result.cosines[best], result.cosines[result.ranking[1]]):
        template = "Several documents tie at {cosine}, so there is no one best match."
    elif best not in result.holders:
        template = (
            "{name} comes first, at {cosine}, though it never has {rarest} and {holder} does: the "
            "search matches the company that words keep, not the words, and that can mislead."
        )
    else:
        template = "The best match is {name}, at {cosine}. It opens: “{opening}” ({place})"
    return safe.fill(
        template,
        name=safe.word(matrices.names[best]),
        cosine=safe.number(result.cosines[best], 2),
        opening=safe.shorten(corpus.lines[matrices.firsts[best]], 70),
        place=place_of(corpus, matrices.firsts[best]),
        rarest=safe.word(result.rarest),
        holders=len(result.holders),
        holder=safe.word(matrices.names[result.holders[0]]),
        total=total,
    )


def product_formula(matrices: Matrices, rank: int) -> Latex:
    words = len(matrices.matrix_words)
    total = len(matrices.names)
    formula = rf"D = \text{{TF-IDF}}_{{{total} \times {words}}} \; W_{{{words} \times {rank}}}"
    if can_spare_a_direction(total, rank):
        formula += r" - \text{their mean direction}"
    return Latex(formula)
