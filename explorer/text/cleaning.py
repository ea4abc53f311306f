"""Undo what editors and web pages do to a text, so that one text always gives the same words."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache, partial
from typing import Any

import regex

from explorer.text.wrapping import unwrap

__all__ = ["mend", "normalise", "strip_gutenberg", "unwrap"]

# Only repairs: a text's quotation marks and its full-width letters are the author's own.
REPAIRS: dict[str, Any] = {
    "unescape_html": True,
    "remove_terminal_escapes": False,
    "fix_latin_ligatures": False,
    "fix_character_width": False,
    "uncurl_quotes": False,
    "fix_line_breaks": False,
    "remove_control_chars": False,
    "normalization": None,
    "explain": False,
}
LIGATURES = {chr(code): unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
SPACES = dict.fromkeys("\t\u00a0\u2007\u2009\u202f", " ")
INVISIBLE = dict.fromkeys(map(chr, [*range(9), *range(14, 32), 0xAD, 0x2060, 0xFEFF]), "")
REPLACEMENTS = LIGATURES | SPACES | INVISIBLE
REPLACED = re.compile(f"[{''.join(REPLACEMENTS)}]")
# In Thai or Khmer a zero-width space parts words. In a script with capitals it is inside one.
SPACE_INSIDE_WORD = regex.compile(r"\u200b(?<=\p{Cased}.)\u200b*(?=\p{Cased})")
# Colours and moves of the cursor, a window's title or a link, and the choice of an alphabet.
TERMINAL_CODE = re.compile(r"\x1b(?:\[[0-?]*[@-~]|\][^\x07\x1b\n]*(?:\x07|\x1b\\)|\(B)")
# Composing a pile of accents takes the square of its height, so Unicode puts a joiner after 30.
PILE_OF_ACCENTS = regex.compile(r"\p{M}{30}(?=\p{M})")
GUTENBERG_START = re.compile(r"^\*{3} ?START OF TH(?:E|IS) PROJECT GUTENBERG.*$", re.M | re.I)
GUTENBERG_END = re.compile(r"^(?:\*{3} ?)?END OF (?:TH(?:E|IS) )?PROJECT GUTENBERG", re.M | re.I)
GUTENBERG_CREDIT = re.compile(r"\A(?:Produced|E-?text prepared) by .*\n(?:.+\n){0,3}\n", re.I)


def mend(text: str) -> str:
    """Undo HTML's entities, and mojibake: text that some program decoded in the wrong encoding.

    >>> mend("cafÃ© &amp; bar")
    'café & bar'
    """
    return "\n".join(
        line if line.isascii() and "&" not in line else _mender()(line) for line in text.split("\n")
    )


@cache
def _mender() -> Callable[[str], str]:
    import ftfy

    return partial(ftfy.fix_text, config=ftfy.TextFixerConfig(**REPAIRS))


def normalise(text: str) -> str:
    """One kind of line end, one kind of space, composed accents, and nothing invisible."""
    text = TERMINAL_CODE.sub("", text)
    text = "\n".join(line.rstrip() for line in text.splitlines())
    text = text.replace("\u00ad\n", "-\n")  # A soft hyphen shows at the end of a line.
    text = REPLACED.sub(lambda found: REPLACEMENTS[found[0]], text)
    if "\u200b" in text:
        text = SPACE_INSIDE_WORD.sub("", text)
    if not text.isascii():
        text = PILE_OF_ACCENTS.sub("\\g<0>\u034f", text)
    return unicodedata.normalize("NFC", text).strip()


def strip_gutenberg(text: str) -> str:
    """The book without Project Gutenberg's header, its volunteers' credit and its licence."""
    if start := GUTENBERG_START.search(text):
        text = GUTENBERG_CREDIT.sub("", text[start.end() :].lstrip())
    if end := GUTENBERG_END.search(text):
        text = text[: end.start()]
    return text.strip()
