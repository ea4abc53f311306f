"""Sentences and words, by the Unicode rules as ICU applies them.

A pattern such as `\\w+` returns whole sentences of Chinese and shreds Hindi. ICU has dictionaries
for the scripts that are written without spaces.
"""

import sys
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import accumulate

import regex
from icu4py.breakers import SentenceBreaker, WordBreaker

LOCALE = "en@ss=standard"  # "ss" keeps a sentence going after "Mr."
WORDLIKE = regex.compile(r"[\p{L}\p{N}\p{Emoji_Presentation}]|\p{Emoji}\uFE0F")


def split_sentences(text: str) -> list[str]:
    """A line break always ends a sentence, so unwrap the text first.

    >>> split_sentences("Mr. Bennet came. He sat.")
    ['Mr. Bennet came.', 'He sat.']
    """
    return [sentence for piece in SentenceBreaker(text, LOCALE) if (sentence := piece.strip())]


def split_words(text: str) -> list[str]:
    """Lower-cased words, without punctuation.

    >>> split_words("It isn’t _very_ well-known.")
    ['it', "isn't", 'very', 'well', 'known']
    """
    return next(split_all([text]))


def split_all(texts: Iterable[str]) -> Iterator[list[str]]:
    """`split_words` for many texts, working out each distinct piece only once."""
    forms: dict[str, str] = {}
    for text in texts:
        pieces = list(WordBreaker(text, LOCALE))
        for piece in set(pieces).difference(forms):
            forms[piece] = sys.intern(word_form(piece)) if WORDLIKE.search(piece) else ""
        yield list(filter(None, map(forms.__getitem__, pieces)))


def word_form(piece: str) -> str:
    """A word as vocabularies spell it."""
    return unicodedata.normalize("NFC", piece.strip().strip("_").replace("’", "'").lower())


def mark_word(sentence: str, *words: str) -> list[tuple[str, bool]]:
    """The sentence in pieces, each with whether it is part of `words`, all in a row."""
    pieces = list(WordBreaker(sentence, LOCALE))
    places = [at for at, piece in enumerate(pieces) if WORDLIKE.search(piece)]
    forms, size = tuple(word_form(pieces[at]) for at in places), len(words)
    starts = (n for n in range(len(forms)) if forms[n : n + size] == words)
    marked = {at for n in starts for at in places[n : n + size]}
    return [(piece, at in marked) for at, piece in enumerate(pieces)]


def opening(text: str, most: int) -> str:
    """At most this many characters, ending with a whole word if there is room for one.

    >>> opening("a single man", 5), opening("antelope", 3), opening("a man", 5)
    ('a', 'ant', 'a man')
    """
    ends = accumulate(map(len, WordBreaker(text[: most + 1], LOCALE)))
    return text[: max((end for end in ends if end <= most), default=most)].rstrip() or text[:most]
