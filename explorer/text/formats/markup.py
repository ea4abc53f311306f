"""The running text of XML and of rich text."""

import re

from lxml import etree

from explorer.errors import InputError
from explorer.text.formats import Text, office
from explorer.text.formats.budget import check_runs
from explorer.text.formats.fragments import without_tags
from explorer.text.formats.trees import (
    FOOTNOTES,
    Markup,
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
# In rich text: a picture or an object, up to the end of its paragraph, and the digits of its data.
EMBEDDED = re.compile(r"\\(?:pict|objdata|fontfile)\b(?:[^\\]++|\\(?!par))*+")
HEXADECIMAL = re.compile(r"[0-9a-fA-F\r\n]{200,}")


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
    # It is slow, so it is spared pictures and endless lines. A bare line end means nothing.
    plain = EMBEDDED.sub(lambda found: HEXADECIMAL.sub(" ", found[0]), plain)
    check_runs(re.sub(r"\\(?:par|\r|\n)", " ", plain).replace("\r", "").replace("\n", ""))
    try:
        text = rtf_to_text(plain, errors="ignore")
    except (ValueError, LookupError, TypeError, OverflowError) as error:
        raise InputError(
            "it is a rich text document, but a damaged one. Save or download it again."
        ) from error
    return text, [FOOTNOTES] if "\\footnote" in source else []
