"""Joining the lines, and the words, that were broken only because they reached the margin."""

from itertools import groupby

import regex

SENTENCE_END = regex.compile(r"\p{Sentence_Terminal}[\p{Quotation_Mark}\p{Pe}]*$")
UNSPACED = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\u3000-\u303f\uff00-\uffef]")
HYPHENS = ("-", "\u2010")
WORD = regex.compile(r"\p{L}+")
BROKEN_WORD = regex.compile(r"(?<!\p{L})(\p{L}++)[-\u2010]\n *(\p{L}+)")
OPENING_CAPITAL = regex.compile(r"[^\p{L}\p{N}]*\p{Lu}.*?\p{Ll}")  # But not all in capitals.
PAUSE = regex.compile(r"[\p{Terminal_Punctuation}—][\p{Quotation_Mark}\p{Pe}]*$")
CASELESS = regex.compile(r"\p{Lo}")
NARROW = 60  # Characters. Most verse is narrower than this, and most prose is wrapped wider.


def unwrap(text: str, *, typeset: bool = False) -> str:
    """Verse, or a text with one sentence or item to a line is left alone.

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
    hyphenated = {index for index in followed if _ends_in_hyphen(lines[index])}
    continued = {index for index in followed if lines[index + 1].lstrip()[:1].islower()}
    prose = _outside_verse(lines, followed, typeset)
    margin = _margin(lines, prose or followed)

    def is_full(index: int) -> bool:
        next_word = lines[index + 1].lstrip().split(" ", 1)[0][:20]
        return len(lines[index]) + 1 + len(next_word) >= 0.85 * margin

    full = set(filter(is_full, prose))
    stops = sum(bool(SENTENCE_END.search(lines[index][-5:])) for index in full)
    punctuated = any(SENTENCE_END.search(line[-5:]) for line in lines)
    # A printed page may have no stop at the end of any line, unlike a list of narrow items.
    has_margin = punctuated or (typeset and (margin >= NARROW or ". " in "".join(lines)))
    looks_wrapped = has_margin and len(full) >= 0.6 * len(prose) > 0 and stops <= 0.5 * len(full)
    if looks_wrapped and margin >= 25 and (typeset or margin <= 130):
        return full | (continued if typeset else continued.intersection(prose))
    if typeset:  # Slides, or paragraphs among lists and tables.
        caseless = {  # Such as Hindi, where no small letter shows that a sentence goes on.
            index
            for index in full
            if CASELESS.match(lines[index + 1]) and not SENTENCE_END.search(lines[index][-5:])
        }
        return hyphenated | (continued | caseless if punctuated else set())
    return set()


def _margin(lines: list[str], numbers: list[int]) -> int:
    return sorted(len(lines[index]) for index in numbers)[int(0.9 * len(numbers))]


def _outside_verse(lines: list[str], followed: list[int], typeset: bool) -> list[int]:
    """A novel may quote a song, and a book of poems may have a preface."""
    margin = _margin(lines, followed)
    mostly_verse = reads_as_verse(lines, followed, typeset)
    prose = []
    for _, run in groupby(enumerate(followed), key=lambda each: each[1] - each[0]):
        paragraph = [index for _, index in run]
        width = _margin(lines, paragraph)
        if mostly_verse:
            is_verse = width < NARROW or reads_as_verse(lines, paragraph, typeset)
        else:
            is_set_apart = len(paragraph) >= 3 and width < 0.8 * margin
            is_verse = is_set_apart and reads_as_verse(lines, paragraph, typeset)
        if not is_verse:
            prose += paragraph
    return prose


def reads_as_verse(lines: list[str], numbers: list[int], typeset: bool) -> bool:
    """A margin falls anywhere in a sentence, and only where the next word has no room.

    A poet's lines begin with capitals, or end in pauses, or stop when there is still room.
    """
    width = _margin(lines, numbers)
    unfinished = [index for index in numbers if not SENTENCE_END.search(lines[index][-5:])]
    capitals = sum(bool(OPENING_CAPITAL.match(lines[index + 1])) for index in unfinished)
    if len(unfinished) >= (1 if width < NARROW else 5) and capitals >= 0.9 * len(unfinished):
        return True
    if len(unfinished) < 3:
        return False
    pauses = sum(bool(PAUSE.search(lines[index][-5:])) for index in unfinished)
    roomy = sum(
        len(lines[at]) + 1 + len(lines[at + 1].lstrip().partition(" ")[0]) <= width
        for at in unfinished
    )
    is_ragged = width < NARROW and not typeset and roomy > 0.4 * len(unfinished)
    return is_ragged or pauses > 0.7 * len(unfinished)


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
