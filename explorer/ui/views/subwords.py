"""A word as the sum of its character n-grams."""

from collections.abc import Callable
from typing import cast

import numpy as np
import streamlit as st

from explorer.embeddings.subword_vectors import SubwordVectors
from explorer.errors import InputError
from explorer.text.subwords import fnv_hash, ngrams
from explorer.text.words import word_form
from explorer.ui import address, controls, parts, safe, spaces
from explorer.ui.figures import board
from explorer.ui.figures.panels import Bars, Click, Panel, Table, Text
from explorer.ui.parts import Folds

LONGEST = 24


def choose(
    words: dict[str, Callable[[spaces.Space], address.Param[str]]],
) -> tuple[spaces.Space, SubwordVectors, list[str]] | None:
    row = controls.row()
    with row:
        open_space = spaces.choose(["fasttext", "skipgram"])
    if (space := open_space()) is None:
        return None
    space.explain()
    with row:
        typed = [
            word_form(controls.text(label, param(space), live=True))
            for label, param in words.items()
        ]
    if not all(0 < len(word) <= LONGEST and len(word.split()) == 1 for word in typed):
        raise InputError(f"Type one word in each box, of up to {LONGEST} letters.")
    return space, cast(SubwordVectors, space.models["fasttext"].vectors), typed


def misspelt(space: spaces.Space) -> address.Param[str]:
    word = space.example_word("elephant")
    return address.text("word", "elephantish" if space.corpus is None else word + word[-1])


def show_pieces() -> Folds | None:
    if (chosen := choose({"A word: misspell or invent one": misspelt})) is None:
        return None
    space, vectors, (word,) = chosen
    vector, used = vectors[word], vectors.parts(word)
    shares = vectors.table[[row for _, row in used]] @ vector / (len(used) * (vector @ vector))
    names, order = [piece or "(its own row)" for piece, _ in used], np.argsort(-shares)[:9]
    pieces, by_piece = ngrams(word), dict(zip(names, shares.tolist(), strict=True))
    shades = np.array([by_piece.get(piece, np.nan) for piece in pieces])
    banner = Text(
        [f"·{piece}" for piece in pieces],
        shades,
        "share",
        limit=float(shares.max()),
        title=f"Its {len(pieces)} n-grams. Hatched ones were too rare to get a row",
        height=5.6,
    )

    def neighbours(name: str, title: str) -> Panel:
        model = space.models[name].vectors
        if name == "skipgram" and word not in model:
            return Table(
                ["No answer"],
                [["It has a row for each whole word,"], ["and has never seen this one."]],
                greyed=[0, 1],
                title=title,
            )
        near = model.neighbours(word, 9)
        return Bars(
            list(dict(near)),
            np.array([cosine for _, cosine in near]),
            digits=2,
            most=1,
            title=title,
            colour="key",
            clicks=[Click(misspelt(space), list(dict(near)))],
        )

    board.show(
        Bars([names[at] for at in order], shares[order], title="Share of the word's vector"),
        neighbours("fasttext", "fastText's neighbours, by cosine"),
        neighbours("skipgram", "word2vec's neighbours"),
        banner=banner,
        taken=21.6 + space.about_height,
    )
    parts.notice(
        "{} {}, and its vector is the mean of {}. {} contributes most ({:.0%}), and the nearest "
        "word is {}.",
        safe.word(word),
        "is in the vocabulary" if word in vectors else "was never seen in training",
        safe.count(len(used), "row"),
        safe.word(names[order[0]]),
        float(shares.max()),
        safe.word(vectors.neighbours(word, 1)[0][0]),
    )

    def maths() -> None:
        st.latex(
            rf"v = \frac{{1}}{{{len(used)}}} \sum_g z_g \qquad \text{{share}}_g = "
            rf"\frac{{z_g \cdot v}}{{{len(used)}\, v \cdot v}}"
        )
        parts.caption(
            "fastText finds a row by hashing: {} gives {:,}. This model keeps a list instead, of "
            "the {:,} n-grams that three or more words share.",
            safe.word(pieces[0]), fnv_hash(pieces[0]), len(vectors.pieces),
        )  # fmt: skip

    return Folds(maths, [ngrams, SubwordVectors.parts, SubwordVectors.__getitem__])


def show_shared() -> Folds | None:
    boxes = {
        "One word": lambda _: address.text("word", "where"),
        "Another": lambda _: address.text("other", "her"),
    }
    if (chosen := choose(boxes)) is None:
        return None
    space, vectors, words = chosen
    first, second = map(ngrams, words)
    shared = [piece for piece in dict.fromkeys(first) if piece in second]
    panels = [
        Text(
            [f"·{piece}" for piece in pieces],
            np.isin(pieces, shared) * 1.0,
            "shared",
            limit=1.4,
            title=f"{word}: {len(pieces)} n-grams",
            width=24,
        )
        for word, pieces in zip(words, (first, second), strict=True)
    ]
    board.show(*panels, taken=22 + space.about_height)
    known = all(vectors.parts(word) for word in words)
    cosine = float(vectors.cosines(words)[0, 1]) if known else 0.0
    parts.notice(
        "They share {}{} The brackets keep a whole word apart from the same letters inside "
        "another. {}",
        safe.count(len(shared), "n-gram"),
        safe.fill(": {}.", safe.words(shared[:8])) if shared else ".",
        f"Their fastText vectors have a cosine of {cosine:.2f}." * known,
    )
    formula = (
        rf"\text{{a word of }} n \text{{ letters has }} \sum_{{k=3}}^{{6}} \max(n + 3 - k, 0) "
        rf"\text{{ n-grams: }} {len(first)} \text{{ for }} n = {len(words[0])}"
    )
    return Folds(lambda: st.latex(formula), [ngrams])
