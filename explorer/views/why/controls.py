"""What every view of this page asks for: a model, a text, and which prediction to explain."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from explorer.analysis.question import Question, asked_position, read_whole
from explorer.attention.trace import Trace
from explorer.figures import safe
from explorer.figures.safe import Html
from explorer.models.interface import Model
from explorer.shapes import Float
from explorer.views.common.model_picker import PickedModel, pick_model
from explorer.views.common.passages import choose_text, tell_if_not_english
from explorer.views.page import Page
from explorer.views.why import experiments
from explorer.views.why.analysis.asked_words import fit_text, has_blank
from explorer.views.why.rivals import Guessing, choose_tokens, label_of

MOST_TOKENS = 40


@dataclass(frozen=True)
class Asked:
    picked: PickedModel
    question: Question
    trace: Trace
    log_p: Float[np.ndarray, " vocab"]  # At the question's position.

    @property
    def model(self) -> Model:
        return self.picked.model

    @property
    def position(self) -> int:
        """The question's, counted from the start."""
        return self.question.position % len(self.question.ids)

    @property
    def asker(self) -> str:
        return "the blank" if self.model.family == "encoder" else "the last token"

    def label(self, token: int) -> str:
        return label_of(self.model, token, self.question.ids)

    @property
    def comparison(self) -> Html:
        """What the difference is of, as in "the lead of Mia over Ben"."""
        against = self.question.against
        rival = "the average token" if against is None else safe.word(self.label(against))
        return safe.fill("{} over {}", safe.word(self.label(self.question.target)), rival)


def choose_model_and_text(page: Page, families: Sequence[str]) -> tuple[PickedModel, str]:
    picked = pick_model(page, families)
    example = picked.example_or(experiments.SENTENCES[picked.model.family])
    is_to_guess = picked.model.family != "translator"
    return picked, choose_text(page, example, short=True, unfinished=is_to_guess)


def choose_question(page: Page) -> Asked:
    with page.popover("A or B?"):
        typed_a = page.text("a", "Why this word, A (if empty, the likeliest)")
        typed_b = page.text("b", "rather than this, B (if empty, the average)")
    picked, typed = choose_model_and_text(page, ("decoder", "encoder"))
    model = picked.model
    model.require("predictions")

    text = prepare_text(page, model, typed)
    tell_if_not_english(page, text)
    ids = read_whole(model, text)
    position = asked_position(model, ids)
    trace = picked.trace(ids)
    log_p = model.log_probabilities(trace, position)

    guessing = Guessing(model, text, ids, log_p)
    target, against = choose_tokens(page, guessing, typed_a, typed_b)
    return Asked(picked, Question(text, ids, position, target, against), trace, log_p)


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
    if model.family == "encoder" and model.encode(kept).count(model.blank_id or -1) > 1:
        page.remark(f"The {name} has several blanks, and the guess is at the first.")
    return kept
