"""Words by the documents that they are in: TF-IDF, and a search of document vectors."""

import math

import numpy as np
import streamlit as st

from explorer.counts import matrices
from explorer.embeddings.vectors import unit_rows
from explorer.errors import InputError
from explorer.projection.methods import pca
from explorer.text.words import split_words
from explorer.ui import (
    address,
    controls,
    counting,
    parts,
    safe,
    sheet,
    spaces,
    texts,
)
from explorer.ui.figures import board
from explorer.ui.figures.panels import Axis, Bars, Click, Dots, Heat, Plane
from explorer.ui.parts import Folds

MOST_SHOWN = 12


def open_text(default: str) -> tuple[texts.Source, counting.Matrices]:
    source = texts.require(default)
    sheet.current().credit("counts of the text")
    return source, counting.counted(source.corpus)


def choose_rows(words: list[str], usual: list[int]) -> list[int]:
    """Draw the control, and return the rows of the words typed in it."""
    typed = split_words(
        controls.text("Words", address.text("words", " ".join(words[row][:40] for row in usual)))
    )
    index = {word: row for row, word in enumerate(words)}
    if lacking := [word for word in typed if word not in index]:
        parts.message(safe.fill("Not counted here: {}.", safe.words(lacking[:5])), "problem")
    return list(dict.fromkeys(index[word] for word in typed if word in index))[:MOST_SHOWN] or usual


def show_tf_idf() -> Folds:
    with controls.row():
        source, found = open_text("topics")
        count = len(found.names)
        first = address.whole("first", 1, 1, max(count - MOST_SHOWN + 1, 1))
        documents = list(range(first.get() - 1, count))[:MOST_SHOWN]
        telling = (found.tf_idf[documents].toarray() * (found.idf - 1)).argmax(axis=1).tolist()
        rows = choose_rows(found.text.words, list(dict.fromkeys([0, 1, *telling]))[:9])
        if first.most > 1:
            controls.number("From document", first)
    counts, weights = (
        each[documents][:, rows].toarray().T for each in (found.counts, found.tf_idf)
    )
    row, column = (
        address.whole("row", 2, 0, len(rows) - 1),
        address.whole("column", 0, 0, len(documents) - 1),
    )
    cell, word = (row.get(), column.get()), found.text.words[rows[row.get()]]
    axes = (
        Axis([found.text.words[each] for each in rows], chosen=cell[0]),
        Axis([found.names[each] for each in documents], chosen=cell[1]),
    )
    clicks = [Click(row), Click(column, by="column")]
    board.show(
        Heat(
            counts,
            *axes,
            "count",
            limit=float(counts.max()),
            digits=0,
            title="Counts. Click a cell",
            clicks=clicks,
            width=24,
        ),
        Heat(
            weights,
            *axes,
            "TF-IDF",
            limit=float(weights.max()),
            title="TF-IDF",
            clicks=clicks,
            width=28,
        ),
        taken=24.6,
    )
    idf, df = found.idf[rows[cell[0]]], found.counts[:, [rows[cell[0]]]].nnz
    length = float(np.linalg.norm(found.counts[[documents[cell[1]]]].toarray() * found.idf))
    arithmetic = (
        rf"\textstyle {counts[cell]:.0f} \times \left(\ln\frac{{1 + {count}}}{{1 + {df}}} + "
        rf"1\right) \div {length:.2f} = {counts[cell]:.0f} \times {idf:.3f} \div {length:.2f} = "
        rf"\mathbf{{{weights[cell]:.4f}}}"
    )
    st.latex(arithmetic)
    top = rows[int(weights[:, cell[1]].argmax())]
    parts.notice(
        "{} occurs {} in {}, and is in {} of the {} documents, so each use weighs {:.2f}; a word "
        "that is in all of them weighs 1{}. Each document is then scaled to length 1. TF-IDF is a "
        "weight, not a probability.",
        safe.word(word),
        safe.times(int(counts[cell])),
        safe.word(found.names[documents[cell[1]]]),
        df,
        count,
        float(idf),
        safe.fill(", so by sheer count {} still comes first", safe.word(found.text.words[top]))
        if found.idf[top] < 1.001
        else "",
    )
    parts.caption(
        "The whole matrix has {:,} words × {:,} {}, and {:.0%} of its cells are 0, so only the "
        "others are stored.",
        len(found.idf),
        count,
        "passages" if found.names[0] == "passage 1" else "documents",
        1 - found.counts.nnz / math.prod(found.counts.shape),
    )
    counting.explain(source.corpus)
    formula = (
        r"\text{TF-IDF} = \text{count} \times \left(\ln\frac{1 + N}{1 + \text{df}} + 1\right) "
        r"\div \text{the length of the document's vector}"
    )
    return Folds(lambda: st.latex(formula), [matrices.term_document, matrices.tf_idf])


def show_documents() -> Folds:
    with controls.row():
        source, found = open_text("topics")
        example = (
            "stars and planets"
            if source.id == "topics"
            else spaces.peculiar_word(source.corpus, found.text.words)
        )
        query = split_words(controls.text("Search for", address.text("query", example), live=True))
        rank = controls.slider("Rank", address.whole("rank", 50, 1, len(found.svd.sizes)))
    vectors = counting.svd_vectors(source.corpus, rank)
    if not (rows := [vectors.row(word) for word in query if word in vectors]):
        raise InputError(
            "None of those words is among the ones counted in this text. Search for others."
        )
    asked = np.bincount(rows, minlength=len(vectors)) * found.idf[: len(vectors)]
    documents, search = matrices.document_vectors(found.tf_idf, asked, vectors.matrix)
    cosines, layout = (
        unit_rows(documents) @ unit_rows(search),
        pca(unit_rows(np.vstack([search, documents]))),
    )
    order = np.argsort(-cosines)[:9]
    dots = [
        Dots(layout[:1], ["your search"], "query", True),
        Dots(layout[1 + order[:1]], [found.names[order[0]]], "accent", True),
        Dots(np.delete(layout[1:], order[0], axis=0), np.delete(found.names, order[0]).tolist()),
    ]
    board.show(
        Plane(dots, equal=False, title="Document vectors, flattened by PCA", width=34),
        Bars(
            [found.names[each] for each in order],
            cosines[order],
            digits=2,
            lit=[0],
            most=1,
            title="Cosine with the search",
            width=18,
        ),
        taken=22,
    )
    parts.notice(
        "A document's vector is the sum of its words' SVD vectors, each weighted by its TF-IDF; a "
        "search is made the same way. The best match is {}, at {:.2f}. It opens: “{}”",
        safe.word(found.names[order[0]]),
        float(cosines[order[0]]),
        safe.shorten(found.openings[order[0]], 70),
    )
    parts.caption(
        "Flattening distorts distances, so trust the bars. Some tutorials call this product "
        "“CBoW”. It is not word2vec's CBOW: nothing here is trained to predict."
    )
    formula = (
        rf"D = \text{{TF-IDF}}_{{{len(documents)} \times {len(vectors)}}} \; "
        rf"W_{{{len(vectors)} \times {rank}}} - \text{{their mean direction}}"
    )
    return Folds(lambda: st.latex(formula), [matrices.document_vectors])
