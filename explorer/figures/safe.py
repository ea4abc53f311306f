"""The one way in which Python puts a visitor's text on a page.

Markdown has no complete escape (emoji codes and bare links are found after parsing), so such
text is written as HTML.
"""

import html
import re
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from numbers import Real

from explorer.figures.notation import scientific

LONGEST_WORD = 40
# A character of several bytes may lie across tokens, which `bpe.readable` labels é(1/2), é(2/2).
FIRST_PART = re.compile(r"([^\x00-\x7f])\(1/[2-4]\)")
LATER_PART = re.compile(r"([^\x00-\x7f])\([2-4]/[2-4]\)")
BOUND = re.compile("^(over|under) ")  # "Over 99%" cannot be told from "99%".
REST = "⋯"  # Stands for the later bytes of a character. Its twin is in static/drawing/tokens.js.


@dataclass(frozen=True)
class Html:
    """Markup that is known to be safe."""

    markup: str

    def __format__(self, spec: str) -> str:
        return self.markup

    def __add__(self, other: "Html") -> "Html":
        return Html(self.markup + other.markup)

    def __bool__(self) -> bool:
        return bool(self.markup)

    @property
    def text(self) -> str:
        """As a reader sees it."""
        return html.unescape(re.sub(r"<[^>]+>", "", self.markup))


Sentence = Html | str  # A plain string is text, and is escaped when it is shown.


def fill(template: str, /, *values: object, **fields: object) -> Html:
    """`str.format` for a template of our own: text is escaped, numbers and `Html` pass.

    >>> fill("<b>{name}</b> {share:.0%}", name="a<b", share=0.5).markup
    '<b>a&lt;b</b> 50%'
    """
    escaped = {name: _escape(value) for name, value in fields.items()}
    return Html(template.format(*map(_escape, values), **escaped))


def _escape(value: object) -> object:
    return value if isinstance(value, Html | Real) else html.escape(str(value))


def as_html(sentence: Sentence) -> Html:
    return fill("{}", sentence)


def join(parts: Iterable[Sentence], separator: str = "") -> Html:
    return Html(separator.join(as_html(part).markup for part in parts))


def sentences(*parts: Sentence) -> Html:
    """One after another, leaving out those that are empty."""
    return join(filter(None, parts), " ")


def in_app(advice: Sentence) -> Html:
    """Advice to use a control that needs Python. A saved file hides it along with the control."""
    return fill('<span class="in-app">{}</span>', advice)


def on_screen(advice: Sentence) -> Html:
    """Advice that holds in a saved HTML file too, but not beside a still picture or on paper."""
    return fill('<span class="in-app on-screen">{}</span>', advice)


def word(text: str) -> Html:
    """A word or token, set off from the sentence around it."""
    return fill('<bdi class="word">{}</bdi>', shorten(text))


def words(texts: Iterable[str]) -> Html:
    return join([word(text) for text in texts], ", ")


def label(text: str, most: int = LONGEST_WORD) -> str:
    """A word as a button's label. Those take only Markdown, where a code span is inert."""
    return "`" + re.sub(r"[`\s]", " ", shorten(text, most)) + "`"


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

    A token that begins a character is drawn as that character. One that goes on with it says so.

    >>> visible("é(1/2)"), visible("é(2/2)")
    ('é', '⋯é')
    """
    if "(" in token:
        token = LATER_PART.sub(rf"{REST}\1", FIRST_PART.sub(r"\1", token))
    marked = token.replace(" ", "·").replace("\n", "↵").replace("\t", "→")
    if marked[:1] in ("\ufe0e", "\ufe0f"):  # These only choose how an emoji is drawn.
        marked = f"U+{ord(marked[0]):04X}{marked[1:]}"
    elif marked and unicodedata.category(marked[0])[0] == "M":
        marked = f"◌{marked}"  # An accent or a vowel sign needs something to sit on.
    return "".join(c if c.isprintable() else f"U+{ord(c):04X}" for c in marked)


def visible_all(tokens: Iterable[str]) -> list[str]:
    """A label for each token of a text. A character that several tokens share is written once.

    >>> visible_all([" caf", "é(1/2)", "é(2/2)"])
    ['·caf', 'é', '⋯']
    """
    return [visible(LATER_PART.sub(REST, token)) for token in tokens]


def count(number: int, noun: str, plural: str = "") -> str:
    """
    >>> count(1, "row"), count(1200, "row"), count(2, "query", "queries")
    ('1 row', '1,200 rows', '2 queries')
    """
    return f"1 {noun}" if number == 1 else f"{number:,} {plural or noun + 's'}"


def percent(share: float, digits: int = 0) -> str:
    """A share that is not nothing, or not all, is never rounded to that.

    >>> percent(0.256), percent(1.4e-7, digits=2), percent(0.9999), percent(0)
    ('26%', 'under 0.01%', 'over 99%', '0%')
    """
    least = 0.01 / 10**digits
    if 0 < share <= least / 2:
        return f"under {least:.{digits}%}"
    if 1 - least / 2 <= share < 1:
        return f"over {1 - least:.{digits}%}"
    return f"{round(share, digits + 2) + 0:.{digits}%}".replace("-", "−")


def number(value: float, digits: int = 3) -> str:
    """As it would be printed in a book.

    >>> number(-0.5), number(float("-inf")), number(123456789.0)
    ('−0.500', '−∞', '1.23 × 10⁸')
    """
    text = (
        scientific(f"{value:.3g}")
        if abs(value) >= 1e6
        else f"{round(value, digits) + 0:,.{digits}f}"
    )
    return text.replace("inf", "∞").replace("-", "−")


def apart(
    write: Callable[[float, int], str], first: float, second: float, digits: int = 0
) -> tuple[str, str]:
    """Two numbers that a sentence compares, with up to three more digits to tell them apart.

    >>> apart(percent, 0.9962, 0.9931), apart(number, 2.31, 2.34, digits=1)
    (('99.6%', '99.3%'), ('2.31', '2.34'))
    """
    for shown in range(digits, digits + 4):
        one, other = write(first, shown), write(second, shown)
        if BOUND.sub("", one) != BOUND.sub("", other):
            return one, other
    return write(first, digits), write(first, digits)


def change(write: Callable[[float, int], str], before: float, after: float, digits: int = 0) -> str:
    """What a number does, as far as its written digits show.

    >>> change(percent, 0.9962, 0.9931), change(number, 2.31, 2.34, digits=1)
    ('falls from 99.6% to 99.3%', 'stays at 2.3')
    """
    first, second = apart(write, before, after, digits)
    if first == second or write(before, digits) == write(after, digits):
        return f"stays at {write(after, digits)}"
    return f"{'rises' if after > before else 'falls'} from {first} to {second}"
