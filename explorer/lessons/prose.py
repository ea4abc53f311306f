"""A step's words as HTML: Markdown with bold, lists, links and $LaTeX$, and no HTML of its own."""

import html
import re
from functools import cache
from typing import TYPE_CHECKING, Any
from xml.etree import ElementTree

from explorer import classroom
from explorer.errors import InputError
from explorer.figures import safe
from explorer.figures.safe import Html
from explorer.lessons import glossary
from explorer.lessons.lesson import Step

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_inline import StateInline

# As in Pandoc, the signs touch their formula, so that "$5 and $6" is none.
FORMULA = re.compile(
    r"(?<!\\)(?:\$\$(?P<block>[^$]+)\$\$|\$(?P<inline>[^\s$](?:[^$]*[^\s$\\])?)\$(?!\d))"
)
MARKS = re.compile(r"[\\`*_\[\]<$]|^[ \t]*[-+](?=\s|$)|(?<=\d)[.)](?=\s|$)", re.MULTILINE)
LINKED = re.compile(r"https?://|mailto:|/(?![/\\])", re.IGNORECASE)
# LaTeX can also ask for a link, a class or a style, which are left out.
LAYOUT_ATTRIBUTES = {
    *("accent", "accentunder", "columnalign", "columnlines", "depth", "display", "displaystyle"),
    *("fence", "form", "height", "largeop", "linethickness", "lspace", "mathcolor", "mathvariant"),
    *("maxsize", "minsize", "movablelimits", "notation", "rspace", "scriptlevel", "stretchy"),
    "width",
}
CORNERS = ("left top", "right top", "left bottom", "right bottom")
TIPS = [f"linear-gradient(currentColor 0 0) {at} / .25em 1px no-repeat" for at in CORNERS]
# In the element itself, since these words go on into files that have styles of their own.
BRACKETS = f"border-inline: 1px solid; margin-inline: .15em; background: {', '.join(TIPS)}"


def words_of(step: Step, text: str) -> Html:
    """Some of the step's words. A formula that cannot be read is shown as it was typed."""
    return safe.as_html(text) if step.is_plain else markdown(text)


def with_meanings(step: Step, text: str) -> Html:
    """The same, with the glossary's terms marked."""
    return glossary.marked(words_of(step, text), step.page)


def as_text(step: Step, text: str) -> str:
    """The same without markup, for a table's cell. A formula stays as it was typed."""
    if step.is_plain:
        return text
    return markdown(FORMULA.sub(lambda formula: as_markdown(formula[0]), text)).text


def markdown(source: str, problems: list[str] | None = None) -> Html:
    """A lone paragraph has no element around it, so that it can go on from another sentence.

    >>> markdown("A **key** <b>").markup
    'A <strong>key</strong> &lt;b&gt;'
    """
    notes = {"problems": [] if problems is None else problems}
    tokens = _parser().parse(source, notes)
    if [token.type for token in tokens] == ["paragraph_open", "inline", "paragraph_close"]:
        tokens = tokens[1:2]
    return Html(_parser().renderer.render(tokens, _parser().options, notes).strip())


def as_markdown(text: str) -> str:
    r"""Markdown that reads as this plain text does.

    >>> print(as_markdown("2 * 3 is *6*. It costs $5."))
    2 \* 3 is \*6\*. It costs \$5.
    """

    def escaped(mark: re.Match[str]) -> str:
        begins_line = text[: mark.start()].rpartition("\n")[2].strip().isdecimal()
        if mark[0] in ".)" and not begins_line:
            return mark[0]
        return f"{mark[0][:-1]}\\{mark[0][-1]}"

    return MARKS.sub(escaped, text)


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    parser = MarkdownIt("zero")
    parser.enable(["emphasis", "list", "link", "autolink", "backticks", "escape", "newline"])
    parser.inline.ruler.before("escape", "formula", _find_formula)
    parser.add_render_rule("formula", _write_formula)
    parser.add_render_rule("link_open", _write_link)
    return parser


def _find_formula(state: "StateInline", silent: bool) -> bool:
    found = FORMULA.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    if not silent:
        state.push("formula", "math", 0).meta = {"found": found}
    state.pos = found.end()
    return True


def _write_formula(_renderer: object, tokens: Any, at: int, _options: object, notes: Any) -> str:  # noqa: ANN401
    found = tokens[at].meta["found"]
    try:
        return _as_mathml(found["block"] or found["inline"], is_block=bool(found["block"]))
    except InputError as error:
        notes["problems"].append(f"The formula {safe.shorten(found[0], 60)} {error}")
        return safe.fill("<code>{}</code>", found[0]).markup


def _as_mathml(latex: str, *, is_block: bool) -> str:
    """The library's own `convert` would pass on any HTML that stands in a `\\text`."""
    from latex2mathml.converter import convert_to_element

    try:
        formula = convert_to_element(latex, display="block" if is_block else "inline")
    except Exception as error:  # Its errors have no common class.
        raise InputError("cannot be read. Check its braces.") from error
    for element in formula.iter():
        element.text = html.unescape(element.text or "")
        if element.tag == "mi" and re.fullmatch(r"\\[a-zA-Z]+", element.text):
            raise InputError(f"has the unknown command {element.text}.")
        kept = element.attrib.keys() & LAYOUT_ATTRIBUTES
        element.attrib = {name: element.attrib[name] for name in sorted(kept)}
    _draw_brackets_by_style(formula)
    return ElementTree.tostring(formula, encoding="unicode", short_empty_elements=False)


def _draw_brackets_by_style(formula: ElementTree.Element) -> None:
    """A browser stretches a matrix's brackets only if the machine has a font for mathematics."""
    for row in list(formula.iter()):
        for before, table, after in zip(row[:], row[1:], row[2:], strict=False):
            if (before.text, table.tag, after.text) == ("[", "mtable", "]"):
                row.remove(before)
                row.remove(after)
                table.set("style", BRACKETS)


def _write_link(_renderer: object, tokens: Any, at: int, _options: object, notes: Any) -> str:  # noqa: ANN401
    """It opens a new tab, so that the lesson keeps its place."""
    address = tokens[at].attrs["href"]
    if not LINKED.match(address):
        notes["problems"].append(f"The link “{address}” must begin with https://, or with /.")
        return "<a>"
    if address.startswith("/"):  # A page of the app, which may be served under a path.
        address = classroom.link_to(address) or f".{address}"
    return safe.fill('<a href="{}" target="_blank" rel="noopener noreferrer">', address).markup
