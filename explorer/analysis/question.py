"""What is to be explained: why a model scores one token above another, at one place in a text.

The measure is the logit difference of Wang et al. (2022). Unlike a probability, it is a plain sum
of what the model's parts wrote.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from explorer.errors import InputError
from explorer.models.interface import Model
from explorer.models.prompts import without_last_space
from explorer.models.wiretap import Streams
from explorer.shapes import Float

LAST = -1


@dataclass(frozen=True)
class Question:
    text: str
    ids: tuple[int, ...]  # With the model's special tokens.
    position: int  # An encoder's blank, or else LAST.
    target: int
    against: int | None  # With None, the target is compared with the mean of all logits.

    def contrast(self, vocab: int) -> Float[np.ndarray, " vocab"]:
        """The weights that turn the logits into the difference.

        >>> Question("", (), LAST, target=0, against=2).contrast(4).tolist()
        [1.0, 0.0, -1.0, 0.0]
        >>> Question("", (), LAST, target=0, against=None).contrast(4).tolist()
        [0.75, -0.25, -0.25, -0.25]
        """
        weights = np.zeros(vocab, dtype=np.float32)
        weights[self.target] = 1
        if self.against is None:
            return weights - 1 / vocab
        weights[self.against] = -1
        return weights


def logit_difference(
    model: Model, question: Question, stream: Streams
) -> Float[np.ndarray, " batch"]:
    """logit(target) − logit(against), from the stream that leaves the last layer."""
    logits = model.logits(stream[:, question.position])
    rival = logits.mean(axis=-1) if question.against is None else logits[:, question.against]
    return logits[:, question.target] - rival


def ask(model: Model, text: str, target: str, against: str | None = None) -> Question:
    """Check what a caller gave, and turn it into tokens."""
    check_model(model)
    if isinstance(text, str) and text.endswith(" ") and not follows_space(model, text, target):
        text = without_last_space(text)
        if model.family == "decoder":
            target = with_space(target)
            against = against and with_space(against)
    ids = read_whole(model, text)
    first = one_token(model, target, "target")
    second = None if against is None else one_token(model, against, "against")
    if first == second:
        raise InputError(f"{target!r} and {against!r} are the same token. Compare two that differ.")
    return Question(text, ids, asked_position(model, ids), first, second)


def follows_space(model: Model, text: str, word: str) -> bool:
    """Whether the text's last space is a token of its own before `word`, as Qwen's is before 4."""
    if not (isinstance(word, str) and word[:1].strip()):
        return False
    return model.encode(text + word) == model.encode(text) + model.encode(word)


def with_space(word: str) -> str:
    return f" {word}" if isinstance(word, str) and word[:1].isalnum() else word


def ending_like(changed: str, text: str) -> str:
    """`changed`, with the spaces that end `text` in place of its own."""
    spaces = text[len(text.rstrip(" ")) :]
    return changed.rstrip(" ") + spaces if isinstance(changed, str) else changed


def check_model(model: object) -> None:
    """Refuse anything whose prediction cannot be taken apart."""
    if not isinstance(model, Model):
        raise InputError("Give as the model what explorer.load_model returns.")
    model.wiretap()


def read_whole(model: Model, text: str) -> tuple[int, ...]:
    if not isinstance(text, str):
        raise InputError("Give the text as a string.")
    ids = model.encode(text)
    if not (text.strip() and ids):
        raise InputError("There is nothing to read. Type a few words.")
    if len(ids) > model.window:
        raise InputError(
            f"The text has {len(ids):,} tokens and the model reads {model.window}. Shorten it."
        )
    return tuple(model.frame(ids))


def asked_position(model: Model, ids: Sequence[int]) -> int:
    if model.family != "encoder":
        return LAST
    if model.blank_id not in ids:
        raise InputError("An encoder fills a blank. Type ___ in the text, in place of one word.")
    return ids.index(model.blank_id)


def one_token(model: Model, word: str, role: str) -> int:
    ids = model.encode_answer(word) if isinstance(word, str) else []
    if not ids:
        raise InputError(f"Give the {role} as a string that holds one token, such as ' Mary'.")
    if len(ids) > 1:
        pieces = model.labels(ids)
        advice = f"Ask about the first, {pieces[0]!r}, and add that to the text to go on."
        if word[0].isalnum() and len(model.encode_answer(f" {word}")) == 1:
            advice = f"After a space it is one, so give {' ' + word!r}."
        raise InputError(
            f"A model predicts one token at a time, and to this one {word!r} is {len(ids)}: "
            f"{', '.join(map(repr, pieces))}. {advice}"
        )
    return ids[0]
