"""A word as two numbers, then three, then all that it has."""

from explorer.figures import safe
from explorer.figures.figure import Figure, Frame, Latex
from explorer.figures.panels import Panel
from explorer.figures.safe import Html
from explorer.views.common.formulas import Maths
from explorer.views.page import Page
from explorer.views.vectors.analysis.vector_basics import (
    FewerNumbers,
    boil_down,
    most_parted,
    nearest_row,
)
from explorer.views.vectors.controls import ChosenWords, choose_words
from explorer.views.vectors.experiments import WORDS
from explorer.views.vectors.panels.vector_panels import AllNumbers, WordArrows
from explorer.views.vectors.rows import CHOOSE_ROW, colour_limit, word_rows

PICTURE_WIDTH = 40
VISIBLE = 0.01  # A smaller distance does not show in two decimals.
HINT = "Click a word"


def numbers(page: Page) -> Figure:
    words = choose_words(page, WORDS)
    page.step(3)

    two = boil_down(words.rows, 2)
    three = boil_down(words.rows, 3)

    size = words.rows.shape[1]
    frames = [
        Frame(as_arrows(words, two), notice=describe_two(words, two), label="Two numbers"),
        Frame(
            as_arrows(words, three), notice=describe_three(words, two, three), label="Three numbers"
        ),
        Frame(in_full(words), notice=describe_all(words), label=f"{size} numbers"),
    ]
    return Figure(frames, pace=3000, maths=work_out(words, two), code=[boil_down])


def as_arrows(words: ChosenWords, fewer: FewerNumbers) -> list[Panel]:
    count = fewer.rows.shape[1]
    picture = WordArrows(
        words.words,
        fewer.rows,
        words.chosen,
        title=f"The same numbers as {'a place on a map' if count == 2 else 'a place in a room'}",
        width=PICTURE_WIDTH,
        clicks=CHOOSE_ROW,
    )
    return [word_rows(words, fewer.rows, f"{count} numbers for each word", hint=HINT), picture]


def in_full(words: ChosenWords) -> list[Panel]:
    rows = words.rows
    size = rows.shape[1]
    written_out = AllNumbers(
        rows[words.chosen],
        limit=colour_limit(rows),
        title=f"All {size} numbers of “{words.word}”",
        width=PICTURE_WIDTH,
    )
    return [word_rows(words, rows, f"{size} numbers for each word", hint=HINT), written_out]


def describe_two(words: ChosenWords, two: FewerNumbers) -> Html:
    across, up = two.rows[words.chosen]
    return safe.fill(
        "Two numbers make an arrow: {word} goes {across} across and {up} up, and ends nearest to "
        "{nearest}. A model learned {size} numbers for each word. These two are boiled down from "
        "them, to keep what most sets these words apart.",
        word=safe.word(words.word),
        across=safe.number(across, 2),
        up=safe.number(up, 2),
        nearest=safe.word(words.words[nearest_row(two.rows, words.chosen)]),
        size=words.rows.shape[1],
    )


def describe_three(words: ChosenWords, two: FewerNumbers, three: FewerNumbers) -> Html:
    first, second, growth = most_parted(two.rows, three.rows)
    if growth < VISIBLE:
        return safe.as_html(
            "A third number adds depth, but it moves no two of these words noticeably apart. "
            "Add more words, and of more kinds."
        )
    by_two, by_three = safe.apart(safe.percent, two.kept, round(three.kept, 9))
    return safe.fill(
        "A third number adds depth, and moves {first} further from {second}. Two numbers kept "
        "{two} of how these words differ, and three keep {three}.",
        first=safe.word(words.words[first]),
        second=safe.word(words.words[second]),
        two=by_two,
        three=by_three,
    )


def describe_all(words: ChosenWords) -> Html:
    return safe.fill(
        "This is the real vector of {word}: {size} numbers that a model learned by reading text. "
        "Nobody can draw so many directions, but distance is worked out in the same way. The "
        "nearest of these words is {nearest}.",
        word=safe.word(words.word),
        size=words.rows.shape[1],
        nearest=safe.word(words.words[nearest_row(words.rows, words.chosen)]),
    )


def work_out(words: ChosenWords, two: FewerNumbers) -> Maths:
    first, second = two.rows[words.chosen]
    return [
        safe.fill(
            "The boiling down is <i>principal component analysis</i> (PCA). Subtract the mean m of "
            "these words' vectors, and find the directions d₁, d₂ and d₃ in which they spread "
            "most. A word's new numbers say how far its vector v reaches along each. They change "
            "when the other words do. For {word}:",
            word=safe.word(words.word),
        ),
        Latex(rf"(v - m) \cdot d_1 = {first:.2f} \qquad (v - m) \cdot d_2 = {second:.2f}"),
        "What the numbers keep is measured as a share of the words' variance.",
    ]
