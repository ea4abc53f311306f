"""A poll: one question, its rounds of votes, and how far the lecturer has taken it."""

import itertools
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from explorer.errors import InputError
from explorer.figures import safe
from explorer.figures.safe import Html
from explorer.lessons.judging import Solution, word_key
from explorer.lessons.lesson import KINDS
from explorer.room import limits
from explorer.text.typed_numbers import read_number

# In "answer" the tally stands beside what was revealed. "aside" gives the screen back to the view.
Phase = Literal["open", "closed", "tally", "answer", "aside"]
FORWARD, BACK = 1, -1
TYPED = ("word", "text")  # The kinds whose answers are students' own text.
USUAL_WORDS = {
    "choice": "Which do you choose?",
    "number": "Send a number.",
    "word": "Send a word.",
    "text": "Send a sentence.",
}
TOO_LATE = "The vote had closed, so this answer was not counted."
UNWRITTEN = ("Cc", "Cs")  # Unicode's control characters and surrogates.

_serials = itertools.count(1)


@dataclass(frozen=True)
class Question:
    """All that a phone may know before Reveal."""

    words: Html
    kind: str
    choices: tuple[str, ...] = ()
    place: tuple[str, int] | None = None  # Its lesson and step. A quick question has none.
    plain: str = ""  # Its words with no markup, for the CSV file.


@dataclass(frozen=True)
class Move:
    """What the lecturer can do next."""

    label: str
    leads_to: Phase | Literal["again"]
    key: int = 0  # The clicker's key that makes it, if one does.


@dataclass
class Round:
    ballot: int = field(default_factory=lambda: next(_serials))  # A vote must name it.
    votes: dict[str, str] = field(default_factory=dict)  # By browser.


@dataclass
class Poll:
    question: Question
    id: int = field(default_factory=lambda: next(_serials))
    phase: Phase = "open"
    rounds: list[Round] = field(default_factory=lambda: [Round()])
    is_revealed: bool = False
    # These two are worked out only after Reveal, so until then the room has no answer to let slip.
    solution: Solution | None = None
    answer: Html | None = None
    shown: dict[str, str] = field(default_factory=dict)  # The typed answers chosen, by `word_key`.

    @property
    def is_quick(self) -> bool:
        return self.question.place is None

    @property
    def round(self) -> Round:
        return self.rounds[-1]

    def vote(self, browser: str, ballot: int, answer: str) -> None:
        if (ballot, answer) == (self.round.ballot, self.round.votes.get(browser)):
            return  # It is sent again if the line dropped before its receipt came.
        if ballot != self.round.ballot or self.phase != "open":
            raise InputError(TOO_LATE)
        if browser not in self.round.votes and len(self.round.votes) >= limits.VOTERS:
            raise InputError(f"A vote takes {limits.VOTERS:,} answers, and this one has them all.")
        self.round.votes[browser] = _checked(self.question, answer)

    def show(self, answer: str, *, is_shown: bool) -> None:
        """It is shown as the lecturer read it, however else it may be spelled in later votes."""
        if not is_shown:
            self.shown.pop(word_key(answer), None)
        elif self.has_typed(answer):
            self.shown[word_key(answer)] = answer

    def has_typed(self, answer: str) -> bool:
        sent = {vote for each in self.rounds for vote in each.votes.values()}
        return self.question.kind in TYPED and word_key(answer) in map(word_key, sent)

    def moves(self) -> list[Move]:
        back = BACK if self.phase == "tally" else 0
        again = [Move("Ask again", "again", back)] if len(self.rounds) < limits.ROUNDS else []
        done = Move("Done", "aside", FORWARD)
        match self.phase:
            case "open":
                cancel = [Move("Put it aside", "aside")] if self.is_quick else []
                return [*cancel, Move("Close the vote", "closed", FORWARD)]
            case "closed":
                reopen = Move("Reopen", "open", BACK)
                return [reopen, *again, Move("Show the tally", "tally", FORWARD)]
            case "tally":
                return [*again, done if self.is_quick else Move("Reveal", "answer", FORWARD)]
            case "answer":
                return [*again, Move("Show the picture", "aside", FORWARD)]
            case "aside":
                return [*again, Move("Show the tally", "answer" if self.is_revealed else "tally")]

    def make(self, move: Move) -> None:
        if move.leads_to == "again":
            self.rounds.append(Round())
            self.phase = "open"
            self.is_revealed = False
            self.solution = self.answer = None
            return
        if self.phase == "open" and self.rounds[1:] and not self.round.votes:
            self.rounds.pop()  # It was asked again by a slip of the thumb.
        self.phase = move.leads_to
        self.is_revealed |= self.phase == "answer"


def quick_question(words: str, kind: str, choices: Sequence[str]) -> Question:
    """One that the lecturer makes up on the spot, and may only say aloud."""
    if kind not in KINDS:
        raise InputError("Choose how the class is to answer.")
    words = _tidy(words) or USUAL_WORDS[kind]
    if len(words) > limits.LONGEST_QUESTION:
        raise InputError(f"Keep the question within {limits.LONGEST_QUESTION} characters.")
    offered = tuple(dict.fromkeys(filter(None, map(_tidy, choices)))) if kind == "choice" else ()
    if kind == "choice" and not 2 <= len(offered) <= limits.CHOICES:
        raise InputError(f"Give from 2 to {limits.CHOICES} different choices, one on each line.")
    if any(len(each) > limits.LONGEST_CHOICE for each in offered):
        raise InputError(f"Keep each choice within {limits.LONGEST_CHOICE} characters.")
    return Question(safe.as_html(words), kind, offered, plain=words)


def _checked(question: Question, answer: str) -> str:
    if question.kind == "choice":
        if answer not in question.choices:
            raise InputError("That is not one of the choices.")
        return answer
    answer, longest = _tidy(answer), limits.LONGEST_ANSWER[question.kind]
    if not answer:
        raise InputError("Type your answer first.")
    if len(answer) > longest:
        raise InputError(f"Keep your answer within {longest} characters.")
    if question.kind == "number" and abs(read_number(answer)) > limits.LARGEST_NUMBER:
        raise InputError(f"Give a number that is no larger than {limits.LARGEST_NUMBER:g}.")
    return answer


def _tidy(text: str) -> str:
    """On one line, and without control characters or halves of a character.

    >>> _tidy(" a\\n b\\x00\\ud83d ")
    'a b'
    """
    kept = (each for each in text if each.isspace() or unicodedata.category(each) not in UNWRITTEN)
    return " ".join("".join(kept).split())
