"""The running text of Markdown."""

import re

from markdown_it import MarkdownIt

from explorer.errors import InputError
from explorer.text.formats import Text, too_deep
from explorer.text.formats.fragments import from_fragment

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
    return from_fragment(markdown.renderer.render(tokens, markdown.options, {}))
