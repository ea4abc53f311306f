"""The running text of HTML.

It is taken from the parser's stream of tags, and no tree is built. Each tag that is never closed
would make a tree one level deeper, and lxml drops all that lies below 2,048 levels.
"""

import re
from collections import Counter

from explorer.text.formats import Text

BLOCK_NAMES = (
    "address article aside blockquote br button caption center dd details div dl dt figcaption "
    "figure footer form h1 h2 h3 h4 h5 h6 header hr legend li main ol option p pre section summary "
    "table td th tr ul"
)
BLOCKS = set(BLOCK_NAMES.split())
UNREAD = {"title", "script", "style", "rt", "rp"}
UNREAD_IF_CLOSED = ("nav", "noscript", "svg", "template")  # Left open, one holds the whole page.
FOOTNOTE_MARK = re.compile(r"[\[(]?[\d*†‡][\d*†‡,–\- ]*[\])]?|\[[^\[\]]{1,20}\]")
LONGEST_MARK = 20  # Pieces of text.
DEEPEST = 500  # The parser searches all open elements for each stray end tag, so we close the rest.
UP_TO_A_TAG = re.compile(r"(?s).{1,10000}[^<]*")
# Never closed, each of these would hide the rest of the page. It is ended at the next block.
CLOSERS = {rf"<{tag}[\s>]": f"</{tag}" for tag in ("script", "style", "title")} | {"<!--": "--!?>"}
UP_TO_A_BLOCK = rf".*?(?=<(?:body|/script|/style|{'|'.join(sorted(BLOCKS))})\b|-->|\Z)"
MARKS_LEFT_OUT = "Footnote marks and other raised numbers were left out."


class PageReader:
    """A parser calls `start`, `data` and `end` as it goes, and ends each element it starts."""

    def __init__(self, unread: set[str]) -> None:
        self.unread = unread
        self.pieces: list[str] = []
        self.notes: list[str] = []
        self.open: list[tuple[str, int, bool]] = []  # Tag, first piece, and if it links to a note.
        self.inside: Counter[str] = Counter()
        self.hidden = 0  # How many unread elements are open.

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self._cross(tag, 1)
        role = attributes.get("role", "") + attributes.get("epub:type", "") if tag == "a" else ""
        self.open.append((tag, len(self.pieces), "noteref" in role))

    def data(self, text: str) -> None:
        if not self.hidden:
            self.pieces.append(text if self.inside["pre"] else text.replace("\n", " "))

    def end(self, tag: str) -> None:
        _, first, links_to_note = self.open.pop()
        if (tag == "sup" or links_to_note) and 0 < len(self.pieces) - first <= LONGEST_MARK:
            text = "".join(self.pieces[first:]).strip()
            if FOOTNOTE_MARK.fullmatch(text) or (links_to_note and len(text.split()) < 3):
                del self.pieces[first:]
                self.notes = [MARKS_LEFT_OUT]
        self._cross(tag, -1)

    def _cross(self, tag: str, inwards: int) -> None:
        self.inside[tag] += inwards
        if tag in self.unread:
            self.hidden += inwards
        if tag in BLOCKS:
            self.pieces.append("\n")

    def close(self) -> Text:
        lines = (" ".join(line.split()) for line in "".join(self.pieces).split("\n"))
        return "\n".join(filter(None, lines)), self.notes


def from_html(source: str) -> Text:
    """A line for each block, with single spaces.

    >>> from_html("<p><b>One<p>T<i>w</i>o<script>x</script>")
    ('One\\nTwo', [])
    """
    from lxml import etree

    source = re.sub(r"(?i)<(title|script|style|iframe)\b[^<>]*/>", "", source)  # XHTML has these.
    for opener, closer in CLOSERS.items():
        end = max((found.end() for found in re.finditer(f"(?i){closer}", source)), default=0)
        source = source[:end] + re.sub(f"(?is){opener}{UP_TO_A_BLOCK}", "", source[end:])
    reader = PageReader(unread_in(source))
    parser = etree.HTMLParser(target=reader, encoding="utf-8", huge_tree=True)
    for part in UP_TO_A_TAG.finditer(source or " "):
        parser.feed(part[0].encode(errors="replace"))
        if not reader.hidden:
            parser.feed("".join(f"</{tag}>" for tag, _, _ in reader.open[:DEEPEST:-1]).encode())
    return parser.close()


def unread_in(source: str) -> set[str]:
    return UNREAD | {tag for tag in UNREAD_IF_CLOSED if _is_always_closed(tag, source)}


def _is_always_closed(tag: str, source: str) -> bool:
    slashes = Counter(re.findall(rf"(?i)<(/?){tag}(?:\s[^<>]*)?(?<!/)>", source))
    return slashes["/"] >= slashes[""]
