"""From what a visitor types to what a model can be asked: a text that fits, and one token."""

from collections.abc import Sequence
from dataclasses import dataclass

from jaxtyping import Float
from torch import Tensor

from explorer.analysis.word_effects import WORD
from explorer.errors import InputError
from explorer.models.interface import Model

LONGEST_TOKEN = 40  # In characters. A longer text cannot fit, and need not be split to know it.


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


def spell(model: Model, typed: str, log_p: Float[Tensor, " vocab"]) -> list[int]:
    """The tokens of a typed word. Few people type the space before it, so that is put in.

    The space is left out before a mark, and where the model expects the letters to go on with the
    word before. A space or a · that was typed is always kept.
    """
    word = typed.lstrip(" ·").rstrip(" ")[: 5 * LONGEST_TOKEN].replace("↵", "\n")
    spaced, joined = model.encode(f" {word}"), model.encode(word)
    if typed[0] in " ·" or not joined:
        return spaced
    if not word[0].isalnum():
        return joined
    goes_on = len(joined) == 1 and log_p[joined[0]] > log_p[spaced[0]]
    return joined if goes_on else spaced


@dataclass(frozen=True)
class Parting:
    """Where two words part ways: the tokens that both begin with, and the next of each."""

    shared: list[int]
    target: int
    against: int


def find_parting(target: Sequence[int], against: Sequence[int]) -> Parting | None:
    """None if one of the two is the other's beginning.

    >>> find_parting([5, 6, 7], [5, 8])
    Parting(shared=[5], target=6, against=8)
    """
    for at, (one, other) in enumerate(zip(target, against, strict=False)):
        if one != other:
            return Parting(list(target[:at]), one, other)
    return None
