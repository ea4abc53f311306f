"""From what a visitor types to what a model can be asked: a text that fits, and one token."""

import re
from collections.abc import Sequence

import numpy as np

from explorer.analysis.word_effects import WORD
from explorer.errors import InputError
from explorer.models.interface import Model
from explorer.shapes import Float

LONGEST_TOKEN = 40  # In characters. A longer text cannot fit, and need not be split to know it.
GOES_ON = "⋯"  # Before letters that continue the last word, with no space.
SHARED_CHARACTER = re.compile(r"([^\x00-\x7f])\(([1-4])/[2-4]\)")  # As `bpe.readable` labels it.


def fit_text(model: Model, text: str, most_tokens: int) -> str:
    """The whole words nearest to the end of the text, or to an encoder's first blank."""
    words = list(WORD.finditer(text))
    if not words:
        raise InputError("There is nothing to read yet. Type a sentence.")
    blanks = (at for at, word in enumerate(words) if is_blank(model, word[0]))
    asked = next(blanks, len(words) - 1)
    first = max(asked - most_tokens, 0)
    last = min(asked + most_tokens, len(words) - 1)
    while True:
        kept = text[words[first].start() : words[last].end()]
        if len(kept) <= most_tokens * LONGEST_TOKEN and len(model.encode(kept)) <= most_tokens:
            return kept
        if first == last:
            raise InputError(
                f"The last word alone has more than {most_tokens} tokens. Type a shorter one."
            )
        if asked - first >= last - asked:
            first += 1
        else:
            last -= 1


def is_blank(model: Model, word: str) -> bool:
    return model.family == "encoder" and len(word) < 100 and model.encode(word) == [model.blank_id]


def has_blank(model: Model, text: str) -> bool:
    return any(is_blank(model, word) for word in WORD.findall(text) if word[0] in "_[<")


def spell(
    model: Model, typed: str, log_p: Float[np.ndarray, " vocab"], before: str = ""
) -> list[int]:
    """The tokens of a word that is typed to follow the text `before`.

    Few people type the space before a word, so that is put in. It is left out before a mark, and
    where the model expects the letters to go on with the word before. A space or a · that was
    typed is always kept, and a ⋯ forbids one.
    """
    word = typed.lstrip(f" ·{GOES_ON}").rstrip(" ")[: 5 * LONGEST_TOKEN].replace("↵", "\n")
    spaced, joined = model.encode(f" {word}"), tokens_after(model, before, word)
    if typed[0] in " ·" or not joined:
        return spaced
    if typed[0] == GOES_ON or not word[0].isalnum():
        return joined
    goes_on = len(joined) == 1 and log_p[joined[0]] > log_p[spaced[0]]
    return joined if goes_on else spaced


def tokens_after(model: Model, before: str, ending: str) -> list[int]:
    """BERT has other tokens for the letters inside a word than for the same letters alone."""
    opening, both = model.encode(before), model.encode(before + ending)
    return both[len(opening) :] if both[: len(opening)] == opening else model.encode(ending)


def count_shared(target: Sequence[int], against: Sequence[int]) -> int | None:
    """How many tokens two words share before they part. None if one is the other's beginning.

    >>> count_shared([5, 6, 7], [5, 8]), count_shared([5], [5, 8])
    (1, None)
    """
    pairs = enumerate(zip(target, against, strict=False))
    return next((at for at, (one, other) in pairs if one != other), None)


def as_text(labels: Sequence[str]) -> str:
    """The tokens' text, in which a character that several of them share is written once.

    >>> as_text([" caf", "é(1/2)", "é(2/2)"])
    ' café'
    """
    return SHARED_CHARACTER.sub(lambda part: part[1] if part[2] == "1" else "", "".join(labels))


def cuts_in(labels: Sequence[str]) -> list[int]:
    """Where a word can be cut so that its beginning can be typed: not a space, nor half a letter.

    >>> cuts_in([" ", "é(1/2)", "é(2/2)", "t", "é(1/2)", "é(2/2)"])
    [3, 4]
    """

    def is_inside_a_character(at: int) -> bool:
        part = SHARED_CHARACTER.match(labels[at])
        return part is not None and part[2] != "1"

    places = range(1, len(labels))
    return [at for at in places if as_text(labels[:at]).strip() and not is_inside_a_character(at)]


def as_typed(ending: str) -> str:
    """The rest of a word, in the form that `spell` reads back exactly.

    >>> as_typed("ffe"), as_typed(" York")
    ('⋯ffe', '·York')
    """
    return f"·{ending[1:]}" if ending.startswith(" ") else GOES_ON + ending
