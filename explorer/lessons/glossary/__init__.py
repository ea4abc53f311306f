"""The terms that the pages use, each with its meaning for a beginner."""

import re

from explorer.figures import safe
from explorer.figures.safe import Html
from explorer.lessons.glossary import of_attention, of_learning, of_words
from explorer.lessons.glossary.term import Term

TERMS = [*of_words.TERMS, *of_learning.TERMS, *of_attention.TERMS]
# A tag, a formula, a link, a quoted word, or an entity. The glossary leaves these alone.
NOT_PROSE = re.compile(
    r"(<bdi.*?</bdi>|<math.*?</math>|<a .*?</a>|<code>.*?</code>|<[^>]+>|“[^”<]*”|&#?\w+;)"
)


def marked(sentence: Html, page: str) -> Html:
    """The sentence, with each term's meaning attached to the first place where it stands.

    >>> marked(Html("A key, and a key."), "masks").markup.count("<dfn")
    1
    >>> marked(Html("A key, and a key."), "map").markup
    'A key, and a key.'
    """
    waiting = [term for term in TERMS if not term.pages or page in term.pages]
    pieces = NOT_PROSE.split(sentence.markup)
    pieces[::2] = [_mark_prose(prose, waiting) for prose in pieces[::2]]
    return Html("".join(pieces))


def _mark_prose(prose: str, waiting: list[Term]) -> str:
    """Mark the earliest term, or the longer of two, take it out of `waiting`, and go on."""
    found = [(match, term) for term in waiting if (match := term.find_in(prose))]
    if not found:
        return prose
    match, term = min(found, key=lambda pair: (pair[0].start(), -pair[0].end()))
    waiting.remove(term)
    word = safe.fill('<dfn tabindex="0" data-meaning="{}">{}</dfn>', term.meaning, match[0])
    return prose[: match.start()] + word.markup + _mark_prose(prose[match.end() :], waiting)
