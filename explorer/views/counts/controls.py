"""The controls and the counts that this page's views share."""

from explorer.analysis.counting import WIDEST_WINDOW, Matrices
from explorer.analysis.examples import peculiar_word
from explorer.figures import safe
from explorer.text.words import split_words
from explorer.views.common.counts import RANK, matrices_of
from explorer.views.common.texts import Source
from explorer.views.page import Page

MOST_SHOWN = 12  # Rows or columns.


def counts_of(page: Page, source: Source) -> Matrices:
    page.credit_model("counts of the text")
    return matrices_of(page, source.corpus)


def example_word(source: Source, matrices: Matrices) -> str:
    if source.id == "stories":
        return "ball"
    return peculiar_word(source.corpus, matrices.matrix_words)


def choose_rows(page: Page, vocabulary: list[str], usual: list[int]) -> list[int]:
    """A box of words, and their rows in `vocabulary`."""
    example = " ".join(vocabulary[row][: safe.LONGEST_WORD] for row in usual)
    typed = split_words(page.text("words", "Words", example))
    row_of = {word: row for row, word in enumerate(vocabulary)}
    if lacking := [word for word in typed if word not in row_of]:
        page.warn(safe.fill("Not counted here: {}.", safe.words(lacking[:5])))
    rows = list(dict.fromkeys(row_of[word] for word in typed if word in row_of))
    return rows[:MOST_SHOWN] or usual


def choose_window(page: Page) -> tuple[int, bool]:
    """How many words it reaches to each side, and whether farther ones count for less."""
    radius = page.number("window", "Window", 2, least=1, most=WIDEST_WINDOW)
    by_distance = page.switch("distance", "Weigh by 1 ÷ distance")
    return radius, by_distance


def choose_rank(page: Page, label: str, matrices: Matrices) -> int:
    return page.slider(RANK.name, label, RANK.default, least=1, most=len(matrices.svd.sizes))
