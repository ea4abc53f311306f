"""Counting a poll's votes into rows. Answers that mean the same share one."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from explorer.figures.csv_files import as_csv
from explorer.figures.tables import Rows
from explorer.lessons.judging import word_key
from explorer.room.polls import Poll, Round
from explorer.text.typed_numbers import readings

MOST_ROWS = 7  # That a back row can read. The rest are counted together.
EXACT = 10  # Significant digits. They make one number of 56% and 0.56.
MOST_LEFT_OVER = 0.25  # Numbers are rounded if the rows would leave out more than this share.


@dataclass(frozen=True)
class Row:
    label: str
    counts: list[int]  # In each round.
    is_right: bool = False
    is_private: bool = False  # Whether the label is a student's text that has not been chosen.
    order: float = 0


def count(poll: Poll, rounds: Sequence[Round]) -> list[Row]:
    """Every row. A right answer has one even if nobody gave it, once it has been revealed."""
    if poll.question.kind == "choice":
        counts = _counts(rounds, str)
        return [
            Row(choice, counts(choice), _is_right(poll, choice), order=place)
            for place, choice in enumerate(poll.question.choices)
        ]
    if poll.question.kind == "number":
        return _count_numbers(poll, rounds)
    return _count_words(poll, rounds)


def in_few_rows(poll: Poll, rounds: Sequence[Round]) -> list[Row]:
    """The rows that fit a screen, and "Others" for the rest."""
    kind, rows = poll.question.kind, count(poll, rounds)
    if kind == "choice":
        return rows
    ranked = _ranked(rows)
    if kind == "number" and _total(ranked[MOST_ROWS:]) > MOST_LEFT_OVER * _total(rows):
        ranked = _ranked(_count_numbers(poll, rounds, _round_step(rows)))
    # Sentences seldom repeat, so a bar for one that may not be read would say nothing.
    most = min(sum(not row.is_private for row in rows), MOST_ROWS) if kind == "text" else MOST_ROWS
    kept, rest = ranked[:most], ranked[most:]
    others = [sum(row.counts[at] for row in rest) for at in range(len(rounds))]
    if kind == "number":
        kept = [_shortened(row) for row in kept]
    last = [Row("Others", others, is_private=not kept)] if rest else []
    return sorted(kept, key=lambda row: row.order) + last


def _shortened(row: Row) -> Row:
    """A fraction such as 1/3 has more digits than anyone would read."""
    if row.is_right or not row.order % 1 or row.order == _rounded(row.order, EXACT - 2):
        return row
    return replace(row, label=f"about {_written(_rounded(row.order, 4))}")


def _ranked(rows: Iterable[Row]) -> list[Row]:
    return sorted(rows, key=lambda row: (not row.is_right, row.is_private, -sum(row.counts)))


def _round_step(rows: Sequence[Row]) -> float:
    """1, 2 or 5 times a power of ten, such that a few steps span all but the wildest guesses."""
    numbers = [row.order for row in rows for _ in range(sum(row.counts))]
    wild = len(numbers) // 10
    least = max((numbers[-1 - wild] - numbers[wild]) / (MOST_ROWS - 2), 1e-100)
    power = 10.0 ** math.floor(math.log10(least))
    return next(times * power for times in (1, 2, 5, 10, 20) if times * power >= least)


def as_sheet(polls: Iterable[Poll]) -> str:
    """Every tally as CSV, with no rounding, and with nothing that tells who voted."""
    lines: Rows = [["lesson", "step", "question", "round", "answer", "votes", "right"]]
    for poll in polls:
        lesson, step = poll.question.place or ("", "")
        is_marked = poll.solution is not None and poll.question.kind != "text"
        rows = count(poll, poll.rounds)
        for at in (at for at, each in enumerate(poll.rounds) if each.votes):
            for row in rows:
                right = ("yes" if row.is_right else "no") if is_marked else ""
                question = [lesson, step, poll.question.plain, at + 1]
                lines.append([*question, row.label, row.counts[at], right])
    return as_csv([lines])


def _total(rows: Iterable[Row]) -> int:
    return sum(sum(row.counts) for row in rows)


def _is_right(poll: Poll, answer: str) -> bool:
    return bool(poll.solution and poll.solution.marks(answer))


def _spellings(rounds: Sequence[Round]) -> Counter[str]:
    return Counter(answer for each in rounds for answer in each.votes.values())


def _counts(rounds: Sequence[Round], key: Callable[[str], object]) -> Callable[[object], list[int]]:
    counters = [Counter(map(key, each.votes.values())) for each in rounds]
    return lambda wanted: [counter[wanted] for counter in counters]


def _count_words(poll: Poll, rounds: Sequence[Round]) -> list[Row]:
    """The commonest first. A right answer is in the lesson's own spelling, so it may be shown."""
    keys = {answer: word_key(answer) for answer, _ in _spellings(rounds).most_common()}
    typed = {key: answer for answer, key in reversed(keys.items())}
    is_marked = poll.solution and poll.question.kind == "word"
    accepted = poll.solution.accepted if poll.solution and is_marked else ()
    right = {word_key(each): each.strip() or each for each in accepted}
    public = {key: text for key, text in poll.shown.items() if key in typed} | right
    counts = _counts(rounds, keys.__getitem__)
    rows = [
        Row(label, counts(key), key in right, key not in public, order=-sum(counts(key)))
        for key, label in (typed | public).items()
    ]
    return sorted(rows, key=lambda row: (row.order, row.label))


