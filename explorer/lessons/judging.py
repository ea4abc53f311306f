"""Whether a student's answer is right. What is right is kept apart from what a model says."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from explorer.errors import InputError
from explorer.figures import safe
from explorer.figures.safe import Html
from explorer.lessons import answers
from explorer.lessons.answers import Answer
from explorer.lessons.lesson import Step
from explorer.text.typed_numbers import readings

AROUND_A_WORD = " \"'“”„‘’«»`.,!?;:·"
OPINIONS = ("next-token", "translation", "analogy")  # Computed answers that can be poor language.
ROUNDING = 1e-9  # So that 0.57 is within 0.01 of 0.56, as it is on paper.


@dataclass(frozen=True)
class Solution:
    step: Step  # With a student's values in it.
    computed: Answer | None

    @property
    def accepted(self) -> Sequence[str]:
        """The lecturer's answers, or else the computed one."""
        return self.step.right or ([self.computed.best] if self.computed else [])

    @property
    def sentence(self) -> Html:
        """All that there is to reveal. A free text may have nothing."""
        right = safe.join(map(safe.word, self.step.right), " or ")
        own = safe.fill("The answer is {}.", right) if right else ""
        return safe.sentences(own, self.computed.sentence if self.computed else "")

    def marks(self, guess: str) -> bool | None:
        """None for a free text, which only a person can mark."""
        step = self.step
        if not step.is_marked:
            return None
        if step.kind == "word":
            return any(same_word(guess, each) for each in self.accepted)
        if step.kind == "number":
            return self._is_near(guess)
        if step.right:  # Two choices may differ only in their capitals.
            return guess.strip() in map(str.strip, step.right)
        is_named = any(_plain(guess) == _plain(each) for each in self.accepted)
        return is_named or (step.answer == "cell" and self._is_near(guess))

    def verdict(self, guess: str) -> Html:
        """Where only a model has an answer, a guess that differs is not called wrong."""
        is_right = self.marks(guess)
        if is_right is None:
            template = "You said {}."
        elif self.is_a_models_opinion:
            template = "✓ {} agrees with the model." if is_right else "The model differs from {}."
        else:
            template = "✓ {} is right." if is_right else "✗ Not {}."
        return safe.fill(template, safe.word(guess))

    @property
    def is_a_models_opinion(self) -> bool:
        is_ranked_word = self.step.answer == "cell" and not self.numbers
        return not self.step.right and (is_ranked_word or self.step.answer in OPINIONS)

    @property
    def right_choices(self) -> list[str]:
        return [choice for choice in self.step.choices if self.marks(choice)]

    @property
    def numbers(self) -> list[float]:
        if self.step.right:
            return [number for each in self.step.right for number in readings(each)[:1]]
        number = self.computed.number if self.computed else None
        return [] if number is None else [number]

    def _is_near(self, guess: str) -> bool:
        return any(
            abs(typed - right) <= self.step.tolerance + ROUNDING * max(1, abs(right))
            for typed in readings(guess)
            for right in self.numbers
        )


def solve(step: Step) -> Solution:
    """Raises an `InputError` if the answer cannot be computed, or is of the wrong kind."""
    solution = Solution(step, answers.answer(step) if step.answer else None)
    if step.kind == "number" and len(solution.numbers) < len(solution.accepted):
        wrong = next((each for each in step.right if not readings(each)), solution.accepted[0])
        raise InputError(f"The question asks for a number, but its answer is “{wrong}”.")
    return solution


def same_word(one: str, other: str) -> bool:
    """
    >>> same_word(" “Lily.” ", "·lily"), same_word("lilies", "lily"), same_word(".", ",")
    (True, False, False)
    """
    return word_key(one) == word_key(other)


def word_key(text: str) -> str:
    """Without capitals, or the marks around it unless those are all that it has."""
    plain = _plain(text).replace("’", "'")
    return plain.strip(AROUND_A_WORD) or plain.strip(' "“”„«»·') or plain


def _plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())
