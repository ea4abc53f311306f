"""Joining the lines, and the words, that were broken only because they reached the margin."""

import regex

SENTENCE_END = regex.compile(r"\p{Sentence_Terminal}[\p{Quotation_Mark}\p{Pe}]*$")
UNSPACED = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\u3000-\u303f\uff00-\uffef]")
HYPHENS = ("-", "\u2010")
WORD = regex.compile(r"\p{L}+")
BROKEN_WORD = regex.compile(r"(?<!\p{L})(\p{L}++)[-\u2010]\n *(\p{L}+)")


def unwrap(text: str, *, typeset: bool = False) -> str:
    """A text with one sentence or item to a line is left alone.

    Such lines end in full stops, or stop well short of the longest. A `typeset` text, such as a
    PDF's, is known to have a margin, however wide.
    """
    lines = text.split("\n")
    joined = _broken_lines(lines, typeset)
    if not joined:
        return text

    pieces = [lines[0]]
    for index, line in enumerate(lines[1:]):
        before = lines[index]
        if index not in joined or (_ends_in_hyphen(before) and line.lstrip()[:1].isalpha()):
            pieces += ["\n", line]
        elif UNSPACED.match(before[-1]) and UNSPACED.match(line.lstrip()):
            pieces.append(line.lstrip())
        else:
            pieces += [" ", line.lstrip()]
    text = "".join(pieces)
    return _join_words(text) if any(map(_ends_in_hyphen, lines)) else text


def _broken_lines(lines: list[str], typeset: bool) -> set[int]:
    """The numbers of the lines that run on into the next."""
    followed = [index for index in range(len(lines) - 1) if lines[index] and lines[index + 1]]
    if not followed:
        return set()
    margin = sorted(len(lines[index]) for index in followed)[int(0.9 * len(followed))]

    def is_full(index: int) -> bool:
        next_word = lines[index + 1].lstrip().split(" ", 1)[0][:20]
        return len(lines[index]) + 1 + len(next_word) >= 0.85 * margin

    full = set(filter(is_full, followed))
    continued = {index for index in followed if lines[index + 1].lstrip()[:1].islower()}
    stops = sum(bool(SENTENCE_END.search(lines[index][-5:])) for index in full)
    punctuated = any(SENTENCE_END.search(line[-5:]) for line in lines)
    looks_wrapped = punctuated and len(full) >= 0.6 * len(followed) and stops <= 0.5 * len(full)
    if looks_wrapped and margin >= 25 and (typeset or margin <= 130):
        return full | continued
    if typeset:  # Slides, or paragraphs among lists and tables.
        hyphenated = {index for index in followed if _ends_in_hyphen(lines[index])}
        return hyphenated | (continued if punctuated else set())
    return set()


def _ends_in_hyphen(line: str) -> bool:
    return line.endswith(HYPHENS) and line[-2:-1].isalpha()


def _join_words(text: str) -> str:
    """The rest of the text shows whether a hyphen is the printer's or part of the word."""
    known = {found[0].lower() for found in WORD.finditer(BROKEN_WORD.sub(" ", text))}

    def join(found: regex.Match) -> str:
        head, tail = found.groups()
        if (head + tail).lower() in known:
            return head + tail
        both_are_words = head.lower() in known and tail.lower() in known
        is_name = head[-1].islower() and tail[0].isupper()  # As in Anglo-Saxon.
        return f"{head}-{tail}" if both_are_words or is_name else head + tail

    return BROKEN_WORD.sub(join, text)
