"""The running text of Markdown, XML and rich text, and of a table's cell that holds HTML."""

import re

from lxml import etree, html

from explorer.errors import InputError
from explorer.text.formats import office, too_deep
from explorer.text.formats.trees import (
    FOOTNOTES,
    Markup,
    Text,
    leave_out,
    name_of,
    parse_xml,
    running_text,
)
from explorer.text.formats.web_pages import from_html

TEI_BLOCKS = (
    "ab byline cell closer dateline div head item l label opener p s salute signed sp speaker "
    "stage titlePart trailer u"
)
TEI = Markup(
    blocks=set(TEI_BLOCKS.split()),
    unread={"teiHeader", "note", "fw", "del", "rdg", "rt", "figDesc", "binaryObject", "standOff"},
    signs={"lb": " ", "pb": " ", "w": " "},
)
DEEPEST_MARKDOWN = 100  # Lists and quotations within one another. Each list counts twice.
FRONT_MATTER = re.compile(
    r"""\A \s* (---|\+\+\+) [ \t]* \n       # YAML's fence, or TOML's
        (?: (?:\#.*)? \n )*                 # comments
        (?: [\w"'.-]+ [ \t]* [:=] | \[\w )  # the first key, or a table
        (?: .* \n )+?
        (?: \1 | \.\.\. ) [ \t]* $""",
    re.VERBOSE | re.MULTILINE,
)
CLOSING_TAG = re.compile(rf"</(?:{'|'.join(sorted(html.defs.tags))})>", re.IGNORECASE)
LONE_TAG = re.compile(r"<(?:br|hr|p|img [^<>=]+=[^<>]*) ?/?>", re.IGNORECASE)


def without_tags(cell: str) -> str:
    """A table's cell, which may have been scraped from the web. A lone `<` is only a sign.

    >>> without_tags("The <b>best</b> view"), without_tags("a<b")
    ('The best view', 'a<b')
    """
    if "<" not in cell:
        return cell
    if CLOSING_TAG.search(cell):
        text, _ = from_html(f"<pre>{cell}</pre>")
        return text.replace("\n", "\n\n")  # So that they are not taken for breaks at a margin.
    return LONE_TAG.sub("\n\n", cell)


def from_markdown(source: str) -> Text:
    """Without its marks, link targets and front matter."""
    from markdown_it import MarkdownIt

    body = FRONT_MATTER.sub("", re.sub(r"\r\n?", "\n", source))
    body = re.sub(r"\[\^[^\[\]\s]+\]:?", "", body)  # Footnote marks, which CommonMark lacks.
    markdown = MarkdownIt("commonmark", {"maxNesting": DEEPEST_MARKDOWN})
    markdown.enable(["table", "strikethrough"])
    for rule in ("link_open", "image"):  # One long address could be written out for many links.
        markdown.add_render_rule(rule, lambda *_: "")
    tokens = markdown.parse(body)
    if any(token.level >= DEEPEST_MARKDOWN - 1 for token in tokens):  # It has dropped the rest.
        raise InputError(too_deep(DEEPEST_MARKDOWN // 2))
    return from_html(markdown.renderer.render(tokens, markdown.options, {}))


def from_xml(source: str) -> Text:
    try:
        root = parse_xml(source.lstrip().encode(errors="replace"), encoding="utf-8")
    except etree.XMLSyntaxError as error:
        raise InputError(
            f"line {error.lineno or 1:,} is not valid XML. Mend it, or rename the file to .txt."
        ) from error
    if name_of(root) == "html":
        return from_html(source)
    if name_of(root) in ("TEI", "TEI.2", "teiCorpus"):
        return _from_tei(root)
    if ":opendocument:" in root.tag:
        return office.from_open_document(root)
    if root.find(".//{*}body/{*}sectPr") is not None or name_of(root) == "wordDocument":
        return office.from_word_body(root)

    # In a vocabulary that we do not know, an element is inline if it is ever found amid text.
    names = set(map(name_of, root.iter()))
    inline = {name_of(each) for each in root.iter() if _is_amid_text(each)}
    blocks = (names - inline) | (names & {"p", "para", "br", "lb", "li"})
    text = running_text(root, Markup(blocks, unread={"script", "style", "binary"}))
    return "\n".join(map(without_tags, text.split("\n"))), []  # A news feed holds escaped HTML.


def _is_amid_text(element: etree._Element) -> bool:
    previous, parent = element.getprevious(), element.getparent()
    if parent is None:
        return False
    before = parent.text if previous is None else previous.tail
    return bool((before or "").strip() or (element.tail or "").strip())


def _from_tei(root: etree._Element) -> Text:
    for choice in list(root.iter("{*}choice")):  # Such as a misprint and its correction.
        for reading in choice.iterchildren("{*}sic", "{*}orig", "{*}abbr"):
            leave_out(reading)
    for inside_word in list(root.iterfind(".//*[@break='no']")):
        inside_word.tag = "joined"
    has_notes = root.find(".//{*}text//{*}note") is not None
    return running_text(root, TEI), [FOOTNOTES] if has_notes else []


def from_rtf(source: str) -> Text:
    from striprtf.striprtf import rtf_to_text

    # striprtf would add each link's target to the text, and run a row's cells together.
    plain = re.sub(r"(?i)HYPERLINK(?=\s+[\"\\])", "", source)
    plain = re.sub(r"\\(?:nest)?cell\b", r"\\par", plain)
    try:
        text = rtf_to_text(plain, errors="ignore")
    except (ValueError, LookupError, TypeError, OverflowError) as error:
        raise InputError(
            "it is a rich text document, but a damaged one. Save or download it again."
        ) from error
    return text, [FOOTNOTES] if "\\footnote" in source else []
