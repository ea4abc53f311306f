"""a is to b as c is to what, drawn in the plane through the three words."""

import numpy as np

from explorer.analysis.analogy import Analogy, AnalogyPlane, flatten_analogy, solve_analogy
from explorer.errors import InputError
from explorer.figures import safe
from explorer.figures.figure import Figure, Frame, Latex
from explorer.figures.panels import Arrows, Dots, Plane, Table
from explorer.figures.safe import Html
from explorer.views.map.experiments import ANALOGIES
from explorer.views.map.typed_words import first_example, known_words
from explorer.views.map.vector_choice import ChosenVectors, choose_vectors
from explorer.views.page import Page

BOXES = {"a": "This", "b": "is to this", "c": "as this is to what?"}


def analogy(page: Page) -> Figure:
    chosen = choose_vectors(page)
    a, b, c = choose_words(page, chosen)

    result = solve_analogy(chosen.vectors, a, b, c)
    plane = flatten_analogy(chosen.vectors, result)

    return Figure(
        [Frame([arrows(result, plane), ranking(result)], notice=describe(result))],
        maths=[work_out(result)],
        code=[solve_analogy, flatten_analogy],
    )


def choose_words(page: Page, chosen: ChosenVectors) -> list[str]:
    examples = dict(zip(BOXES, first_example(chosen, ANALOGIES, count=3).split(), strict=False))
    typed = [page.text(name, label, examples.get(name, "")) for name, label in BOXES.items()]
    words = known_words(page, chosen, " ".join(typed), most=3)
    if len(words) < 3:
        raise InputError(
            "Give three different words that have vectors, in a text that has a fourth."
        )
    return words


def arrows(result: Analogy, plane: AnalogyPlane) -> Plane:
    answers = [each.word for each in result.answers]
    a, b, c = plane.given
    dots = [
        Dots(plane.point[None], ["the computed point"], "query", strong=True, hollow=True),
        Dots(plane.answers[:1], answers[:1], "accent", strong=True),
        Dots(plane.given, result.given, strong=True),
        Dots(plane.answers[1:], answers[1:], "accent"),
    ]
    step_twice = Arrows.between(np.array([a, c]), np.array([b, plane.point]), colour="query")
    miss = Arrows.between(plane.point, plane.answers[0], colour="accent", head=False, dashed=True)
    return Plane(dots, [step_twice, miss], width=36)


def ranking(result: Analogy) -> Table:
    rows = [
        [
            f"{each.word} (given)" if each.is_given else each.word,
            f"#{each.rank:,}",
            safe.number(each.cosine, 2),
        ]
        for each in result.candidates
    ]
    return Table(
        ["Nearest to the point", "Rank", "Cosine"],
        rows,
        lit=[result.candidates.index(result.answers[0])],
        greyed=[row for row, each in enumerate(result.candidates) if each.is_given],
    )


def describe(result: Analogy) -> Html:
    a, b, c = map(safe.word, result.given)
    answer = result.answers[0]
    finding = safe.fill(
        "{b} − {a} + {c} is no word's vector. The nearest new word is {answer}, at cosine "
        "{cosine}.",
        a=a,
        b=b,
        c=c,
        answer=safe.word(answer.word),
        cosine=safe.number(answer.cosine, 2),
    )
    return safe.sentences(finding, against_given(result))


def against_given(result: Analogy) -> Html:
    nearest = result.candidates[0]
    if not nearest.is_given:
        return Html("It beats even the given words, which is not usual.")
    return safe.fill(
        "Nearest of all is {} itself: the famous result needs the given words to be left out.",
        safe.word(nearest.word),
    )


def work_out(result: Analogy) -> Latex:
    return Latex(
        r"\arg\max_d \; \cos(\hat b - \hat a + \hat c,\; d) \quad d \notin \{a, b, c\} \qquad "
        rf"\cos = {result.answers[0].cosine:.3f}"
    )
