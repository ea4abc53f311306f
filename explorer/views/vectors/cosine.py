"""Two real words' numbers side by side, and their cosine worked out."""

import numpy as np

from explorer.embeddings.vectors import Vectors
from explorer.errors import InputError
from explorer.figures import safe
from explorer.figures.figure import Figure, Frame
from explorer.figures.panels import NumberRows
from explorer.figures.safe import Html
from explorer.views.common import formulas
from explorer.views.common.word_spaces import find_word
from explorer.views.page import Page
from explorer.views.vectors.analysis.vector_basics import WorkedCosine, work_out_cosine
from explorer.views.vectors.controls import choose_vectors, example_words
from explorer.views.vectors.experiments import TWO_WORDS
from explorer.views.vectors.panels.vector_panels import PAIR_COLOURS, Angle, ProductBars
from explorer.views.vectors.rows import colour_limit, ordinals

SUM_WIDTH = 42


def cosine(page: Page) -> Figure:
    space, vectors = choose_vectors(page)
    example = example_words(space, TWO_WORDS)
    typed_a = page.text("a", "One word", example[0], live=True).strip()
    typed_b = page.text("b", "Another", example[-1], live=True).strip()
    if not (typed_a and typed_b):
        raise InputError("Type one word in each box.")
    a = find_word(vectors, typed_a, space.trained_on, param="a")
    b = find_word(vectors, typed_b, space.trained_on, param="b")

    worked = work_out_cosine(vectors[a], vectors[b])

    if worked.cosine is None:
        raise InputError("One of these vectors is all zeros, so it has no direction to compare.")
    angle = Angle(
        [a, b],
        worked.lengths,
        worked.dot,
        worked.cosine,
        title="3. Divide by both lengths",
        width=24,
    )
    sums = [side_by_side(vectors, a, b, worked), all_products(vectors, a, b, worked)]
    return Figure(
        [Frame([sums, angle], notice=describe(vectors, a, b, worked.cosine))],
        notes=[
            "The numbers are rounded, and hovering shows more digits. Any two vectors lie in one "
            "plane, so the arrows have their true lengths and angle."
        ],
        maths=formulas.cosine(vectors, a, b),
        code=[work_out_cosine],
    )


def side_by_side(vectors: Vectors, a: str, b: str, worked: WorkedCosine) -> NumberRows:
    rows = np.array([vectors[a], vectors[b], worked.products])
    return NumberRows(
        [a, b, "product"],
        rows,
        headings=ordinals(rows.shape[1]),
        limit=colour_limit(rows),
        colours=PAIR_COLOURS,
        ruled=[2],
        title="1. Multiply the two words' numbers in pairs",
        width=SUM_WIDTH,
    )


def all_products(vectors: Vectors, a: str, b: str, worked: WorkedCosine) -> ProductBars:
    return ProductBars(
        vectors[a],
        vectors[b],
        worked.products,
        title=f"2. Add up all {len(worked.products)} products",
        width=SUM_WIDTH,
    )


def describe(vectors: Vectors, a: str, b: str, cosine: float) -> Html:
    if a == b:
        return safe.as_html(
            "A word agrees with itself in every number, so no product is negative, and the cosine "
            "is 1, the most that it can be."
        )
    others = np.delete(vectors.unit @ vectors.unit[vectors.row(a)], vectors.row(a))
    return safe.fill(
        "A product is positive where the two words' numbers agree in sign. {a} and {b} have a "
        "cosine of {cosine}. For comparison, {a} and a word picked at random average {usual}.",
        a=safe.word(a),
        b=safe.word(b),
        cosine=safe.number(cosine, 2),
        usual=safe.number(float(others.mean()), 2),
    )
