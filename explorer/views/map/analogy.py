"""a is to b as c is to what, drawn in the plane through the three words."""

import numpy as np

from explorer.errors import InputError
from explorer.figures import safe
from explorer.figures.figure import Figure, Frame, Latex
from explorer.figures.panels import Arrows, Dots, Plane, Table, bounds_of
from explorer.figures.safe import Html
from explorer.views.common.word_spaces import find_word
from explorer.views.layout import Button, Refusal
from explorer.views.map.analysis.analogy import (
    Analogy,
    AnalogyPlane,
    flatten_analogy,
    solve_analogy,
)
from explorer.views.map.experiments import ANALOGIES
from explorer.views.map.typed_words import known_example, own_words, split_box
from explorer.views.map.vector_choice import ChosenVectors, choose_vectors
from explorer.views.page import Page

BOXES = {"a": "This", "b": "is to this", "c": "as this is to what?"}
ASK_FOR_WORDS = "These three were only picked to start with: type an analogy of your own."
STEP = "3"  # The colour of the arrows.
SAME_DIRECTION = 0.99995  # A higher cosine is 1, but for rounding.


def analogy(page: Page) -> Figure:
    with page.popover():
        chosen = choose_vectors(page)
    example = known_example(chosen, ANALOGIES)
    a, b, c = choose_words(page, chosen, example or own_words(page, chosen, count=3))

    result = solve_analogy(chosen.vectors, a, b, c)
    plane = flatten_analogy(chosen.vectors, result)

    if example or any(map(page.is_given, BOXES)):
        notice = safe.sentences(describe(result), against_given(result))
    else:
        notice = safe.sentences(ASK_FOR_WORDS, describe(result))
    return Figure(
        [Frame([arrows(result, plane), ranking(result)], notice=notice)],
        notes=[
            "The picture is the plane through the three given words. Other words are shadows on "
            "it, so trust the table for which is nearest."
        ],
        maths=[work_out(result)],
        code=[solve_analogy, flatten_analogy],
    )


def choose_words(page: Page, chosen: ChosenVectors, example: str) -> list[str]:
    examples = dict(zip(BOXES, example.split(), strict=False))
    typed = {name: page.text(name, label, examples.get(name, "")) for name, label in BOXES.items()}
    return [one_word(chosen, text, box=name) for name, text in typed.items()]


def one_word(chosen: ChosenVectors, typed: str, box: str) -> str:
    """Each box is read by itself. A file may hold a phrase, as "new york" or "new_york"."""
    vectors = chosen.vectors
    for joint in (" ", "_"):
        if (phrase := joint.join(typed.split())) in vectors:
            return phrase
    words = split_box(vectors, typed)
    if not words:
        raise InputError(f"Type a word in the box “{BOXES[box]}”.")
    if len(words) > 1:
        refusal = safe.fill(
            "{} has no vector: it is more than one word, and each box takes one.", safe.word(typed)
        )
        known = [word for word in words if word in vectors][:4]
        raise Refusal(refusal, [Button(word, {box: word}, quotes=True) for word in known])
    return find_word(vectors, words[0], chosen.trained_on, param=box)


def arrows(result: Analogy, plane: AnalogyPlane) -> Plane:
    answers = [each.word for each in result.answers]
    a, b, c = plane.given
    first, second, third = (safe.shorten(word, 12) for word in result.given)
    dots = [
        Dots(plane.point[None], [f"{second} − {first} + {third}"], STEP, strong=True, hollow=True),
        Dots(plane.answers[:1], answers[:1], "accent", strong=True),
        Dots(plane.given, result.given, strong=True),
        Dots(plane.answers[1:], answers[1:], "accent"),
    ]
    step_twice = Arrows.between(np.array([a, c]), np.array([b, plane.point]), colour=STEP)
    miss = Arrows.between(plane.point, plane.answers[0], colour="accent", head=False, dashed=True)
    left, bottom, right, top = bounds_of(*(each.xy for each in dots))
    top += 0.1 * (top - bottom)  # For the computed point's label, clear of the lines.
    return Plane(dots, [step_twice, miss], bounds=[left, bottom, right, top], width=36)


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
    point = safe.fill("{b} − {a} + {c}", a=a, b=b, c=c)
    nearest = result.candidates[0]
    if nearest.cosine > SAME_DIRECTION:
        opening = safe.fill("{} points the same way as {}.", point, safe.word(nearest.word))
    else:
        opening = safe.fill("Take the step from {a} to {b}, and start it at {c}.", a=a, b=b, c=c)
    answer = result.answers[0]
    finding = safe.fill(
        "The nearest new word is {}, at cosine {}.",
        safe.word(answer.word),
        safe.number(answer.cosine, 2),
    )
    return safe.sentences(opening, finding)


def against_given(result: Analogy) -> Html:
    best = next(each for each in result.candidates if each.is_given)
    if best.rank == 1:
        template = (
            "Nearest of all is {word} itself ({cosine}), which is why given words are left out."
        )
    else:
        template = "It beats even the given words, of which {word} is nearest ({cosine})."
    return safe.fill(template, word=safe.word(best.word), cosine=safe.number(best.cosine, 2))


def work_out(result: Analogy) -> Latex:
    return Latex(
        r"\arg\max_d \; \cos(\hat b - \hat a + \hat c,\; d) \quad d \notin \{a, b, c\} \qquad "
        rf"\cos = {result.answers[0].cosine:.3f}"
    )
