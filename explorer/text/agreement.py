"""A toy language in which the verb depends on two earlier words, and not on the one before it.

Every sentence has the form "yesterday the girl with dogs was". The person says whether the verb is
singular or plural, and the time word says whether it is past or present.
"""

from collections.abc import Sequence
from itertools import product

PRESENT = ("today", "now")
PAST = ("yesterday", "once")
ONE = ("girl", "boy", "woman", "man")
MANY = ("girls", "boys", "women", "men")
SLOTS = (
    (*PRESENT, *PAST),
    ("the", "our"),
    (*ONE, *MANY),
    ("with", "without"),
    ("dogs", "books", "hats", "bread", "milk", "luggage"),
)
TIME, SUBJECT = 0, 2  # Their places in a sentence.
VERBS = ("is", "are", "was", "were")
WORDS = (*(word for slot in SLOTS for word in slot), *VERBS)


def verb_after(opening: Sequence[str]) -> str:
    """
    >>> verb_after("yesterday the girl with dogs".split())
    'was'
    """
    singular, plural = ("was", "were") if opening[TIME] in PAST else ("is", "are")
    return plural if opening[SUBJECT] in MANY else singular


def sentences() -> list[list[str]]:
    """The whole language."""
    return [[*opening, verb_after(opening)] for opening in product(*SLOTS)]


def is_opening(words: Sequence[str]) -> bool:
    """Whether a sentence of the language begins so, and goes on."""
    fits = (word in slot for word, slot in zip(words, SLOTS, strict=False))
    return len(words) <= len(SLOTS) and all(fits)


def twin(word: str) -> str:
    """The word from the other half of the same slot.

    >>> twin("girl"), twin("girls"), twin("today")
    ('girls', 'girl', 'yesterday')
    """
    slot = next(slot for slot in (*SLOTS, VERBS) if word in slot)
    return slot[(slot.index(word) + len(slot) // 2) % len(slot)]
