"""Words placed along two axes that the visitor makes from pairs of words."""

import numpy as np

from explorer.analysis.word_axes import Pairs, PlacedWords, place_on_axes
from explorer.embeddings.vectors import Vectors
from explorer.errors import InputError
from explorer.figures import safe
from explorer.figures.figure import Figure, Frame, Latex
from explorer.figures.panels import Dots, Plane, bounds_of
from explorer.figures.safe import Html
from explorer.views.map.experiments import ACROSS, JOBS, PEOPLE, UP
from explorer.views.map.typed_words import first_example, known_part, known_words
from explorer.views.map.vector_choice import ChosenVectors, choose_vectors
from explorer.views.page import Page

MOST_PAIRS = 8
MOST_WORDS = 60
ADVICE = (
    "Give each axis pairs of two known words, such as “he she, man woman”, and some words to place."
)


def axes(page: Page) -> Figure:
    chosen = choose_vectors(page)
    people = [JOBS, known_part(chosen.vectors, PEOPLE)]
    x = page.text("x", "Across: pairs of words", first_example(chosen, ACROSS, count=2))
    y = page.text("y", "Up", first_example(chosen, UP, count=2, skip=2))
    typed = page.text("words", "Words to place", first_example(chosen, people, count=16, skip=4))
    across = read_pairs(page, chosen, x)
    up = read_pairs(page, chosen, y)
    words = known_words(page, chosen, typed, MOST_WORDS)
    if not (across and up and words):
        raise InputError(ADVICE)

    result = place_on_axes(chosen.vectors, words, across, up)

    around_origin = np.array([[-0.1, -0.1], [0.1, 0.1]])
    plane = Plane(
        [Dots(result.xy, words)],
        bounds=bounds_of(1.15 * result.xy, around_origin),
        equal=False,
        axes=[*across[0], *up[0]],
    )
    return Figure(
        [Frame([plane], notice=describe(result, *across[0]))],
        maths=[work_out(result)],
        code=[place_on_axes, Vectors.axis],
    )


def read_pairs(page: Page, chosen: ChosenVectors, typed: str) -> Pairs:
    """Empty, unless every pair is of two known words."""
    parts = [part for part in typed.replace("–", " ").split(",") if part.strip()]
    pairs = [known_words(page, chosen, part, most=2) for part in parts[:MOST_PAIRS]]
    if any(len(pair) < 2 for pair in pairs):
        return []
    return [(first, second) for first, second in pairs]


def describe(result: PlacedWords, left: str, right: str) -> Html:
    across = result.xy[:, 0]
    return safe.fill(
        "{leftmost} lies furthest toward {left} ({least}), and {rightmost} toward {right} "
        "({most}). This shows how the training text uses these words, stereotypes included, and "
        "not how the world is. Models built on such vectors inherit the bias.",
        leftmost=safe.word(result.words[across.argmin()]),
        left=safe.word(left),
        least=safe.number(across.min(), 2),
        rightmost=safe.word(result.words[across.argmax()]),
        right=safe.word(right),
        most=safe.number(across.max(), 2),
    )


def work_out(result: PlacedWords) -> Latex:
    return Latex(
        r"x = \cos\big(w,\; \text{mean}(\hat b - \hat a)\big) \qquad "
        rf"\text{{the two axes have a cosine of }} {result.between_axes:.2f}"
    )
