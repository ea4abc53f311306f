"""The running text of a piece of HTML inside another format: Markdown, or a table's cell.

Python's own parser reads these, so such files need no lxml. It is too slow for whole web pages.
"""

import re
from html.parser import HTMLParser

from explorer.text.formats import Text
from explorer.text.formats.web_pages import DEEPEST, PageReader, unread_in

TAGS = (
    "a abbr acronym address applet area article aside audio b base basefont bdo big blink "
    "blockquote body br button canvas caption center cite code col colgroup command datalist dd "
    "del details dfn dir div dl dt em embed fieldset figcaption figure font footer form frameset "
    "h1 h2 h3 h4 h5 h6 head header hgroup hr html i iframe img input ins isindex kbd keygen label "
    "legend li link map mark marquee math menu meta meter nav noscript object ol optgroup option "
    "output p param pre progress q rp rt ruby s samp script section select small source span "
    "strike strong style sub summary sup svg table tbody td textarea tfoot th thead time title tr "
    "track tt u ul var video wbr"
)
CLOSING_TAG = re.compile(rf"</(?:{'|'.join(TAGS.split())})>", re.IGNORECASE)
LONE_TAG = re.compile(r"<(?:br|hr|p|img [^<>=]+=[^<>]*) ?/?>", re.IGNORECASE)
# Each of these would send the parser to the end of the text, in search of its closing bracket.
NEVER_CLOSED = re.compile(r"<(?![a-zA-Z/][^<>]*>|[!?][^<>\[]*>)")
COMMENT = re.compile(r"(?s)<!--.*?(?:-->|\Z)")
OPENING_TAG = re.compile(r"<([a-zA-Z][\w:-]*+)(?![^<>]*/>)")
MAY_STAY_OPEN = set(TAGS.split()) - {"title", "script", "style", "textarea", "iframe"}
EMPTY = {"br", "hr", "img", "input", "link", "meta", "source", "wbr"}  # They have no end tag.


class FragmentParser(HTMLParser):
    """It ends every element that it starts, as a `PageReader` expects."""

    def __init__(self, reader: PageReader) -> None:
        super().__init__()
        self.reader = reader

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.reader.start(tag, {name: value or "" for name, value in attrs})
        is_too_deep = len(self.reader.open) > DEEPEST and not self.reader.hidden
        if tag in EMPTY or is_too_deep:
            self.reader.end(tag)

    def handle_data(self, data: str) -> None:
        self.reader.data(data)

    def handle_endtag(self, tag: str) -> None:
        still_open = self.reader.inside[tag] - 1
        while self.reader.inside[tag] > still_open >= 0:
            self.reader.end(self.reader.open[-1][0])


def from_fragment(source: str) -> Text:
    """A line for each block, with single spaces.

    >>> from_fragment("<p><b>One</p>T<i>w</i>o<br>a<b")
    ('One\\nTwo\\na<b', [])
    """
    reader = PageReader(unread_in(source))
    parser = FragmentParser(reader)
    parser.feed(NEVER_CLOSED.sub("&lt;", _with_mentions_as_text(source)))
    parser.close()
    return reader.close()


def _with_mentions_as_text(source: str) -> str:
    """Prose may mention <title> or List<String>. As tags, they would hide words."""
    source = COMMENT.sub(lambda c: "" if c[0].endswith("-->") else c[0].replace("<!", "!"), source)
    tags = MAY_STAY_OPEN.union(re.findall(r"</([\w:-]+)", source.lower()))
    return OPENING_TAG.sub(lambda t: t[0] if t[1].lower() in tags else f"&lt;{t[1]}", source)


def without_tags(cell: str) -> str:
    """A table's cell, which may have been scraped from the web. A lone `<` is only a sign.

    >>> without_tags("The <b>best</b> view"), without_tags("a<b")
    ('The best view', 'a<b')
    """
    if "<" not in cell:
        return cell
    if CLOSING_TAG.search(cell):
        text, _ = from_fragment(f"<pre>{cell}</pre>")
        return text.replace("\n", "\n\n")  # So that they are not taken for breaks at a margin.
    return LONE_TAG.sub("\n\n", cell)
