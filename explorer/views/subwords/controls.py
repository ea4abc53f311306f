"""The controls that both views of this page have."""

from explorer.errors import InputError
from explorer.text.words import word_form
from explorer.views.common.word_spaces import WordSpace, choose_space
from explorer.views.page import Page

LONGEST = 24


def choose_models(page: Page) -> WordSpace:
    return choose_space(page, ["fasttext", "skipgram"])


def choose_word(page: Page, name: str, label: str, default: str) -> str:
    return word_form(page.text(name, label, default, live=True))


def check_words(*words: str) -> None:
    """Call it after asking for every box, so that a refusal hides none of them."""
    if not all(len(word) <= LONGEST and len(word.split()) == 1 for word in words):
        raise InputError(f"Type one word in each box, of up to {LONGEST} letters.")
