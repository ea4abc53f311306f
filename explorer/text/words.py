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
# Marks that cannot be seen, and would make two words of one. Joiners stay where they are part of
# the spelling, as inside a Persian word or an emoji.
UNSEEN = regex.compile(
    r"""
      (?![\u200c\u200d\ufe0f\U000e0020-\U000e007f]) \p{Default_Ignorable_Code_Point}
    | (?<=\p{Cased}) [\u200c\u200d]+
    | [\u200c\u200d]+ $
    | (?<=\p{Emoji_Presentation}) \ufe0f
    """,
    regex.VERBOSE,
)
TURKISH = regex.compile("[İığĞ]")


def split_sentences(text: str) -> list[str]:
    """A line break always ends a sentence, so unwrap the text first.

    >>> split_sentences("Mr. Bennet came. He sat.")
    ['Mr. Bennet came.', 'He sat.']
    """
    return [sentence for piece in SentenceBreaker(text, LOCALE) if (sentence := piece.strip())]


def sentence_pieces(text: str) -> Iterator[str]:
    """The same one at a time, with their white space, so that they add up to `text`."""
    return iter(SentenceBreaker(text, LOCALE))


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
        pieces = word_pieces(text)
        for piece in set(pieces).difference(forms):
            forms[piece] = sys.intern(word_form_or_blank(piece))
        yield list(filter(None, map(forms.__getitem__, pieces)))


def word_pieces(text: str) -> list[str]:
    """The words as they are written, and the spaces and punctuation between them."""
    return list(WordBreaker(text, LOCALE))


def each_word_piece(text: str) -> Iterator[str]:
    """The same one at a time."""
    return iter(WordBreaker(text, LOCALE))


def word_form_or_blank(piece: str) -> str:
    """Blank for a piece that is no word."""
    return word_form(piece) if WORDLIKE.search(piece) else ""


def word_form(piece: str) -> str:
    """A word as vocabularies spell it.

    >>> word_form("İnsan"), word_form("Işık"), word_form("Isn’t")
    ('insan', 'ışık', "isn't")
    """
    word = piece.strip().strip("_")
    if word.isascii():
        return word.lower()
    word = unicodedata.normalize("NFC", UNSEEN.sub("", word)).replace("’", "'")
    if TURKISH.search(word):  # Where the small letter of I has no dot.
        word = word.replace("I", "ı")
    # Lower-casing İ leaves a second dot on the i.
    return unicodedata.normalize("NFC", word.lower().replace("i\u0307", "i"))


def mark_word(sentence: str, *words: str) -> list[tuple[str, bool]]:
    """The sentence in pieces, each with whether it is part of `words`, all in a row."""
    pieces = word_pieces(sentence)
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
