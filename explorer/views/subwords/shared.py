"""The n-grams that two words have in common."""

import numpy as np

from explorer.analysis.word_pieces import SharedPieces, find_shared_pieces
from explorer.figures import safe
from explorer.figures.figure import Figure, Frame, Latex
from explorer.figures.panels import Text
from explorer.figures.safe import Html
from explorer.text.subwords import ngrams
from explorer.views.page import Page
from explorer.views.subwords.controls import check_words, choose_models, choose_word


def shared(page: Page) -> Figure:
    space = choose_models(page)
    one = choose_word(page, "word", "One word", "where")
    other = choose_word(page, "other", "Another", "her")
    check_words(one, other)

    result = find_shared_pieces(space.models["fasttext"].vectors, one, other)

    panels = [
        marked_pieces(one, result.first, result.shared),
        marked_pieces(other, result.second, result.shared),
    ]
    return Figure(
        [Frame(panels, notice=describe(result))],
        maths=[count_formula(one, result)],
        code=[find_shared_pieces, ngrams],
    )


def marked_pieces(word: str, pieces: list[str], marked: list[str]) -> Text:
    return Text(
        [f"·{piece}" for piece in pieces],
        values=np.isin(pieces, marked).astype(float),
        quantity="shared",
        limit=1.4,
        title=f"{word}: {safe.count(len(pieces), 'n-gram')}",
        width=24,
    )


def describe(result: SharedPieces) -> Html:
    count = safe.count(len(result.shared), "n-gram")
    opening = safe.fill("They share {}.", count)
    if result.shared:
        more = " and others" if len(result.shared) > 8 else ""
        opening = safe.fill("They share {}: {}{}.", count, safe.words(result.shared[:8]), more)
    likeness = ""
    if result.cosine is not None:
        likeness = f"Their fastText vectors have a cosine of {safe.number(result.cosine, 2)}."
    brackets = "The brackets keep a whole word apart from the same letters inside another."
    return safe.sentences(opening, brackets, likeness)


def count_formula(word: str, result: SharedPieces) -> Latex:
    return Latex(
        r"\text{a word of } n \text{ letters has } \sum_{k=3}^{6} \max(n + 3 - k, 0) "
        rf"\text{{ n-grams: }} {len(result.first)} \text{{ for }} n = {len(word)}"
    )
