"""A search among documents, each of which is the weighted sum of its words' vectors."""

import numpy as np

from explorer.analysis.counting import Matrices
from explorer.analysis.document_counts import DocumentSearch, search_documents
from explorer.analysis.examples import peculiar_word
from explorer.counts.matrices import document_vectors
from explorer.figures import safe
from explorer.figures.figure import Figure, Frame, Latex
from explorer.figures.panels import Bars, Dots, Plane
from explorer.figures.safe import Html
from explorer.text.words import split_words
from explorer.views.common.texts import Source, choose_source
from explorer.views.counts.controls import choose_rank, counts_of
from explorer.views.page import Page

LISTED = 9
CAUTION = (
    "Flattening distorts distances, so trust the bars. Some tutorials call this product “CBoW”. "
    "It is not word2vec's CBOW: nothing here is trained to predict."
)


def documents(page: Page) -> Figure:
    source = choose_source(page, sample="topics")
    matrices = counts_of(page, source)
    typed = page.text("query", "Search for", example_search(source, matrices), live=True)
    rank = choose_rank(page, "Rank", matrices)

    result = search_documents(matrices, split_words(typed), rank)

    panels = [document_map(result, matrices.names), match_bars(result, matrices.names)]
    return Figure(
        [Frame(panels, notice=describe(result, matrices))],
        notes=[CAUTION],
        maths=[product_formula(matrices, rank)],
        code=[search_documents, document_vectors],
    )


def example_search(source: Source, matrices: Matrices) -> str:
    if source.id == "topics":
        return "stars and planets"
    return peculiar_word(source.corpus, matrices.matrix_words)


def document_map(result: DocumentSearch, names: list[str]) -> Plane:
    best = result.ranking[0]
    other_names = names[:best] + names[best + 1 :]
    dots = [
        Dots(result.search_xy, ["your search"], colour="query", strong=True),
        Dots(result.documents_xy[[best]], [names[best]], colour="accent", strong=True),
        Dots(np.delete(result.documents_xy, best, axis=0), other_names),
    ]
    return Plane(dots, equal=False, title="Document vectors, flattened by PCA", width=34)


def match_bars(result: DocumentSearch, names: list[str]) -> Bars:
    listed = result.ranking[:LISTED]
    return Bars(
        [names[document] for document in listed],
        result.cosines[listed],
        digits=2,
        lit=[0],
        most=1,
        title="Cosine with the search",
        width=18,
    )


def describe(result: DocumentSearch, matrices: Matrices) -> Html:
    best = result.ranking[0]
    return safe.fill(
        "A document's vector is the sum of its words' SVD vectors, each weighted by its TF-IDF; a "
        "search is made the same way. The best match is {name}, at {cosine}. It opens: “{opening}”",
        name=safe.word(matrices.names[best]),
        cosine=safe.number(result.cosines[best], 2),
        opening=safe.shorten(matrices.openings[best], 70),
    )


def product_formula(matrices: Matrices, rank: int) -> Latex:
    words = len(matrices.matrix_words)
    return Latex(
        rf"D = \text{{TF-IDF}}_{{{len(matrices.names)} \times {words}}} \; "
        rf"W_{{{words} \times {rank}}} - \text{{their mean direction}}"
    )
