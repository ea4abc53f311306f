"""Words placed along two axes that the visitor makes from pairs of words."""

import numpy as np

from explorer.embeddings.vectors import Vectors
from explorer.errors import InputError
from explorer.figures import safe
from explorer.figures.figure import Figure, Frame, Latex
from explorer.figures.panels import Dots, Plane, bounds_of
from explorer.figures.safe import Html
from explorer.views.map.analysis.word_axes import Pairs, PlacedWords, place_on_axes
from explorer.views.map.experiments import ACROSS, GENDERED, JOBS, PEOPLE, UP
from explorer.views.map.typed_pairs import split_pairs
from explorer.views.map.typed_words import known_example, known_part, known_words, own_words
from explorer.views.map.vector_choice import ChosenVectors, choose_vectors
from explorer.views.page import Page

MOST_PAIRS = 8
MOST_WORDS = 60
ADVICE = (
    "Give each axis pairs of two known words, such as “he she, man woman”, and some words to place."
)
ASK_FOR_WORDS = "This axis was only picked to start with: type two opposites of your own."


def axes(page: Page) -> Figure:
    with page.popover():
        chosen = choose_vectors(page)
    example = known_example(chosen, ACROSS)
    usual_up = known_example(chosen, UP) or own_words(page, chosen, count=2, skip=2)
    people = known_example(chosen, [JOBS, known_part(chosen.vectors, PEOPLE)])
    x = page.text("x", "Across", example or own_words(page, chosen, count=2))
    y = page.text("y", "Up", usual_up)
    typed = page.text("words", "Words", people or own_words(page, chosen, count=16, skip=4))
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
    finding = find_extremes(result, *across[0])
    is_picked = not example and not page.is_given("x")
    moral = ASK_FOR_WORDS if is_picked else caution([*across, *up])
    return Figure(
        [Frame([plane], notice=safe.sentences(finding, moral))],
        notes=["An axis runs from a pair's first word to its second, averaged over its pairs."],
        maths=[work_out(result)],
        code=[place_on_axes, Vectors.axis],
    )


def read_pairs(page: Page, chosen: ChosenVectors, typed: str) -> Pairs:
    """Empty, unless every pair is of two known words."""
    parts = [" ".join(pair) for pair in split_pairs(chosen.vectors, typed)]
    if len(parts) > MOST_PAIRS:
        page.tell(f"An axis takes the first {MOST_PAIRS} of your {len(parts):,} pairs.")
    pairs = [known_words(page, chosen, part, most=2) for part in parts[:MOST_PAIRS]]
    if any(len(pair) < 2 for pair in pairs):
        return []
    return [(first, second) for first, second in pairs]


def caution(pairs: Pairs) -> str:
    """Stereotypes are named only beside an axis that is known to be about people."""
    if any(set(pair) <= set(GENDERED.split()) for pair in pairs):
        return "This is how the text uses these words, with any stereotypes, not how the world is."
    return "This is how the text uses these words, not how the world is."


def find_extremes(result: PlacedWords, left: str, right: str) -> Html:
    """A word is said to lie toward an end only if it is on that side of the middle."""
    across = result.xy[:, 0].round(2)  # As the sentence shows them.

    def word_at(place: np.intp) -> Html:
        return safe.fill("{} ({})", safe.word(result.words[place]), safe.number(across[place], 2))

    leftmost = word_at(result.xy[:, 0].argmin())
    rightmost = word_at(result.xy[:, 0].argmax())
    ends = {"left": safe.word(left), "right": safe.word(right)}
    if across.min() < 0 < across.max():
        template = "{leftmost} lies furthest toward {left}, and {rightmost} toward {right}."
        return safe.fill(template, leftmost=leftmost, rightmost=rightmost, **ends)
    if not across.any():
        return safe.fill("No word here leans toward either {left} or {right}.", **ends)

    if across.max() > 0:
        side, empty_side, furthest, least = ends["right"], ends["left"], rightmost, leftmost
    else:
        side, empty_side, furthest, least = ends["left"], ends["right"], leftmost, rightmost
    if len(across) == 1:
        return safe.fill("{} lies on the side of {}.", furthest, side)
    return safe.fill(
        "No word here lies on the side of {empty_side}: {furthest} lies furthest toward {side}, "
        "and {least} least far.",
        empty_side=empty_side,
        furthest=furthest,
        side=side,
        least=least,
    )


def work_out(result: PlacedWords) -> Latex:
    return Latex(
        r"x = \cos\big(w,\; \text{mean}(\hat b - \hat a)\big) \qquad "
        rf"\text{{the two axes have a cosine of }} {result.between_axes:.2f}"
    )
