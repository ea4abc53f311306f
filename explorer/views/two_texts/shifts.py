"""The words whose neighbours differ most between the texts, beside what chance does."""

import numpy as np

from explorer.embeddings.comparison import NEIGHBOURS, overlap
from explorer.figures import safe
from explorer.figures.figure import Figure, Frame, Latex
from explorer.figures.safe import Html
from explorer.views.common.formulas import Maths
from explorer.views.layout import Button, Refusal
from explorer.views.page import Page
from explorer.views.two_texts.analysis.text_pair import PASSAGE_WORDS
from explorer.views.two_texts.analysis.topicality import BUNCHING_POWER, topicality
from explorer.views.two_texts.analysis.word_shifts import (
    CLEAR_SHIFT,
    FEWEST_USES,
    MOST_SHARED,
    Shifts,
    Usage,
    measure_shifts,
    neighbours_in_halves,
)
from explorer.views.two_texts.choosing import choose_texts
from explorer.views.two_texts.comparing import (
    opening_a_word,
    page_label,
    pages_for,
    pair_of,
    usage_of,
    vector_maths,
    why_too_small,
)
from explorer.views.two_texts.panels.two_texts import ShiftRow, ShiftRows

ORDERS = {"shifted": "Most shifted", "steady": "Steadiest"}
LISTED = 10
NEIGHBOURS_NAMED = 3


def shifts(page: Page) -> Figure:
    choice = choose_texts(page)
    order = page.buttons("order", "Words", ORDERS, resets=["step"])

    pair = pair_of(page, choice)
    usage = usage_of(page, choice, pair)
    if usage.shifts is None:
        raise Refusal(why_too_small(pair, usage), [Button("Read one word", {"view": "word"})])

    found = usage.shifts
    ranked = rank(found, order)
    pages = pages_for(int(found.is_shifted.sum()) if order == "shifted" else len(ranked), LISTED)
    rows = page.compute(
        ("shift rows", choice.key, choice.seed, order),
        lambda: listed_rows(usage, found, ranked[: pages[-1].stop]),
    )
    notice = describe(found, rows[0], order)
    frames = [
        Frame([draw_rows(choice.names, rows[ranks.start : ranks.stop])], notice, page_label(ranks))
        for ranks in pages
    ]
    page.step(len(frames))
    return Figure(
        frames,
        notes=[how_to_read(found)],
        maths=[*work_out(found, ranked[0], rows[0].word), *vector_maths()],
        code=[measure_shifts, neighbours_in_halves, overlap, topicality],
    )


def draw_rows(names: list[str], rows: list[ShiftRow]) -> ShiftRows:
    clicks = opening_a_word([row.word for row in rows])
    return ShiftRows(names, rows, most=NEIGHBOURS, clicks=clicks)


def rank(found: Shifts, order: str) -> np.ndarray:
    """Places among the shared words. One that has no steady neighbours to lose is left out."""
    ranked = found.ranking if order == "shifted" else np.argsort(-found.between, kind="stable")
    return ranked[found.is_steady[ranked]]


def listed_rows(usage: Usage, found: Shifts, places: np.ndarray) -> list[ShiftRow]:
    spaces = [usage.vectors(text, usage.shared) for text in (0, 1)]
    rows = []
    for at in places:
        word = usage.words[usage.shared[at]]
        rows.append(
            ShiftRow(
                word,
                neighbours=[[*dict(space.neighbours(word, NEIGHBOURS_NAMED))] for space in spaces],
                baseline=float(found.baseline[at]),
                between=float(found.between[at]),
                is_clear=bool(found.is_shifted[at]),
            )
        )
    return rows


def describe(found: Shifts, first: ShiftRow, order: str) -> Html:
    count = int(found.is_shifted.sum())
    if order == "steady":
        template = "{word} keeps the most neighbours from one text to the other: {between} of {k}."
    elif count == 0:
        template = (
            "No word shifts clearly. Even {word} keeps {between} of its {k} neighbours between the "
            "texts, against {baseline} within one, and chance can make a gap that small."
        )
    else:
        template = (
            "Of {steady:,} words, {count} clearly, led by {word}. It keeps {baseline} of its {k} "
            "neighbours between two halves of one text, and {between} between the two texts."
        )
    return safe.fill(
        template,
        steady=int(found.is_steady.sum()),
        count="one shifts" if count == 1 else f"{count:,} shift",
        word=safe.word(first.word),
        k=NEIGHBOURS,
        baseline=safe.number(first.baseline, 1),
        between=safe.number(first.between, 1),
    )


def how_to_read(found: Shifts) -> Html:
    total = len(found.between)
    words = f"the {total:,} commonest words" if total == MOST_SHARED else f"the {total:,} words"
    unsteady = total - int(found.is_steady.sum())
    left_out = (
        f"Of those, {unsteady:,} cannot be judged: they keep fewer than {CLEAR_SHIFT} neighbours "
        "even within a text."
    )
    return safe.sentences(
        "Neighbours are the words that could take a word's place. A shift is clear when it loses "
        f"{CLEAR_SHIFT} more of them between the texts than within one.",
        f"They are sought among {words} that each text uses at least {FEWEST_USES} times.",
        left_out if unsteady else "",
        "Of the clear shifts, words with a subject come first: those that are in few passages, and "
        "come in bunches. Words that hold sentences together come last.",
        "A shift can be one of meaning, of grammar or of subject, so read the word's lines.",
        safe.in_app("Click a word to see them."),
    )


def work_out(found: Shifts, at: int, word: str) -> Maths:
    in_a, in_b = found.within[:, at]
    return [
        safe.fill(
            "Each text is cut into random halves in three ways. Two halves of A share on average "
            "{in_a:.2f} of the neighbours of {word}, and two halves of B {in_b:.2f}. A half of A "
            "and a half of B share {between:.2f}.",
            word=safe.word(word),
            in_a=in_a,
            in_b=in_b,
            between=found.between[at],
        ),
        Latex(
            rf"\text{{lost}} = \sqrt{{{in_a:.2f} \times {in_b:.2f}}} - {found.between[at]:.2f}"
            rf" = {found.lost[at]:.2f}"
        ),
        f"Clear shifts are ranked by that loss times the word's topicality. Here p is the share of "
        f"{PASSAGE_WORDS}-word passages that hold it, and q the share that would if its uses were "
        "scattered at random. Each factor is from the text in which it is lower.",
        Latex(
            rf"\text{{topicality}} = \ln\frac{{1}}{{p}} \times (q / p)^{BUNCHING_POWER}"
            rf" = {found.topicality[at]:.2f}"
        ),
    ]
