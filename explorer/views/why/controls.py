"""What every view of this page asks for: a model, a text, and which prediction to explain."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from jaxtyping import Float
from torch import Tensor

from explorer.analysis.asked_words import find_parting, fit_text, has_blank, spell
from explorer.analysis.question import Question, asked_position, read_whole
from explorer.attention.trace import Trace
from explorer.errors import InputError
from explorer.figures import safe
from explorer.figures.safe import Html
from explorer.models.interface import BLANK, Model
from explorer.views.common.model_picker import PickedModel, pick_model
from explorer.views.common.passages import choose_text, tell_if_not_english
from explorer.views.layout import Button, Refusal
from explorer.views.page import Page
from explorer.views.why import experiments

MOST_TOKENS = 40
GUESSES = 6


@dataclass(frozen=True)
class Asked:
    picked: PickedModel
    question: Question
    trace: Trace
    log_p: Float[Tensor, " vocab"]  # At the question's position.

    @property
    def model(self) -> Model:
        return self.picked.model

    def label(self, token: int) -> str:
        return label_of(self.model, token, self.question.ids)

    @property
    def comparison(self) -> Html:
        """What the difference is of, as in "the lead of Mia over Ben"."""
        against = self.question.against
        rival = "the average token" if against is None else safe.word(self.label(against))
        return safe.fill("{} over {}", safe.word(self.label(self.question.target)), rival)


def label_of(model: Model, token: int, ids: Sequence[int]) -> str:
    return safe.visible(model.label(token, after=ids if model.family == "decoder" else ()))


def choose_model_and_text(page: Page) -> tuple[PickedModel, str]:
    picked = pick_model(page, ("decoder", "encoder"))
    if picked.model.family == "encoder":
        example = experiments.BLANK
    else:
        example = experiments.INDIRECT_OBJECT if picked.is_open else experiments.COPYING
    return picked, choose_text(page, example, short=True, unfinished=True)


def choose_question(page: Page) -> Asked:
    with page.popover("A or B?"):
        typed_a = page.text("a", "Why this word, A (if empty, the likeliest)")
        typed_b = page.text("b", "rather than this, B (if empty, the average)")
    picked, typed = choose_model_and_text(page)
    model = picked.model
    model.require("predictions")

    text = prepare_text(page, model, typed)
    tell_if_not_english(page, text)
    ids = read_whole(model, text)
    position = asked_position(model, ids)
    trace = picked.trace(ids)
    log_p = model.log_probabilities(trace, position)

    a = read_word(model, typed_a, log_p, ids) or [int(log_p.argmax())]
    b = read_word(model, typed_b, log_p, ids)
    against = choose_rival(page, model, text, a, b)
    tell_of_pieces(page, model, text, a)
    if against is not None and len(b) > 1:
        page.tell(about_pieces(model, b))
    return Asked(picked, Question(text, ids, position, a[0], against), trace, log_p)


def prepare_text(page: Page, model: Model, typed: str, name: str = "text") -> str:
    """The text as the model is given it. The page says what was done to it."""
    text = typed.strip()
    if text and text != typed:
        page.note("Spaces at the ends are left out: to a model, a space begins the next word.")
    if text and model.family == "encoder" and not has_blank(model, text):
        text += " ___."
        added = f"An encoder fills a blank, so one is added at the end of the {name}."
        page.remark(safe.sentences(added, safe.in_app("Type ___ to place it yourself.")))
    most = min(MOST_TOKENS, model.window)
    kept = fit_text(model, text, most)
    if kept != text:
        where = "around the blank" if model.family == "encoder" else "at the end"
        page.remark(f"This view reads {most} tokens, so it keeps the words {where} of the {name}.")
    if model.encode(kept).count(model.blank_id or -1) > 1:
        page.remark(f"The {name} has several blanks, and the guess is at the first.")
    return kept


def read_word(
    model: Model, typed: str, log_p: Float[Tensor, " vocab"], ids: Sequence[int]
) -> list[int]:
    """The tokens of a typed word, or the one whose bar was clicked. An empty box gives none."""
    if not typed.strip():
        return []
    for token in log_p.topk(GUESSES).indices.tolist():
        if label_of(model, token, ids) == typed:
            return [token]
    if tokens := spell(model, typed, log_p):
        return tokens
    raise InputError(f"The model has no token for “{safe.shorten(typed)}”. Type another word.")


def choose_rival(page: Page, model: Model, text: str, a: list[int], b: list[int]) -> int | None:
    if not b:
        return None
    parting = find_parting(a, b)
    if parting is None:
        page.tell("A and B begin with the same token, so A is compared with the average token.")
        return None
    if not parting.shared:
        return parting.against
    shared = "".join(model.labels(parting.shared))
    going_on = {
        "text": add_to_text(model, text, shared),
        "source": "typed",
        "a": label_of(model, parting.target, parting.shared),
        "b": label_of(model, parting.against, parting.shared),
    }
    raise Refusal(
        safe.fill(
            "Both words begin with {}, and a model predicts one token at a time. The choice "
            "between them comes after that.",
            safe.word(safe.visible(shared)),
        ),
        [Button("Add it to the text, and ask there", going_on)],
    )


def tell_of_pieces(page: Page, model: Model, text: str, a: list[int]) -> None:
    if len(a) == 1:
        return
    going_on = {
        "text": add_to_text(model, text, model.labels(a)[0]),
        "source": "typed",
        "a": "".join(model.labels(a)[1:]),
        "b": None,
    }
    page.tell(about_pieces(model, a), [Button("Add it, and explain the next", going_on)])


def about_pieces(model: Model, tokens: list[int]) -> Html:
    pieces = safe.visible_all(model.labels(tokens))
    return safe.fill(
        "{word} is {count} tokens, and a model predicts one at a time. This is about {first}.",
        word=safe.word("".join(pieces).lstrip("·")),
        count=len(pieces),
        first=safe.word(pieces[0]),
    )


def add_to_text(model: Model, text: str, piece: str) -> str:
    if model.family == "encoder":
        return re.sub(BLANK, lambda _: f"{piece}___", text, count=1).strip()
    return text + piece
