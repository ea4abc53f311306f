"""A few words' counts in each document, and their TF-IDF."""

import math

from explorer.analysis.counting import Matrices
from explorer.counts.matrices import term_document, tf_idf
from explorer.figures import safe
from explorer.figures.figure import Figure, Frame, Latex
from explorer.figures.panels import Axis, Click, Heat
from explorer.figures.safe import Html
from explorer.text.corpus import Corpus
from explorer.views.common.texts import choose_source
from explorer.views.counts.analysis.document_counts import TermWeights, telling_terms, weigh_terms
from explorer.views.counts.controls import MOST_SHOWN, choose_rows, counts_of, describe_passages
from explorer.views.page import Page
from explorer.views.params import IntParam

DEFINITION = Latex(
    r"\text{TF-IDF} = \text{count} \times \left(\ln\frac{1 + N}{1 + \text{df}} + 1\right) "
    r"\div \text{the length of the document's vector}"
)


def tfidf(page: Page) -> Figure:
    source = choose_source(page, sample="topics")
    matrices = counts_of(page, source)
    words, documents = choose_corner(page, source.corpus, matrices)
    row = page.index("row", "The chosen cell's row", count=len(words), default=2)
    column = page.index("column", "The chosen cell's column", count=len(documents))

    result = weigh_terms(matrices, words, documents)

    total = len(matrices.names)
    frames = [
        Frame(
            [heat_map(result, "count", row, column)],
            describe_count(result, row, column),
            "1. Count",
        ),
        Frame(
            [heat_map(result, "weighed count", row, column)],
            notice=describe_weight(result, row, column, total),
            label="2. Weigh rare words more",
        ),
        Frame(
            [heat_map(result, "TF-IDF", row, column)],
            notice=describe_scaling(result, row, column),
            label="3. Scale each document",
        ),
    ]
    page.step(len(frames))
    return Figure(
        frames,
        pace=2500,
        notes=[
            safe.sentences(describe_passages(source.corpus, matrices), describe_matrix(matrices))
        ],
        maths=[DEFINITION, work_out(result, row, column, total)],
        code=[term_document, tf_idf],
    )


def choose_corner(page: Page, corpus: Corpus, matrices: Matrices) -> tuple[list[int], list[int]]:
    """The words and the documents to show."""
    total = len(matrices.names)
    first = IntParam("first", "From document", 1, least=1, most=max(total - MOST_SHOWN + 1, 1))
    documents = list(range(page.read(first) - 1, total))[:MOST_SHOWN]
    words = choose_rows(page, corpus, matrices.text.words, usual=telling_terms(matrices, documents))
    if total > MOST_SHOWN:
        with page.popover():
            page.control("number", first)
    return words, documents


def heat_map(result: TermWeights, quantity: str, row: int, column: int) -> Heat:
    values, digits = {
        "count": (result.counts, 0),
        "weighed count": (result.weighed, 1),
        "TF-IDF": (result.weights, 2),
    }[quantity]
    return Heat(
        values,
        rows=Axis(result.words, title="word", colour="accent", chosen=row),
        columns=Axis(result.documents, title="document", colour="accent", chosen=column),
        quantity=quantity,
        limit=float(values.max()) or 1,
        digits=digits,
        clicks=[Click("row"), Click("column", by="column")],
    )


def work_out(result: TermWeights, row: int, column: int, total: int) -> Latex:
    count = int(result.counts[row, column])
    length = result.lengths[column]
    idf = rf"\left(\ln\frac{{1 + {total}}}{{1 + {result.holders[row]}}} + 1\right)"
    return Latex(
        rf"\textstyle {count} \times {idf} \div {length:.2f} = "
        rf"{count} \times {result.idf[row]:.3f} \div {length:.2f} = "
        rf"\mathbf{{{result.weights[row, column]:.4f}}}"
    )


def describe_count(result: TermWeights, row: int, column: int) -> Html:
    count = int(result.counts[row, column])
    return safe.fill(
        "Each cell counts one word in one document: {word} {occurs} in {document}. This is its "
        "<i>term frequency</i>, or TF. {advice}",
        advice=safe.in_app("Click any cell."),
        word=safe.word(result.words[row]),
        occurs=f"occurs {safe.times(count)}" if count else "never occurs",
        document=safe.word(result.documents[column]),
    )


def describe_weight(result: TermWeights, row: int, column: int, total: int) -> Html:
    return safe.fill(
        "{word} is in {holders} of the {total}, so each use weighs {idf:.2f}. This is its "
        "<i>inverse document frequency</i>, or IDF. A word that is in every document weighs only "
        "1{sheer_count}.",
        word=safe.word(result.words[row]),
        holders=int(result.holders[row]),
        total=safe.count(total, "document"),
        idf=float(result.idf[row]),
        sheer_count=describe_sheer_count(result, column, total),
    )


def describe_scaling(result: TermWeights, row: int, column: int) -> Html:
    return safe.fill(
        "Each column is divided by its length, so that long and short documents compare. {word} "
        "in {document} gets {count} × {idf:.2f} ÷ {length:.1f} ≈ {weight:.2f}, its <i>TF-IDF</i>.",
        word=safe.word(result.words[row]),
        document=safe.word(result.documents[column]),
        count=int(result.counts[row, column]),
        idf=float(result.idf[row]),
        length=float(result.lengths[column]),
        weight=float(result.weights[row, column]),
    )


def describe_sheer_count(result: TermWeights, column: int, total: int) -> Html:
    """Only if the document's heaviest word is on show, and is in every document."""
    for word, holders in zip(result.words, result.holders, strict=True):
        if word == result.heaviest[column] and holders == total:
            return safe.fill(", yet by sheer count {} still comes first", safe.word(word))
    return Html("")


def describe_matrix(matrices: Matrices) -> str:
    documents = safe.count(len(matrices.names), "passage" if matrices.are_passages else "document")
    empty = 1 - matrices.counts.filled / math.prod(matrices.counts.shape)
    return (
        f"The whole matrix has {len(matrices.idf):,} words × {documents}. Only cells that are not "
        f"0 are stored, which leaves out {safe.percent(empty)}."
    )
