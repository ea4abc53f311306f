"""A PDF's page in the order of reading, from where pdfminer finds each glyph.

A glyph is one drawn shape, and may stand for several letters. A PDF lists them as they are drawn,
which for Arabic or Hebrew is usually from the end of the line. Where they do not spell the text,
as when Hindi draws a vowel before its consonant, the PDF gives the letters as "ActualText".
"""

import io
import logging
import math
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from pdfminer.converter import PDFLayoutAnalyzer
from pdfminer.layout import LTChar
from pdfminer.pdfinterp import PDFPageInterpreter, PDFResourceManager
from pdfminer.pdfpage import PDFPage
from pdfminer.utils import apply_matrix_pt, decode_text

logging.getLogger("pdfminer").setLevel(logging.CRITICAL)  # Its warnings quote the file.

SPACE = 0.17  # The narrowest gap between words, as a share of the type's size.
JOINED_FORM = re.compile(
    "[\ufb1d-\ufdff\ufe70-\ufefc]"
)  # Such as a letter's shape at a word's end.
DIRECTIONS = {"R": "R", "AL": "R", "L": "L", "EN": "N", "AN": "N", "CS": ".", "ES": "."}
LEFT_TO_RIGHT = re.compile(r"N*L(?:[^R]*[LN])?|N(?:\.?N)*")  # Foreign words, or a number.


@dataclass(frozen=True)
class Glyph:
    text: str
    left: float
    right: float
    baseline: float
    size: float

    @property
    def is_mark(self) -> bool:
        """Such as a vowel above a letter."""
        return all(map(unicodedata.combining, self.text))

    def covers(self, other: "Glyph") -> bool:
        """Some programs make bold type by drawing each letter twice."""
        distance = abs(self.left - other.left) + abs(self.baseline - other.baseline)
        return distance < 0.08 * self.size


class GlyphReader(PDFLayoutAnalyzer):
    """pdfminer calls its methods as it goes through a page."""

    def __init__(self, data: bytes) -> None:
        super().__init__(PDFResourceManager())
        self.data = data
        self.glyphs: list[Glyph] = []
        self.spans: list[tuple[int, object]] = []  # Each open one's first glyph, and ActualText.
        self.turned = 0  # Glyphs that do not stand upright.
        self.bands: list[tuple[float, float]] = []  # The last is the heights that can be seen.

    @cached_property
    def pages(self) -> list[PDFPage]:
        return list(PDFPage.get_pages(io.BytesIO(self.data)))

    def text_of_page(self, number: int) -> str:
        """Blank for a page that pdfminer cannot read."""
        try:
            page = self.pages[number]
            for rotation in (0, 90, 270, 180):  # Until its lines run across it.
                page.rotate = rotation
                self.glyphs, self.spans, self.turned = [], [], 0
                self.bands = [(0, math.inf)]
                ClippingInterpreter(self.rsrcmgr, self).process_page(page)
                if self.turned <= len(self.glyphs) / 2:
                    break
        except Exception:  # It forgives less damage than PDFium does, and has no one error for it.
            return ""
        text = "\n".join(map(read_line, _lines(self.glyphs)))
        return JOINED_FORM.sub(lambda form: unicodedata.normalize("NFKC", form[0]).strip(), text)

    def render_char(self, *arguments: Any, **named: Any) -> float:
        advance = super().render_char(*arguments, **named)
        drawn = self.cur_item._objs.pop()
        assert isinstance(drawn, LTChar)
        self.turned += not drawn.upright
        text = drawn.get_text().replace("\0", "")
        bottom, top = self.bands[-1]
        if bottom - 1 <= drawn.matrix[5] <= top + 1:
            self.glyphs.append(Glyph(text, drawn.x0, drawn.x1, drawn.matrix[5], drawn.size))
        return advance

    def handle_undefined_char(self, font: object, cid: int) -> str:
        return ""

    def begin_tag(self, tag: object, props: object = None) -> None:
        actual = props.get("ActualText") if isinstance(props, dict) else None
        self.spans.append((len(self.glyphs), actual))

    def end_tag(self) -> None:
        first, actual = self.spans.pop() if self.spans else (0, None)
        if isinstance(actual, bytes) and (parts := self.glyphs[first:]):
            widest = max(parts, key=lambda part: part.right - part.left)
            solid = [part for part in parts if part.right > part.left] or parts
            left, right = min(part.left for part in solid), max(part.right for part in solid)
            self.glyphs[first:] = [
                replace(widest, text=decode_text(actual), left=left, right=right)
            ]


