"""A word's vector as the mean of its n-grams' rows."""

import numpy as np

from explorer.embeddings.subword_vectors import SubwordVectors
from explorer.embeddings.vectors import Vectors
from explorer.figures import safe
from explorer.figures.figure import Figure, Frame, Latex
from explorer.figures.panels import Bars, Click
from explorer.figures.safe import Html
from explorer.text.corpus import Corpus
from explorer.text.subwords import fnv_hash, ngrams
from explorer.views.common.formulas import Maths
from explorer.views.common.word_spaces import WordSpace
from explorer.views.page import Page
from explorer.views.subwords.analysis.word_pieces import OWN_ROW, WordPieces, split_into_pieces
from explorer.views.subwords.controls import check_words, choose_models, choose_word
from explorer.views.subwords.panels.letter_runs import LetterRun, LetterRuns, letters_of

LISTED = 9


def pieces(page: Page) -> Figure:
    space = choose_models(page)
    word = choose_word(page, "word", "A word: misspell or invent one", misspelt_example(space))
    check_words(word)
    fasttext = space.models["fasttext"].vectors
    skipgram = space.models["skipgram"].vectors

    result = split_into_pieces(fasttext, word)
    neighbours = fasttext.neighbours(word, LISTED)

    panels = [largest_shares(result), neighbour_bars(neighbours, "fastText's nearest, by cosine")]
    if word in skipgram:
        panels.append(neighbour_bars(skipgram.neighbours(word, LISTED), "word2vec's nearest"))
    notice = describe(result, fasttext, space.trained_on, nearest=neighbours[0][0])
    if word not in skipgram:
        notice = safe.sentences(notice, "word2vec, which knows only whole words, has no answer.")
    return Figure(
        [Frame(panels, notice=notice)],
        notes=[count_left_out(result)],
        maths=work_out(result),
        code=[split_into_pieces, ngrams, SubwordVectors.parts, SubwordVectors.__getitem__],
    )


def misspelt_example(space: WordSpace) -> str:
    if space.corpus is None:
        return "elephantish"
    word = space.example_word("elephant")
    return word + word[-1]


def largest_shares(result: WordPieces) -> LetterRuns:
    """The rows that count most, each under the letters that it stands for."""
    letters = letters_of(result.word)
    runs = []
    for line, (piece, share) in enumerate(result.shares[:LISTED]):
        if piece == OWN_ROW:
            runs.append(LetterRun(piece, 0, len(letters), line, share, is_named=True))
        else:
            runs.append(LetterRun(piece, "".join(letters).index(piece), len(piece), line, share))
    return LetterRuns(
        letters,
        runs,
        quantity="share",
        has_bars=True,
        title="The pieces with the largest share of its vector",
        width=38,
    )


def count_left_out(result: WordPieces) -> str:
    with_rows = dict(result.shares)
    missing = sum(piece not in with_rows for piece in result.pieces)
    total = f"It has {safe.count(len(result.pieces), 'n-gram')}; “<” and “>” mark its ends."
    if not missing:
        return total
    return f"{total} The mean leaves out {missing} that the model has no vector for."


def neighbour_bars(neighbours: list[tuple[str, float]], title: str) -> Bars:
    words = [word for word, _ in neighbours]
    cosines = np.array([cosine for _, cosine in neighbours])
    return Bars(
        words, cosines, digits=2, most=1, colour="muted", title=title, clicks=[Click("word", words)]
    )


def describe(
    result: WordPieces, fasttext: Vectors, trained_on: Corpus | None, nearest: str
) -> Html:
    piece, share = result.shares[0]
    return safe.fill(
        "{word} {standing}, and its vector is the mean of {rows}. {piece} counts most "
        "({share}), and the nearest word is {nearest}.",
        word=safe.word(result.word),
        standing=standing_of(result.word, fasttext, trained_on),
        rows=safe.count(len(result.shares), "piece"),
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
