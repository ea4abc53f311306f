"""The controls and the counts that this page's views share."""

from explorer.analysis.counting import MOST_DOCUMENTS, WIDEST_WINDOW, Matrices
from explorer.analysis.examples import peculiar_word
from explorer.errors import InputError
from explorer.figures import safe
from explorer.figures.safe import Html
from explorer.text.corpus import Corpus
from explorer.text.words import split_words
from explorer.views.common.counts import RANK, matrices_of
from explorer.views.common.texts import Source
from explorer.views.page import Page

MOST_SHOWN = 12  # Rows or columns.
MOST_NAMED = 5


def counts_of(page: Page, source: Source) -> Matrices:
    page.credit_model("counts of the text")
    return matrices_of(page, source.corpus)


def example_word(source: Source, matrices: Matrices) -> str:
    if source.id == "stories":
        return "ball"
    return peculiar_word(source.corpus, matrices.matrix_words)


def choose_rows(page: Page, corpus: Corpus, vocabulary: list[str], usual: list[int]) -> list[int]:
    """A box of words, and their rows in `vocabulary`."""
    example = " ".join(vocabulary[row][: safe.LONGEST_WORD] for row in usual)
    typed = page.text("words", "Words", example)
    if typed == example:
        return usual
    words = list(dict.fromkeys(split_words(typed)))
    row_of = {word: row for row, word in enumerate(vocabulary)}
    rows = [row_of[word] for word in words if word in row_of]

    problems = [describe_lacking([word for word in words if word not in row_of], corpus)]
    if not rows:
        problems.append(Html("With no word to show, the page has chosen its own."))
    if len(rows) > MOST_SHOWN:
        problems.append(safe.fill("Only the first {} words are shown.", MOST_SHOWN))
    if any(problems):
        page.warn(safe.sentences(*problems))
    return rows[:MOST_SHOWN] or usual


def describe_lacking(words: list[str], corpus: Corpus) -> Html:
    """Why each of these words has no row."""
    absent = [word for word in words if word not in corpus.counts]
    uncounted = [word for word in words if word in corpus.counts]
    parts = []
    if absent:
        parts.append(safe.fill("The text never has {}.", name_some(absent)))
    if uncounted:
        template = "The text has {}, but not among the words counted here."
        parts.append(safe.fill(template, name_some(uncounted)))
    return safe.sentences(*parts)


def name_some(words: list[str]) -> Html:
    named = safe.words(words[:MOST_NAMED])
    if len(words) <= MOST_NAMED:
        return named
    return safe.fill("{} and {:,} more", named, len(words) - MOST_NAMED)


def describe_passages(corpus: Corpus, matrices: Matrices) -> str:
    if not matrices.are_passages:
        return ""
    why = (
        "is one document"
        if len(corpus.documents) == 1
        else f"has over {MOST_DOCUMENTS:,} documents"
    )
    passages = safe.count(len(matrices.names), "passage")
    return f"The text {why}, so it is read as {passages} of whole sentences, each a document here."


def check_for_pairs(matrices: Matrices) -> None:
    """Call it after asking for every control, so that a refusal hides none of them."""
    if not matrices.ppmi.filled:
        raise InputError(
            "No two words of this text are together oftener than by chance, so SVD has no pattern "
            "to find. Choose a text with longer sentences."
        )


def choose_window(page: Page) -> tuple[int, bool]:
    """How many words it reaches to each side, and whether farther ones count for less."""
    radius = page.number("window", "Window", 2, least=1, most=WIDEST_WINDOW)
    with page.popover():
        by_distance = page.switch("distance", "Weigh by 1 ÷ distance")
    return radius, by_distance


def choose_rank(page: Page, matrices: Matrices, default: int) -> int:
    """How many numbers SVD keeps for each word."""
    return page.slider(RANK.name, "Numbers kept", default, least=1, most=len(matrices.svd.sizes))