class ClippingInterpreter(PDFPageInterpreter):
    """A browser draws tall letters of the next page's first line too, outside what can be seen."""

    device: GlyphReader

    def do_q(self) -> None:
        super().do_q()
        self.device.bands.append(self.device.bands[-1])

    def do_Q(self) -> None:
        super().do_Q()
        if len(self.device.bands) > 1:
            self.device.bands.pop()

    def do_W(self) -> None:
        """From here on, only what lies inside the present path is seen."""
        corners = [(float(step[-2]), float(step[-1])) for step in self.curpath if len(step) > 2]
        if heights := [apply_matrix_pt(self.ctm, corner)[1] for corner in corners]:
            bottom, top = self.device.bands[-1]
            self.device.bands[-1] = max(bottom, min(heights)), min(top, max(heights))

    do_W_a = do_W


def _lines(glyphs: list[Glyph]) -> Iterator[list[Glyph]]:
    """A mark may stand far above its line, so it waits for the next letter."""
    line: list[Glyph] = []
    marks: list[Glyph] = []
    last = None
    for glyph in glyphs:
        if glyph.is_mark:
            marks.append(glyph)
            continue
        if last and glyph.text == last.text and glyph.covers(last):
            continue
        if last and abs(glyph.baseline - last.baseline) > 0.7 * max(glyph.size, last.size):
            middle = (glyph.baseline + last.baseline) / 2
            stay = [m for m in marks if (m.baseline > middle) == (last.baseline > middle)]
            yield line + stay
            line, marks = [], [mark for mark in marks if mark not in stay]
        line += [*marks, glyph]
        marks, last = [], glyph
    yield line + marks


def read_line(glyphs: list[Glyph]) -> str:
    if not any(_direction(glyph.text) == "R" for glyph in glyphs):
        return "".join(_spaced(glyphs))
    shown = _spaced(_with_marks_on_letters(glyphs))
    return "".join(in_reading_order(shown))


def _with_marks_on_letters(glyphs: list[Glyph]) -> list[Glyph]:
    """From left to right."""
    letters = sorted((each for each in glyphs if not each.is_mark), key=lambda g: g.left + g.right)
    bearers = [at for at, letter in enumerate(letters) if letter.text.strip()]
    for mark in (each for each in glyphs if each.is_mark and each.text):
        x = mark.left + 0.15 * mark.size  # Its ink begins about here.
        at = min(bearers, key=lambda at: max(letters[at].left - x, x - letters[at].right))
        letters[at] = replace(letters[at], text=letters[at].text + mark.text)
    return letters


def _spaced(glyphs: list[Glyph]) -> list[str]:
    """Their texts, with a space wherever there is only a gap."""
    texts: list[str] = []
    reach = 0.0  # The right edge of what has been drawn.
    for glyph in glyphs:
        gap = (glyph.left - reach) / (glyph.size or 1)
        has_jumped = not texts or gap < -3  # Back to another cell of a table.
        is_apart = texts and (has_jumped or gap > SPACE) and not glyph.is_mark
        if is_apart and " " not in (texts[-1], glyph.text):
            texts.append(" ")
        texts.append(glyph.text)
        reach = glyph.right if has_jumped else max(reach, glyph.right)
    return texts


def in_reading_order(shown: list[str]) -> list[str]:
    """Turn round the runs that are written from right to left. Numbers in them are not turned.

    >>> "".join(in_reading_order(list("ג 12 בא"))) == "אב 12 ג"
    True
    """
    directions = "".join(map(_direction, shown))
    if directions.count("R") >= directions.count("L"):
        return _from_the_right(shown)
    ordered = list(shown)
    for run in re.finditer(r"R(?:[^L]*R)?", directions):
        ordered[run.start() : run.end()] = _from_the_right(shown[run.start() : run.end()])
    return ordered


def _from_the_right(shown: list[str]) -> list[str]:
    directions = "".join(map(_direction, shown))
    ordered = shown[::-1]
    for run in LEFT_TO_RIGHT.finditer(directions):
        ordered[len(shown) - run.end() : len(shown) - run.start()] = shown[run.start() : run.end()]
    return ordered


def _direction(text: str) -> str:
    """R or L for a letter, N for a digit, a dot for what may stand inside a number, or a space."""
    return DIRECTIONS.get(unicodedata.bidirectional(text[:1] or " "), " ")
