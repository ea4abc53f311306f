"""Sentences and words, by the Unicode rules as ICU applies them.

A pattern such as `\\w+` returns whole sentences of Chinese and shreds Hindi. ICU has dictionaries
for the scripts that are written without spaces.
"""

import sys
import unicodedata
from collections.abc import Iterable, Iterator

import regex
from icu4py.breakers import SentenceBreaker, WordBreaker

LOCALE = "en@ss=standard"  # "ss" keeps a sentence going after "Mr."
WORDLIKE = regex.compile(r"[\p{L}\p{N}\p{Emoji_Presentation}]")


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
    """The sentence in pieces, each with whether it is one of `words`."""
    return [(piece, word_form(piece) in words) for piece in WordBreaker(sentence, LOCALE)]
