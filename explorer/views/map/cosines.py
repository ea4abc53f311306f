"""The cosine between every two of a few words."""

from itertools import combinations
from typing import NamedTuple

from explorer.embeddings.vectors import Vectors
from explorer.errors import InputError
from explorer.figures import safe
from explorer.figures.figure import Figure, Frame
from explorer.figures.panels import Axis, Heat
from explorer.figures.safe import Html
from explorer.views.common import formulas
from explorer.views.map.experiments import COSINE_WORDS, EVERYDAY_WORDS
from explorer.views.map.typed_words import known_example, known_part, known_words, own_words
from explorer.views.map.vector_choice import choose_vectors
from explorer.views.page import Page

MOST_WORDS = 14


class Pair(NamedTuple):
    cosine: float
    first: str
    second: str


def cosines(page: Page) -> Figure:
    chosen = choose_vectors(page)
    vectors = chosen.vectors
    example = known_example(chosen, [COSINE_WORDS, known_part(vectors, EVERYDAY_WORDS)])
    example = example or own_words(page, chosen, count=7)
    typed = page.text("words", "Words", example, live=True)
    words = known_words(page, chosen, typed, MOST_WORDS)
    if len(words) < 2:
        raise InputError("Type at least two words that have vectors.")

    table = vectors.cosines(words)
    places = combinations(range(len(words)), 2)
    pairs = sorted(Pair(float(table[i, j]), words[i], words[j]) for i, j in places)

    heat = Heat(table, Axis(words), Axis(words), quantity="cosine", signed=True, key=True)
    return Figure(
        [Frame([heat], notice=describe(pairs))],
        maths=formulas.cosine(vectors, pairs[-1].first, pairs[-1].second),
        code=[Vectors.cosines],
    )


def describe(pairs: list[Pair]) -> Html:
    """`pairs` run from the least alike to the most."""
    most = safe.number(pairs[-1].cosine, 2)
    least = safe.number(pairs[0].cosine, 2)
    if len(pairs) == 1:
        finding = safe.fill("{} have a cosine of {}.", both_words(pairs[0]), most)
    elif most == least:
        finding = safe.fill("Every two of these words have a cosine of {}.", most)
    else:
        finding = safe.fill(
            "{closest} are the most alike ({most}), {furthest} the least ({least}).",
            closest=both_words(pairs[-1]),
            most=most,
            furthest=both_words(pairs[0]),
            least=least,
        )
    return safe.sentences(
        finding,
        "Words that appear in similar company get similar vectors, even if they are opposites.",
    )


def both_words(pair: Pair) -> Html:
    return safe.fill("{} and {}", safe.word(pair.first), safe.word(pair.second))
