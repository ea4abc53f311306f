"""The running text of a tree of elements. Word, OpenDocument and TEI differ only in names."""

from collections.abc import Collection
from dataclasses import dataclass

from lxml import etree

from explorer.errors import InputError
from explorer.text.formats import too_deep

FOOTNOTES = "Its footnotes or endnotes were left out."
DEEPEST_XML = 2_048  # lxml's own limit.


@dataclass(frozen=True)
class Markup:
    """What a format's elements mean, by their names without a namespace."""

    blocks: Collection[str]  # Each begins and ends a line.
    unread: Collection[str] = ()  # Left out, with all that is in them.
    signs: dict[str, str] | None = None  # Elements that stand for a character.
    only: str | None = None  # The one element that holds text, where a format has one.


def parse_xml(data: bytes, encoding: str | None = None) -> etree._Element:
    """Entities are never expanded or fetched. One such as `&mdash;` is mended later, as text."""
    parser = etree.XMLParser(
        encoding=encoding,
        resolve_entities=False,
        remove_comments=True,
        remove_pis=True,
        huge_tree=True,
    )
    try:
        return etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        if "Excessive depth" in str(error):
            raise InputError(too_deep(DEEPEST_XML)) from error
        raise


def name_of(element: etree._Element) -> str:
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def running_text(root: etree._Element, markup: Markup) -> str:
    """A line for each block, with single spaces.

    >>> running_text(parse_xml(b"<a><p>O<i>n</i>e<x>!</x></p>Two</a>"), Markup(["p"], ["x"]))
    'One\\nTwo'
    """
    signs = markup.signs or {}
    lines: list[list[str]] = [[]]
    preformatted = 0
    walk = etree.iterwalk(root, events=("start", "end"))
    for event, element in walk:
        name = name_of(element)
        if name in markup.blocks and lines[-1]:
            lines.append([])
        if name == "pre":
            preformatted += 1 if event == "start" else -1

        if event == "end":
            text = None if markup.only or element is root else element.tail
        elif name in markup.unread:
            walk.skip_subtree()
            text = None
        else:
            own = element.text if markup.only in (None, name) else None
            text = signs.get(name, "") + (own or "")

        if text:
            first, *others = text.split("\n") if preformatted else [text]
            lines[-1].append(first)
            lines += ([other] for other in others)
    spaced = (" ".join("".join(pieces).split()) for pieces in lines)
    return "\n".join(filter(None, spaced))


def leave_out(element: etree._Element) -> None:
    """Empty an element, and keep the text that follows it."""
    element.clear(keep_tail=True)
