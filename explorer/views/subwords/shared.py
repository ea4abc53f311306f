"""The n-grams that two words have in common."""

from itertools import groupby

from explorer.figures import safe
from explorer.figures.figure import Figure, Frame, Latex
from explorer.figures.safe import Html
from explorer.text.subwords import ngrams
from explorer.views.page import Page
from explorer.views.subwords.analysis.word_pieces import SharedPieces, find_shared_pieces
from explorer.views.subwords.controls import check_words, choose_models, choose_word
from explorer.views.subwords.panels.letter_runs import LetterRun, LetterRuns, letters_of

NAMED = 5


def shared(page: Page) -> Figure:
    space = choose_models(page)
    one = choose_word(page, "word", "One word", "where")
    other = choose_word(page, "other", "Another", "her")
    check_words(one, other)

    result = find_shared_pieces(space.models["fasttext"].vectors, one, other)

    first = lined_up(result.first, result.shared)
    second = lined_up(result.second, result.shared)
    lines = 1 + max(run.line for run in first + second)
    panels = [
        LetterRuns(
            letters_of(word),
            runs,
            quantity="shared",
            lines=lines,
            title=f"{safe.count(len(runs), 'n-gram')} of “{word}”",
            width=max(20, 2 * len(word)),
        )
        for word, runs in [(one, first), (other, second)]
    ]
    return Figure(
        [Frame(panels, notice=describe(result))],
        notes=[
            "Here an n-gram has a vector only if three or more words of the vocabulary hold it."
        ],
        maths=[count_formula(one, result)],
        code=[find_shared_pieces, ngrams],
    )


def lined_up(pieces: list[str], marked: list[str]) -> list[LetterRun]:
    """Each length has lines of its own, on which its n-grams lie like bricks."""
    runs: list[LetterRun] = []
    for length, group in groupby(pieces, key=len):
        top = 1 + max((run.line for run in runs), default=-1)
        runs += [
            LetterRun(piece, start, length, line=top + start % length, value=float(piece in marked))
            for start, piece in enumerate(group)
        ]
    return runs


def describe(result: SharedPieces) -> Html:
    count = safe.count(len(result.shared), "n-gram")
    opening = safe.fill("They share {}.", count)
    if result.shared:
        more = " and others" if len(result.shared) > NAMED else ""
        opening = safe.fill("They share {}: {}{}.", count, safe.words(result.shared[:NAMED]), more)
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
