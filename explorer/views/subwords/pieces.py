"""A word's vector as the mean of its n-grams' rows."""

import numpy as np

from explorer.analysis.word_pieces import WordPieces, split_into_pieces
from explorer.embeddings.subword_vectors import SubwordVectors
from explorer.embeddings.vectors import Vectors
from explorer.figures import safe
from explorer.figures.figure import Figure, Frame, Latex
from explorer.figures.panels import Bars, Click, Panel, Table, Text
from explorer.figures.safe import Html
from explorer.text.corpus import Corpus
from explorer.text.subwords import fnv_hash, ngrams
from explorer.views.common.formulas import Maths
from explorer.views.common.word_spaces import WordSpace
from explorer.views.page import Page
from explorer.views.subwords.controls import check_words, choose_models, choose_word

LISTED = 9


def pieces(page: Page) -> Figure:
    space = choose_models(page)
    word = choose_word(page, "word", "A word: misspell or invent one", misspelt_example(space))
    check_words(word)
    fasttext = space.models["fasttext"].vectors
    skipgram = space.models["skipgram"].vectors

    result = split_into_pieces(fasttext, word)
    neighbours = fasttext.neighbours(word, LISTED)

    frame = Frame(
        [
            share_bars(result),
            neighbour_bars(neighbours, title="fastText's neighbours, by cosine"),
            word2vec_answer(skipgram, word),
        ],
        banner=shaded_pieces(result),
        notice=describe(result, fasttext, space.trained_on, nearest=neighbours[0][0]),
    )
    return Figure(
        [frame],
        maths=work_out(result),
        code=[split_into_pieces, ngrams, SubwordVectors.parts, SubwordVectors.__getitem__],
    )


def misspelt_example(space: WordSpace) -> str:
    if space.corpus is None:
        return "elephantish"
    word = space.example_word("elephant")
    return word + word[-1]


def shaded_pieces(result: WordPieces) -> Text:
    share_of = dict(result.shares)
    return Text(
        [f"·{piece}" for piece in result.pieces],
        values=np.array([share_of.get(piece, np.nan) for piece in result.pieces]),
        quantity="share",
        limit=max(share_of.values()),
        title=f"Its {safe.count(len(result.pieces), 'n-gram')}. Hatched ones have no row",
        height=5.6,
    )


def share_bars(result: WordPieces) -> Bars:
    names, shares = zip(*result.shares[:LISTED], strict=True)
    return Bars(names, np.array(shares), title="Share of the word's vector")


def neighbour_bars(neighbours: list[tuple[str, float]], title: str) -> Bars:
    words = [word for word, _ in neighbours]
    cosines = np.array([cosine for _, cosine in neighbours])
    return Bars(
        words, cosines, digits=2, most=1, colour="key", title=title, clicks=[Click("word", words)]
    )


def word2vec_answer(skipgram: Vectors, word: str) -> Panel:
    title = "word2vec's neighbours"
    if word in skipgram:
        return neighbour_bars(skipgram.neighbours(word, LISTED), title)
    lines = [["It has rows for whole words only,"], ["and none for this one."]]
    return Table(["No answer"], lines, greyed=[0, 1], title=title)


def describe(
    result: WordPieces, fasttext: Vectors, trained_on: Corpus | None, nearest: str
) -> Html:
    piece, share = result.shares[0]
    return safe.fill(
        "{word} {standing}, and its vector is the mean of {rows}. {piece} contributes most "
        "({share}), and the nearest word is {nearest}.",
        word=safe.word(result.word),
        standing=standing_of(result.word, fasttext, trained_on),
        rows=safe.count(len(result.shares), "row"),
        piece=safe.word(piece),
        share=safe.percent(share),
        nearest=safe.word(nearest),
    )


def standing_of(word: str, fasttext: Vectors, trained_on: Corpus | None) -> str:
    """A word outside the vocabulary may still have been in the training text."""
    if word in fasttext:
        return "is in the vocabulary"
    if trained_on is None:
        return f"is not among the {len(fasttext):,} words of the vocabulary"
    if count := trained_on.counts[word]:
        return f"occurs {safe.times(count)} in the text, too seldom to get a row of its own"
    return "never occurs in the text"


def work_out(result: WordPieces) -> Maths:
    rows = len(result.shares)
    return [
        Latex(
            rf"v = \frac{{1}}{{{rows}}} \sum_g z_g \qquad "
            rf"\text{{share}}_g = \frac{{z_g \cdot v}}{{{rows}\, v \cdot v}}"
        ),
        safe.fill(
            "fastText finds a row by hashing: {piece} gives {hash:,}. This model keeps a list "
            "instead, of the {listed:,} n-grams that three or more words share.",
            piece=safe.word(result.pieces[0]),
            hash=fnv_hash(result.pieces[0]),
            listed=result.pieces_with_rows,
        ),
    ]
