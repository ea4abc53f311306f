"""A window slides along a sentence, and fills a matrix of co-occurrences."""

from explorer.errors import InputError
from explorer.figures import safe
from explorer.figures.figure import Figure, Frame, Latex
from explorer.figures.panels import Axis, Click, Heat, Text
from explorer.figures.safe import Html
from explorer.text.words import split_all, split_sentences
from explorer.views.common.passages import choose_text
from explorer.views.counts.analysis.co_occurrence import SlidingWindow, WindowStep, slide_window
from explorer.views.counts.controls import choose_window
from explorer.views.page import Page

EXAMPLE = "the cat sat on the mat and the dog sat on the rug"
MOST_WORDS = 20
LONGEST_LABEL = 24


def window(page: Page) -> Figure:
    text = choose_text(page, EXAMPLE, short=True)
    radius, by_distance = choose_window(page)

    result = slide_window(read_sentences(page, text), radius, by_distance=by_distance)
    page.step(len(result.steps))

    labels = [safe.shorten(word, LONGEST_LABEL) for word in result.words]
    frames = [
        Frame(
            [counts_so_far(result, step, by_distance)],
            notice=describe(labels, step, by_distance),
            label=f"Word {step.centre + 1}: {labels[step.centre]}",
            banner=marked_window(labels, step),
        )
        for step in result.steps
    ]
    return Figure(frames, maths=[count_formula(result, radius, by_distance)], code=[slide_window])


def read_sentences(page: Page, text: str) -> list[list[str]]:
    """As many words as the picture has room for."""
    every = list(split_all(split_sentences(text)))
    sentences = []
    room = MOST_WORDS
    for words in every:
        if kept := words[:room]:
            sentences.append(kept)
            room -= len(kept)
    if len({word for words in sentences for word in words}) < 2:
        raise InputError("Type a sentence of at least two different words.")
    total = sum(len(words) for words in every)
    if total > MOST_WORDS:
        page.remark(f"This view reads the first {MOST_WORDS} of the {total:,} words.")
    if len(sentences) > 1:
        page.note(f"These are {len(sentences)} sentences, and the window stays within each.")
    return sentences


def marked_window(labels: list[str], step: WindowStep) -> Text:
    roles = dict.fromkeys(step.around, "key") | {step.centre: "query"}
    return Text(
        [f"·{label}" for label in labels],
        colours=[roles.get(at, "") for at in range(len(labels))],
        chosen=step.centre,
        height=3.6,
        clicks=[Click("step")],
    )


def counts_so_far(result: SlidingWindow, step: WindowStep, by_distance: bool) -> Heat:
    labels = [safe.shorten(word, LONGEST_LABEL) for word in result.vocabulary]
    return Heat(
        step.counts,
        rows=Axis(labels, title="centre", colour="query", chosen=step.row),
        columns=Axis(labels, title="in its window", colour="key"),
        quantity="count",
        limit=float(result.steps[-1].counts.max()) or 1,
        digits=1 if by_distance else 0,
    )


def describe(labels: list[str], step: WindowStep, by_distance: bool) -> Html:
    centre = safe.word(labels[step.centre])
    if not step.around:
        return safe.fill("{} is alone in its sentence, so its row gains nothing.", centre)
    return safe.fill(
        "The row of {centre} gains {amount} {each} {around}. Words that are used alike will end "
        "up with rows that are alike.",
        centre=centre,
        each="for each of" if len(step.around) > 1 else "for",
        amount="1 ÷ distance" if by_distance else "1",
        around=safe.words(labels[at] for at in step.around),
    )


def count_formula(result: SlidingWindow, radius: int, by_distance: bool) -> Latex:
    amount = r"\frac{1}{|i - j|}" if by_distance else "1"
    return Latex(
        rf"M_{{ab}} = \sum_{{i:\, w_i = a}} \;\; \sum_{{0 < |i - j| \le {radius},\; w_j = b}} "
        rf"{amount} \qquad \text{{in all: }} {result.steps[-1].counts.sum():g}"
    )
