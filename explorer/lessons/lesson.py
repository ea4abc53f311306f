"""A lesson: a list of views, each with something to say or to ask. A homework sheet is one too."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlencode

USES = ("lesson", "practice", "hand-in")  # The last two are homework sheets.
KINDS = ("choice", "number", "word", "text")  # Of a question. Free text is read, and not marked.
USUAL_TOLERANCE = 0.01


@dataclass(frozen=True)
class RandomNumbers:
    """A matrix of whole numbers from `least` to `most`, which differs from student to student."""

    rows: int
    columns: int
    least: int
    most: int


Variable = RandomNumbers | Sequence[str]  # Or a list, of which each student gets one entry.


@dataclass(frozen=True)
class Step:
    page: str
    parameters: dict[str, str]
    say: str
    frames: Sequence[int] | None = None  # The first and last that a clicker turns to, or none.
    recap: Sequence[str] = ()  # These sentences stand in place of a page.
    is_plain: bool = False  # Whether its words are plain text, and not Markdown.

    ask: str = ""
    kind: str = ""  # One of `KINDS`, if there is a question.
    choices: Sequence[str] = ()
    right: Sequence[str] = ()  # The lecturer's own answers. If there are any, they mark.
    answer: str = ""  # How an answer is computed: one of `format.ANSWERS`,
    given: dict[str, Any] | None = None  # and what that is told.
    tolerance: float = USUAL_TOLERANCE  # How far a number may be from the right one.
    points: float = 1
    explanation: str = ""  # The working, or what a good answer says.
    vary: Mapping[str, Variable] = field(default_factory=dict)  # See `variants.py`.

    def address_with(self, parameters: Mapping[str, str]) -> str:
        return f"/{self.page}?{urlencode(parameters)}".removesuffix("?")

    @property
    def is_marked(self) -> bool:
        return self.kind in ("choice", "number", "word")

    @property
    def is_fixed(self) -> bool:
        """Whether its picture may hold the answer itself, so that in homework no control may
        change it. Otherwise the student explores the picture, and only its conclusion is hidden.
        """
        return bool(self.answer) or self.kind == "number"


@dataclass(frozen=True)
class Lesson:
    title: str
    about: str
    steps: list[Step]
    use: str = "lesson"  # One of `USES`.
    # A digest of all that a student is asked. It leaves out the right answers, tolerances and
    # points, so that a lecturer can mend those after the work has come in.
    version: str = ""

    @property
    def is_sheet(self) -> bool:
        return self.use != "lesson"

    @property
    def tasks(self) -> list[int]:
        """The numbers of the steps that a student answers. In a sheet of version 1 or 2, a step's
        words were its task.
        """
        steps = enumerate(self.steps, start=1)
        return [number for number, step in steps if step.ask or (step.is_plain and not step.recap)]
