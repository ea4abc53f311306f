"""Undo what editors and printers do to a text, so that one text always gives the same words."""

import re
import unicodedata

import regex

LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
SPACES = dict.fromkeys(map(ord, "\t\u00a0\u2007\u2009\u202f"), " ")
INVISIBLE = dict.fromkeys([*range(9), *range(14, 32), 0xAD, 0x2060, 0xFEFF], "")
TERMINAL_COLOUR = re.compile(r"\x1b\[[\d;]*m")
GUTENBERG_START = re.compile(r"^\*{3} ?START OF TH(?:E|IS) PROJECT GUTENBERG.*$", re.M | re.I)
GUTENBERG_END = re.compile(r"^(?:\*{3} ?)?END OF (?:TH(?:E|IS) )?PROJECT GUTENBERG", re.M | re.I)
GUTENBERG_CREDIT = re.compile(r"\A(?:Produced|E-?text prepared) by .*\n(?:.+\n){0,3}\n", re.I)
SENTENCE_END = regex.compile(r"\p{Sentence_Terminal}[\p{Quotation_Mark}\p{Pe}]*$")
UNSPACED = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\u3000-\u303f\uff00-\uffef]")


def normalise(text: str) -> str:
    """One kind of line end, one kind of space, composed accents, and nothing invisible."""
    lines = "\n".join(line.rstrip() for line in TERMINAL_COLOUR.sub("", text).splitlines())
    return unicodedata.normalize("NFC", lines.translate(LIGATURES | SPACES | INVISIBLE)).strip()


def strip_gutenberg(text: str) -> str:
    """The book without Project Gutenberg's header, its volunteers' credit and its licence."""
    if start := GUTENBERG_START.search(text):
        text = GUTENBERG_CREDIT.sub("", text[start.end() :].lstrip())
    if end := GUTENBERG_END.search(text):
        text = text[: end.start()]
    return text.strip()


def unwrap(text: str) -> str:
    """Join lines that were broken only because they reached the margin.

    A text with one sentence or item to a line is left alone: its lines end in full stops, or stop
    well short of the longest.
    """
    lines = text.split("\n")
    followed = [index for index in range(len(lines) - 1) if lines[index] and lines[index + 1]]
    if not followed:
        return text
    margin = sorted(len(lines[index]) for index in followed)[int(0.9 * len(followed))]

    def is_full(index: int) -> bool:
        next_word = lines[index + 1].lstrip().split(" ", 1)[0][:20]
        return len(lines[index]) + 1 + len(next_word) >= 0.85 * margin

    full = {index for index in followed if is_full(index)}
    stops = sum(bool(SENTENCE_END.search(lines[index][-5:])) for index in full)
    punctuated = any(SENTENCE_END.search(line[-5:]) for line in lines)
    looks_wrapped = len(full) >= 0.6 * len(followed) and stops <= 0.5 * len(full)
    if not (25 <= margin <= 130 and punctuated and looks_wrapped):
        return text

    joined = full | {index for index in followed if lines[index + 1].lstrip()[:1].islower()}
    pieces = [lines[0]]
    for index, line in enumerate(lines[1:]):
        if index not in joined:
            pieces += ["\n", line]
        elif UNSPACED.match(lines[index][-1]) and UNSPACED.match(line.lstrip()):
            pieces.append(line.lstrip())
        else:
            pieces += [" ", line.lstrip()]
    return "".join(pieces)
