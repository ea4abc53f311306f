"""The running text of Markdown."""

import re

from markdown_it import MarkdownIt

from explorer.errors import InputError
from explorer.text.formats import Text, too_deep
from explorer.text.formats.fragments import from_fragment
from explorer.text.wrapping import reads_as_verse

DEEPEST_MARKDOWN = 100  # Lists and quotations within one another. Each list counts twice.
FRONT_MATTER = re.compile(
    r"""\A \s* (---|\+\+\+) [ \t]* \n       # YAML's fence, or TOML's
        (?: (?:\#.*)? \n )*                 # comments
        (?: [\w"'.-]+ [ \t]* [:=] | \[\w )  # the first key, or a table
        (?: .* \n )+?
        (?: \1 | \.\.\. ) [ \t]* $""",
    re.VERBOSE | re.MULTILINE,
)


def from_markdown(source: str) -> Text:
    """Without its marks, link targets and front matter."""
    body = FRONT_MATTER.sub("", re.sub(r"\r\n?", "\n", source))
    body = re.sub(r"\[\^[^\[\]\s]+\]:?", "", body)  # Footnote marks, which CommonMark lacks.
    markdown = MarkdownIt("commonmark", {"maxNesting": DEEPEST_MARKDOWN})
    markdown.enable(["table", "strikethrough"])
    for rule in ("link_open", "image"):  # One long address could be written out for many links.
        markdown.add_render_rule(rule, lambda *_: "")
    tokens = markdown.parse(body)
    if any(token.level >= DEEPEST_MARKDOWN - 1 for token in tokens):  # It has dropped the rest.
        raise InputError(too_deep(DEEPEST_MARKDOWN // 2))
    for token in tokens:  # Markdown joins the lines of a paragraph, but a poem must keep them.
        lines = token.content.split("\n")
        if len(lines) > 2 and reads_as_verse(lines, list(range(len(lines) - 1)), typeset=True):
            for child in token.children or ():
                child.type = child.type.replace("softbreak", "hardbreak")
    return from_fragment(markdown.renderer.render(tokens, markdown.options, {}))
