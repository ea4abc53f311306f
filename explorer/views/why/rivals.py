"""From the words typed as A and B to one token each, with a way forward for a longer word."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from explorer.arrays import top_k
from explorer.errors import InputError
from explorer.figures import safe
from explorer.figures.safe import Html
from explorer.models.interface import BLANK, Model
from explorer.shapes import Float
from explorer.views.layout import Button, Changes, Refusal
from explorer.views.page import Page
from explorer.views.why.analysis.asked_words import as_text, as_typed, count_shared, cuts_in, spell

GUESSES = 6


@dataclass(frozen=True)
class Guessing:
    """A model that has read a text, and has a guess to make."""

    model: Model
    text: str
    ids: tuple[int, ...]
    log_p: Float[np.ndarray, " vocab"]

    @property
    def place(self) -> int:
        """Where a guess goes among the text's characters: at the end, or before the first blank."""
        blank = re.search(BLANK, self.text) if self.model.family == "encoder" else None
        return blank.start() if blank else len(self.text)


def likeliest(log_p: Float[np.ndarray, " vocab"]) -> list[int]:
    """The guesses that are offered as bars."""
    return top_k(log_p, GUESSES).tolist()


def label_of(model: Model, token: int, ids: Sequence[int]) -> str:
    return safe.visible(model.label(token, after=ids if model.family == "decoder" else ()))


def choose_tokens(
    page: Page, guessing: Guessing, typed_a: str, typed_b: str
) -> tuple[int, int | None]:
    """The tokens A and B. With nothing typed for A, it is the likeliest that B leaves free."""
    b = read_word(guessing, typed_b)
    usual = next(token for token in likeliest(guessing.log_p) if token not in b[:1])
    a = read_word(guessing, typed_a) or [usual]
    if b and a[0] == b[0]:
        ask_where_they_part(guessing, a, b)
        page.tell("A and B begin with the same token, so A is compared with the average token.")
        b = []
    if len(a) > 1:
        page.tell(about_pieces(guessing.model, a), offer_next_piece(guessing, a))
    elif a[0] not in likeliest(guessing.log_p):
        # A stays when the text changes, which is easy to forget.
        page.remark(about_an_outsider(guessing, a[0]))
    if len(b) > 1:
        page.tell(about_pieces(guessing.model, b))
    return a[0], b[0] if b else None


def read_word(guessing: Guessing, typed: str) -> list[int]:
    """The tokens of a typed word, or the one whose bar was clicked. An empty box gives none."""
    if not typed.strip():
        return []
    for token in likeliest(guessing.log_p):
        if label_of(guessing.model, token, guessing.ids) == typed:
            return [token]
    tokens = spell(guessing.model, typed, guessing.log_p, before=guessing.text[: guessing.place])
    if not tokens:
        raise InputError(f"The model has no token for “{safe.shorten(typed)}”. Type another word.")
    return tokens


def ask_where_they_part(guessing: Guessing, a: list[int], b: list[int]) -> None:
    """Refuse, with a way forward, if what two words share can be added to the text."""
    shared = count_shared(a, b) or 0
    labels_a, labels_b = guessing.model.labels(a), guessing.model.labels(b)
    cuts = [at for at in cuts_in(labels_a) if at <= shared and at in cuts_in(labels_b)]
    if not cuts:
        return
    cut = cuts[-1]
    changes = {**move_on(guessing, labels_a, cut), "b": as_typed(as_text(labels_b[cut:]))}
    raise Refusal(
        safe.fill(
            "Both words begin with {}, and a model predicts one token at a time. The choice "
            "between them comes after that.",
            safe.word(safe.visible(as_text(labels_a[:cut]))),
        ),
        [Button("Add it to the text, and ask there", changes)],
    )


def offer_next_piece(guessing: Guessing, word: list[int]) -> list[Button]:
    labels = guessing.model.labels(word)
    cuts = cuts_in(labels)
    if not cuts:
        return []
    label = "Add it, and explain the next" if cuts[0] == 1 else "Go on to the next letter"
    return [Button(label, {**move_on(guessing, labels, cuts[0]), "b": None})]


def move_on(guessing: Guessing, labels: list[str], cut: int) -> Changes:
    """The word's first `cut` tokens join the text, and the rest of it becomes A."""
    before, after = guessing.text[: guessing.place], guessing.text[guessing.place :]
    text = before + as_text(labels[:cut]) + after.lstrip(" ")
    return {
        "source": "typed",
        "text": text.strip(),
        "changed": None,
        "a": as_typed(as_text(labels[cut:])),
    }


def about_an_outsider(guessing: Guessing, token: int) -> Html:
    label = safe.word(label_of(guessing.model, token, guessing.ids))
    return safe.sentences(
        safe.fill("A is {}, which is not among the likeliest guesses for this text.", label),
        safe.in_app("Click a guess to explain that instead."),
    )


def about_pieces(model: Model, tokens: list[int]) -> Html:
    labels = model.labels(tokens)
    first = safe.word(safe.visible(labels[0]))
    if not labels[0].strip():
        first = Html("the space before it")
    elif safe.FIRST_PART.search(labels[0]):
        first = safe.fill("the first, which ends partway through {}", first)
    return safe.fill(
        "{word} is {count} tokens, and a model predicts one at a time. This is about {first}.",
        word=safe.word(as_text(labels).strip()),
        count=len(labels),
        first=first,
    )
