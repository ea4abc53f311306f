"""The controls that this page's views share, and the sentence with a window laid on it."""

from explorer.embeddings.settings import OBJECTIVES
from explorer.errors import InputError
from explorer.figures import safe
from explorer.figures.panels import Click, Text
from explorer.text.words import split_words
from explorer.views.page import Page

LONGEST_WORD = 24


def choose_window(page: Page, default: int) -> int:
    """How many words on each side of the centre are its context."""
    return page.number("window", "Window", default, least=1, most=5, width=9)


def choose_objective(page: Page) -> str:
    return page.menu("objective", "Objective", OBJECTIVES, "softmax", width=13)


def first_words(page: Page, text: str, most: int) -> list[str]:
    """Call it after asking for every control, so that a refusal hides none of them."""
    every = split_words(text)
    words = [safe.shorten(word, LONGEST_WORD) for word in every[:most]]
    if len(set(words)) < 2:
        among = f" among its first {most}" if len(every) > most else ""
        raise InputError(f"Give a sentence with at least two different words{among}.")
    if every != text.split():
        page.note("The text is read as one run of words, in lower case and without punctuation.")
    if len(every) > most:
        page.remark(f"This view reads the first {most} of the sentence's {len(every):,} words.")
    return words


def window_banner(words: list[str], centre: int, radius: int, hint: str) -> Text:
    colours = ["accent" if abs(at - centre) <= radius else "" for at in range(len(words))]
    colours[centre] = "1"
    return Text(
        [f"·{word}" for word in words],
        colours=colours,
        chosen=centre,
        hint=hint,
        height=5.4,
        clicks=[Click("step")],
    )
