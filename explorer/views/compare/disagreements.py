"""The words whose neighbours the two models share least."""

import numpy as np

from explorer.embeddings.comparison import overlap
from explorer.figures import safe
from explorer.figures.figure import Figure, Frame
from explorer.figures.panels import Click, Table
from explorer.views.common.word_spaces import WordSpace, choose_space
from explorer.views.compare.both_models import (
    HOW_THEY_DIFFER,
    Overlaps,
    Shared,
    describe_chance,
    loss_of,
    measure_overlaps,
)
from explorer.views.page import Page

AMONG = {str(size): f"{size:,}" for size in (500, 2_000, 10_000, 30_000)}
LISTED = 9


def disagreements(page: Page) -> Figure:
    space = choose_space(page)
    among = int(page.buttons("among", "Among the commonest", AMONG, "2000"))

    overlaps = measure_overlaps(page, space)
    words = space.models["cbow"].vectors.words
    commonest = space.rows[:among]
    rows = np.array([row for row in commonest if is_wordlike(words[row])] or commonest)
    shared = overlaps.between_models[rows]
    worst = rows[np.argsort(shared, kind="stable")[:LISTED]]

    notice = safe.sentences(describe(shared), describe_chance(overlaps, rows))
    return Figure(
        [Frame([table_of(worst, space, overlaps)], notice=notice)],
        notes=[what_is_left_out(len(commonest), len(rows))],
        maths=loss_of(space),
        code=[overlap, *HOW_THEY_DIFFER],
    )


def is_wordlike(word: str) -> bool:
    """Numbers and initials have no meaning to agree on, and would fill the table."""
    if not word.isascii():
        return True
    return len(word) >= 3 and not any(character.isdigit() for character in word)


def table_of(rows: np.ndarray, space: WordSpace, overlaps: Overlaps) -> Table:
    words = space.models["cbow"].vectors.words

    def nearest(name: str, row: int) -> str:
        return ", ".join(words[near] for near in space.models[name].neighbours[row, :3])

    lines = [
        [
            words[row],
            str(overlaps.between_models[row]),
            " and ".join(str(shared[row]) for shared in overlaps.between_seeds.values()) or "…",
            nearest("cbow", row),
            nearest("skipgram", row),
        ]
        for row in rows
    ]
    headings = [
        "Word",
        f"Shared, of {overlaps.k}",
        "Between seeds",
        "CBOW's nearest",
        "Skip-gram's nearest",
    ]
    clicks = [Click("word", [words[row] for row in rows]), Click("view", ["neighbours"])]
    return Table(headings, lines, clicks=clicks, hint="Click a word to open it")


def describe(shared: Shared) -> str:
    if len(shared) == 1:
        return f"For this one word, the models share {safe.count(int(shared[0]), 'neighbour')}."
    return (
        f"For {(shared <= 2).sum():,} of these {len(shared):,} words, the models share at most 2 "
        f"neighbours; the mean is {shared.mean():.1f}."
    )


def what_is_left_out(commonest: int, kept: int) -> str:
    if kept == commonest:
        return ""
    return (
        f"Numbers and words of one or two letters are left out: {commonest - kept:,} of the "
        f"commonest {commonest:,}."
    )
