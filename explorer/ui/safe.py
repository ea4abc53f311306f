"""The one way in which Python puts a visitor's text on a page.

Markdown has no complete escape (emoji codes and bare links are found after parsing), so such
text is written as HTML.
"""

import html
import re
import unicodedata
from dataclasses import dataclass

from explorer.charts.notation import scientific

LONGEST_WORD = 40


@dataclass(frozen=True)
class Html:
    """Markup that is known to be safe."""

    markup: str

    def __format__(self, spec: str) -> str:
        return self.markup

    def __add__(self, other: "Html") -> "Html":
        return Html(self.markup + other.markup)


def fill(template: str, *values: object) -> Html:
    """`str.format` for a template of our own: text is escaped, numbers and `Html` pass.

    >>> fill("<b>{}</b> {:.0%}", "a<b", 0.5).markup
    '<b>a&lt;b</b> 50%'
    """
    escaped = [v if isinstance(v, Html | int | float) else html.escape(str(v)) for v in values]
    return Html(template.format(*escaped))


def join(parts: list[Html], separator: str = "") -> Html:
    return Html(separator.join(part.markup for part in parts))


def word(text: str) -> Html:
    """A word or token, set off from the sentence around it."""
    return fill('<bdi class="word">{}</bdi>', shorten(text))


def words(texts: list[str]) -> Html:
    return join([word(text) for text in texts], ", ")


def label(text: str) -> str:
    """A word as a button's label. Those take only Markdown, where a code span is inert."""
    return "`" + re.sub(r"[`\s]", " ", shorten(text)) + "`"


def shorten(text: str, most: int = LONGEST_WORD) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count:,} times")


def visible(token: str) -> str:
    """A token with its spaces and line breaks marked.

    >>> visible(" cat"), visible("\\n")
    ('·cat', '↵')
    >>> visible("\\u0e34")[0], visible("\\ufe0f")
    ('◌', 'U+FE0F')
    """
    marked = token.replace(" ", "·").replace("\n", "↵").replace("\t", "→")
    if marked[:1] in ("\ufe0e", "\ufe0f"):  # These only choose how an emoji is drawn.
        marked = f"U+{ord(marked[0]):04X}{marked[1:]}"
    elif marked and unicodedata.category(marked[0])[0] == "M":
        marked = f"◌{marked}"  # An accent or a vowel sign needs something to sit on.
    return "".join(c if c.isprintable() else f"U+{ord(c):04X}" for c in marked)


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def number(value: float, digits: int = 3) -> str:
    """As it would be printed in a book.

    >>> number(-0.5), number(float("-inf")), number(123456789.0)
    ('−0.500', '−∞', '1.23 × 10⁸')
    """
    text = (
        scientific(f"{value:.3g}")
        if abs(value) >= 1e6
        else f"{round(value, digits) + 0:.{digits}f}"
    )
    return text.replace("inf", "∞").replace("-", "−")
