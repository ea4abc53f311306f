"""The tally as a picture: bars in HTML, the same on the projector and on a phone."""

from collections.abc import Sequence

from explorer.figures import safe
from explorer.figures.safe import Html
from explorer.lessons.judging import same_word
from explorer.room.counting import Row, in_few_rows
from explorer.room.polls import Poll

ROUNDS_SHOWN = 2
LONG_LABEL = 24  # Characters. With a longer one, the labels get more room than the bars.
NOBODY = "Nobody answered."
UNCHOSEN = Html('<i class="unchosen">not shown</i>')
BAR = (
    '<div class="share {age}"><span><span style="width: {width:.1%}"></span></span>'
    "<b>{share}</b><small>{count:,}</small></div>"
)


def draw(poll: Poll) -> Html:
    """The last two rounds. After Reveal, the answer stands beside them."""
    rounds = poll.rounds[-ROUNDS_SHOWN:]
    totals = [len(each.votes) for each in rounds]
    rows = in_few_rows(poll, rounds) if any(totals) else []
    longest = max((max(_shares(row, totals)) for row in rows), default=1)
    bars = safe.join(_row(poll, row, totals, longest) for row in rows)
    is_wordy = any(len(row.label) > LONG_LABEL for row in rows if not row.is_private)
    template = '<table class="{}" style="--rows: {}">{}</table>'
    table = safe.fill(template, "wordy" if is_wordy else "", len(rows), bars) if rows else NOBODY
    of_class = safe.fill("<section><h2>{}</h2>{}</section>", _legend(poll, totals), table)
    return safe.fill('<div class="tally">{}{}</div>', of_class, _answer(poll, rows, totals))


def _shares(row: Row, totals: Sequence[int]) -> list[float]:
    return [count / (total or 1) for count, total in zip(row.counts, totals, strict=True)]


def _ages(totals: Sequence[int]) -> list[str]:
    return ["earlier", "latest"][-len(totals) :]


def _legend(poll: Poll, totals: Sequence[int]) -> Html:
    if len(totals) == 1:
        return safe.fill("The class <small>{}</small>", safe.count(totals[0], "answer"))
    numbers = range(len(poll.rounds) - 1, len(poll.rounds) + 1)
    keys = [
        safe.fill('<small class="{}">Vote {}: {}</small>', age, number, safe.count(total, "answer"))
        for age, number, total in zip(_ages(totals), numbers, totals, strict=True)
    ]
    return safe.sentences("The class", *keys)


def _row(poll: Poll, row: Row, totals: Sequence[int], longest: float) -> Html:
    bars = safe.join(
        safe.fill(BAR, age=age, width=share / longest, share=safe.percent(share), count=count)
        for age, share, count in zip(_ages(totals), _shares(row, totals), row.counts, strict=True)
    )
    label = UNCHOSEN if row.is_private else safe.fill("<bdi>{}</bdi>", row.label)
    computed = poll.solution and poll.solution.computed
    # The lecturer's answer and the model's need not be the same.
    is_the_models = computed and not row.is_private and same_word(row.label, computed.best)
    marks = ["✓" if row.is_right else "", "the model" if is_the_models else ""]
    tags = safe.join(safe.fill(" <mark>{}</mark>", mark) for mark in marks if mark)
    template = '<tr class="{}"><th scope="row">{}{}</th><td>{}</td></tr>'
    return safe.fill(template, "right" if row.is_right else "", label, tags, bars)


def _answer(poll: Poll, rows: Sequence[Row], totals: Sequence[int]) -> Html:
    if not poll.answer or poll.phase == "aside":  # The step's words then tell it.
        return Html("")
    is_models = poll.solution and poll.solution.is_a_models_opinion
    return safe.fill(
        '<section class="answer"><h2>{}</h2><p>{}</p><p>{}</p></section>',
        "The model" if is_models else "The answer",
        poll.answer,
        _verdict(poll, rows, totals),
    )


def _verdict(poll: Poll, rows: Sequence[Row], totals: Sequence[int]) -> str:
    if not (poll.solution and poll.solution.step.is_marked and totals[-1]):
        return ""
    right = [sum(row.counts[at] for row in rows if row.is_right) for at in range(len(totals))]
    shares = [count / total for count, total in zip(right, totals, strict=True) if total]
    that = "agrees with the model" if poll.solution.is_a_models_opinion else "is right"
    if len(shares) == 1:
        return f"{safe.percent(shares[0]).capitalize()} of the class {that}."
    return f"The share of the class that {that} {safe.change(safe.percent, shares[0], shares[1])}."
