"""What a lecturer reads beside the marks: files to look into, how each task went, and the texts."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import median

from explorer.figures import safe
from explorer.figures.safe import Html, Sentence
from explorer.lessons import prose, variants
from explorer.lessons.marking import mistakes
from explorer.lessons.marking.marks import Attempt, Marks

BADLY = 0.5  # A task went badly if a smaller share of the class has it right.


@dataclass(frozen=True)
class Result:
    """Of one task that is marked."""

    number: int
    right: int
    blank: int
    of: int
    wrong: Sequence[Attempt]

    @property
    def share(self) -> float:
        return self.right / self.of


def results(marks: Marks) -> list[Result]:
    """The task that went worst comes first."""
    found = []
    for number in marks.sheet.tasks:
        attempts = [each for each in marks.attempts_at(number) if each.is_right is not None]
        right = sum(bool(each.is_right) for each in attempts)
        blank = sum(not each.typed for each in attempts)
        if attempts:
            found.append(Result(number, right, blank, len(attempts), mistakes.wrong_ones(attempts)))
    return sorted(found, key=lambda result: result.share)


def headline(marks: Marks) -> str:
    parts = [f"Marked: {safe.count(len(marks.marked), 'student')}."]
    if marks.unmarked:
        parts.append(f"Not marked: {safe.count(len(marks.unmarked), 'file')}.")
    if most := max((row.most for row in marks.marked), default=0):
        parts.append(f"The median is {median(row.total for row in marks.marked):g} of {most:g}.")
    if bad := [str(each.number) for each in results(marks) if each.share < BADLY]:
        tasks = "task" if len(bad) == 1 else "tasks"
        parts.append(f"Under half of the class has the right answer to {tasks} {', '.join(bad)}.")
    return " ".join(parts)


def files_to_look_into(marks: Marks) -> list[tuple[str, str]]:
    rows = [*marks.unmarked, *(row for row in marks.marked if row.notes)]
    return [(row.file, " ".join(row.notes)) for row in rows]


def summary(marks: Marks) -> Html:
    tasks = [_task_row(marks, result) for result in results(marks)]
    students = [(row.student, f"{row.total:g} of {row.most:g}", row.file) for row in marks.marked]
    return safe.join(
        [
            safe.fill('<p class="message" role="status">{}</p>', headline(marks)),
            _table("Files to look into", ["File", "Why"], files_to_look_into(marks)),
            _table("Tasks, from the hardest", ["Task", "Right", "Commonest wrong answers"], tasks),
            *(_free_texts(marks, number) for number in marks.sheet.tasks),
            _table("Students", ["Name", "Points", "File"], students),
        ]
    )


def _task_row(marks: Marks, result: Result) -> list[Sentence]:
    blank = f", {result.blank} left blank" if result.blank else ""
    right = safe.fill(
        '<meter value="{share:.2f}" low="{low}" optimum="1"></meter> {right} of {of}{blank}',
        share=result.share,
        low=BADLY,
        right=result.right,
        of=result.of,
        blank=blank,
    )
    return [_question(marks, result.number), right, _wrong_answers(result.wrong)]


def _wrong_answers(wrong: Sequence[Attempt]) -> Html:
    typed = [safe.fill("{} ({})", safe.word(text), n) for text, n in mistakes.commonest(wrong)]
    found = mistakes.commonest_place(wrong)
    if not found:
        return safe.join(typed, ", ")
    (table, row, column), count, looked_into = found
    return safe.fill(
        "{}. Of {} wrong answers, {} are the student's own number in “{}”, row {}, column {}.",
        *(safe.join(typed, ", "), looked_into, count, table, safe.word(row), safe.word(column)),
    )


def _question(marks: Marks, number: int) -> Html:
    """Where it varies, its placeholders stand for each student's values."""
    step = marks.sheet.steps[number - 1]
    words = variants.PLACEHOLDER.sub("…", step.ask or step.say)
    return safe.fill("<b>{}.</b> {}", number, prose.words_of(step, words))


def _free_texts(marks: Marks, number: int) -> Html:
    step = marks.sheet.steps[number - 1]
    if step.is_marked:
        return Html("")
    rows = []
    for row in marks.marked:
        attempt = row.attempts[number]
        asked = attempt.step.ask if attempt.step.ask != step.ask else ""
        own = safe.fill('<div class="caption">{}</div>', prose.words_of(step, asked))
        typed = safe.fill('<div class="typed" dir="auto">{}</div>', attempt.typed)
        if attempt.typed:
            rows.append((row.student, own + typed))
    hint = prose.words_of(step, variants.PLACEHOLDER.sub("…", step.explanation))
    look_for = safe.fill('<div class="caption"><b>Look for:</b> {}</div>', hint) if hint else ""
    about = safe.fill('<div class="prose">{}{}</div>', _question(marks, number), look_for)
    return _table(f"To read: task {number}", ["Name", "Answer"], rows, about)


def _table(
    title: str, headings: list[str], rows: Sequence[Iterable[Sentence]], about: Sentence = ""
) -> Html:
    def line(cell: str, contents: Iterable[Sentence]) -> Html:
        return safe.fill("<tr>{}</tr>\n", safe.join(safe.fill(cell, each) for each in contents))

    if not rows:
        return Html("")
    lines = [line("<th>{}</th>", headings), *(line("<td>{}</td>", row) for row in rows)]
    template = '<h2>{}</h2>{}<table class="facts prose">{}</table>\n'
    return safe.fill(template, title, about, safe.join(lines))
