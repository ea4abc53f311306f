"""Pieces of text that stand beside a figure: small print, tables of facts and quoted lines."""

from collections.abc import Iterable, Mapping, Sequence

from explorer.figures import safe
from explorer.figures.safe import Html, Sentence

REACH = 50  # A quoted line keeps this many pieces on each side of its first mark.

Pieces = Sequence[tuple[str, bool]]  # Of a line, each with whether it is marked.


class Block(Html):
    """Markup that needs no paragraph around it."""


def paragraph(sentence: Sentence, style: str = "") -> Block:
    if isinstance(sentence, Block):
        return sentence
    return _block('<p class="{style}">{sentence}</p>', style=style, sentence=sentence)


def small_print(sentence: Sentence) -> Block:
    return paragraph(sentence, style="caption")


def table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> Block:
    lines = [_row("th", headings), *(_row("td", cells) for cells in rows)]
    return _block('<table class="facts">{lines}</table>', lines=safe.join(lines))


def tiles(counts: Mapping[str, int]) -> Block:
    """Large numbers, each above the name of what it counts."""
    parts = [safe.fill("<div><b>{:,}</b>{}</div>", count, name) for name, count in counts.items()]
    return _block('<div class="tiles">{parts}</div>', parts=safe.join(parts))


def quotation(line: Sentence, place: str) -> Block:
    """`place` names the file that it is from."""
    return _block(
        '<p class="excerpt" dir="auto">{line} <cite class="caption"><bdi>{place}</bdi></cite></p>',
        line=line,
        place=place,
    )


def excerpts(lines: Iterable[tuple[Pieces, str]]) -> Block:
    """Lines in pieces, each with its place."""
    return Block(safe.join(quotation(marked(pieces), place) for pieces, place in lines).markup)


def marked(pieces: Pieces, reach: int = REACH) -> Html:
    """A long line is cut around its first mark."""
    first = next((index for index, (_, is_marked) in enumerate(pieces) if is_marked), 0)
    start = max(first - reach, 0)
    stop = first + reach
    shown = [
        safe.fill("<mark>{}</mark>" if is_marked else "{}", safe.shorten(piece))
        for piece, is_marked in pieces[start:stop]
    ]
    opening = "…" if start > 0 else ""
    ending = "…" if stop < len(pieces) else ""
    return safe.join([opening, *shown, ending])


def _row(tag: str, cells: Sequence[object]) -> Html:
    inner = safe.join(safe.fill("<{tag}>{cell}</{tag}>", tag=tag, cell=cell) for cell in cells)
    return safe.fill("<tr>{}</tr>", inner)


def _block(template: str, **fields: object) -> Block:
    return Block(safe.fill(template, **fields).markup)