def _count_numbers(poll: Poll, rounds: Sequence[Round], step: float = 0) -> list[Row]:
    """The least first. All that are near enough to a right number are counted with it."""
    right = [_rounded(each) for each in poll.solution.numbers] if poll.solution else []
    keys: dict[str, tuple[float, bool]] = {}
    inexact = set()
    for answer, number in _meanings(poll, _spellings(rounds)).items():
        if _is_right(poll, answer):
            keys[answer] = min((abs(each - number), each) for each in right)[1], True
        else:
            nearest = math.floor(number / step + 0.5) * step if step else number
            keys[answer] = _rounded(nearest), False
        if keys[answer][0] != number:
            inexact.add(keys[answer])
    counts = _counts(rounds, keys.__getitem__)
    in_doubt = _in_doubt(keys) if not step else {}
    rows = []
    for key in sorted({*keys.values(), *((each, True) for each in right)}):
        number, is_right = key
        # A computed answer has more digits than anyone would read.
        written = _written(_rounded(number, 4) if is_right and number % 1 else number)
        label = f"about {written}" if key in inexact else written
        rows.append(Row(in_doubt.get(key, label), counts(key), is_right, order=number))
    return rows


def _in_doubt(keys: dict[str, tuple[float, bool]]) -> dict[tuple[float, bool], str]:
    """Where nothing says which number "65,536" is, its row is labelled as it was typed."""
    settled = {key for answer, key in keys.items() if key[1] or len(readings(answer)) == 1}
    return {key: answer for answer, key in keys.items() if key not in settled}


def _meanings(poll: Poll, spellings: Counter[str]) -> dict[str, float]:
    """What each answer stands for. "1,250" is whichever of 1.25 and 1250 is right, or commoner."""
    possible = {answer: [_rounded(each) for each in readings(answer)] for answer in spellings}
    certain: Counter[float] = Counter()
    for answer, numbers in possible.items():
        if len(numbers) == 1:
            certain[numbers[0]] += spellings[answer]

    def likelihood(number: float) -> tuple[bool, int]:
        return _is_right(poll, f"{number:e}"), certain[number]

    return {
        answer: max(numbers, key=likelihood) if numbers[1:] else numbers[0]
        for answer, numbers in possible.items()
    }


def _rounded(number: float, digits: int = EXACT) -> float:
    return float(f"{number:.{digits}g}") + 0  # Adding 0 turns -0 into 0.


def _written(number: float) -> str:
    """With no commas, which half of a class would take for decimal points."""
    return f"{number:.{EXACT}g}".replace("-", "−")
