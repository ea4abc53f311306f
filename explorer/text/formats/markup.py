"""The running text of HTML, Markdown and subtitles."""

import re

from explorer.errors import InputError

BLOCKS = (
    "address article aside blockquote br caption dd div dt figcaption footer h1 h2 h3 h4 h5 h6 "
    "header hr li main p pre section td th tr"
)
UNREAD = "head script style template noscript svg nav rt"
BREAK = "\ue000"  # Stands for the end of a block while white space is collapsed.


def from_html(markup: str) -> str:
    from lxml import etree, html

    parser = html.HTMLParser(
        encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True
    )
    markup = re.sub(r"(?i)<(title|script|style)\b[^<>]*/>", "", markup)  # XHTML may write these so.
    try:
        root = html.document_fromstring(markup.encode(errors="replace"), parser)
    except etree.LxmlError:
        return ""
    etree.strip_elements(root, *UNREAD.split(), with_tail=False)
    pieces, blocks, preformatted = [], set(BLOCKS.split()), 0
    for event, element in etree.iterwalk(root, ("start", "end")):
        preformatted += (element.tag == "pre") * (1 if event == "start" else -1)
        text = (element.text if event == "start" else element.tail) or ""
        pieces += [
            BREAK * (element.tag in blocks),
            text.replace("\n", BREAK) if preformatted else text,
        ]
    lines = (" ".join(line.split()) for line in "".join(pieces).split(BREAK))
    return "\n".join(filter(None, lines))


def from_markdown(text: str) -> str:
    """Without its marks, link targets and front matter."""
    from markdown_it import MarkdownIt

    body = re.sub(r"\A---\n\w+:(?:.*\n){1,40}?---\n", "", text.replace("\r\n", "\n"))
    return from_html(MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(body))


def from_subtitles(text: str) -> str:
    """A sentence may run over several cues, so they are joined."""
    import srt

    try:
        cues = [cue.content for cue in srt.parse(re.sub(r"\r\n?", "\n", text), ignore_errors=False)]
    except (srt.SRTParseError, ValueError, OverflowError) as error:
        raise InputError(
            "it is not in SubRip's format. Rename it to .txt to read it as it is."
        ) from error
    return " ".join(re.sub(r"</?(?:[biu]|font[^<>]*)>|\{\\[^{}]*\}", "", " ".join(cues)).split())
