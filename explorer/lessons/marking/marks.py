"""A class's marks. Each student's right answers are worked out afresh from their name."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from explorer.errors import InputError
from explorer.lessons import variants
from explorer.lessons.judging import Solution, solve
from explorer.lessons.lesson import Lesson, Step
from explorer.lessons.marking.hand_ins import HandIn, Received


@dataclass(frozen=True)
class Attempt:
    """One student at one task."""

    typed: str
    step: Step  # With the student's own values in it.
    is_right: bool | None  # None for a free text, or where no right answer could be worked out.


@dataclass(frozen=True)
class Row:
    """One file. It has attempts only if it was marked."""

    file: str
    student: str = ""
    attempts: dict[int, Attempt] = field(default_factory=dict)  # By the number of their step.
    notes: Sequence[str] = ()

    @property
    def total(self) -> float:
        return sum(each.step.points for each in self.attempts.values() if each.is_right)

    @property
    def most(self) -> float:
        marked = [each for each in self.attempts.values() if each.is_right is not None]
        return sum(each.step.points for each in marked)


@dataclass(frozen=True)
class Marks:
    sheet: Lesson
    marked: list[Row]  # One for each student, by name.
    unmarked: list[Row]  # Each says why.

    def attempts_at(self, number: int) -> list[Attempt]:
        return [row.attempts[number] for row in self.marked]


def mark(sheet: Lesson, received: Iterable[Received]) -> Marks:
    if not sheet.tasks:
        raise InputError(f"“{sheet.title}” has no question to mark.")
    marker = _Marker(sheet)
    by_student: dict[str, list[tuple[str, HandIn]]] = {}
    unmarked = []
    for each in received:
        hand_in = each.hand_in
        if problem := _mismatch(sheet, hand_in) if hand_in else each.problem:
            unmarked.append(Row(each.file, hand_in.student if hand_in else "", notes=[problem]))
        elif hand_in:
            key = variants.student_key(hand_in.student)
            by_student.setdefault(key, []).append((each.file, hand_in))

    marked = []
    for _, files in sorted(by_student.items()):
        files.sort(key=lambda pair: pair[1].saved, reverse=True)
        latest, *earlier = (marker.row(file, hand_in) for file, hand_in in files)
        unmarked += [_as_second_file(row, latest) for row in earlier]
        twice = [f"This name also comes in {row.file}." for row in earlier]
        marked.append(replace(latest, notes=[*latest.notes, *twice]))
    return Marks(sheet, marked, unmarked)


def _mismatch(sheet: Lesson, hand_in: HandIn) -> str:
    if hand_in.title != sheet.title:
        return f"It is for another sheet, “{hand_in.title}”."
    if hand_in.version != sheet.version:
        return "It is for another version of this sheet. Mark it with the file that was set then."
    if not hand_in.answers.keys() <= set(sheet.tasks):
        return "It is damaged: it answers a task that the sheet does not have. Ask for it again."
    return ""


def _as_second_file(row: Row, latest: Row) -> Row:
    """It may be an earlier try, a copy, or a namesake's. Only the lecturer can tell."""
    is_same = all(each.typed == latest.attempts[at].typed for at, each in row.attempts.items())
    compared = "the same answers" if is_same else f"other answers, worth {row.total:g}"
    note = f"This name comes twice. The file saved last, {latest.file}, was marked. This one has"
    return Row(row.file, row.student, notes=[f"{note} {compared}."])


class _Marker:
    def __init__(self, sheet: Lesson) -> None:
        self._sheet = sheet
        self._solutions: dict[str, Solution] = {}  # Students who drew the same variant share one.

    def row(self, file: str, hand_in: HandIn) -> Row:
        attempts, notes = {}, []
        for number in self._sheet.tasks:
            step = variants.step_for(self._sheet, number, hand_in.student)
            typed = hand_in.answers.get(number, "").strip()
            try:
                is_right = self._solution(step).marks(typed) if step.is_marked else None
            except InputError as error:
                is_right = None
                notes.append(f"Task {number} could not be marked. {error}")
            attempts[number] = Attempt(typed, step, is_right)
        return Row(file, " ".join(hand_in.student.split()), attempts, notes)

    def _solution(self, step: Step) -> Solution:
        key = repr(step)
        if key not in self._solutions:
            self._solutions[key] = solve(step)
        return self._solutions[key]
