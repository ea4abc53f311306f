"""One word in the two texts: its rate, its neighbours, its collocates and its lines."""

from collections import Counter

import numpy as np

from explorer.embeddings.comparison import NEIGHBOURS, ranked_neighbours
from explorer.figures import blocks, rankings, safe
from explorer.figures.figure import Figure, Frame, Latex
from explorer.figures.panels import Bars, Click, Panel
from explorer.figures.rankings import Rankings
from explorer.figures.safe import Html
from explorer.text.words import mark_word, split_words
from explorer.views.common.formulas import Maths
from explorer.views.common.texts import place_of
from explorer.views.page import Page
from explorer.views.two_texts.analysis.collocates import REACH, Collocate, find_collocates
from explorer.views.two_texts.analysis.text_pair import RATE_IN, TextPair
from explorer.views.two_texts.analysis.word_shifts import (
    CLEAR_SHIFT,
    FEWEST_USES,
    MOST_SHARED,
    Usage,
    count_contexts,
    has_vector,
    vectors_from,
)
from explorer.views.two_texts.choosing import Side, choose_texts
from explorer.views.two_texts.comparing import (
    pair_of,
    usage_and_word,
    vector_maths,
    why_too_small,
)
from explorer.views.two_texts.panels.two_texts import COLOURS, Quote, Quotes

LETTERS = "AB"
COLLOCATES = 5
MOST_QUOTED = 20
QUOTED_PIECES = 20  # On each side of the word. A space is a piece too.
SIDE_WIDTH = 21
MIDDLE_WIDTH = 18
COMPANY = {"neighbours": "Used like it", "collocates": "Found beside it"}


def word(page: Page) -> Figure:
    choice = choose_texts(page)
    pair = pair_of(page, choice)
    try:
        usage, row = usage_and_word(page, choice, pair)
    finally:  # They stay in their place, after the word's box, while a worker compares the texts.
        company = page.buttons("company", "Show", COMPANY)

    collocates = [find_collocates(text, row, COLLOCATES) for text in pair.texts]
    left, right = (quote(side, pair, row, text) for text, side in enumerate(choice.sides))
    middle = neighbour_lists(pair, usage, row) if company == "neighbours" else []
    if not middle:  # A word that is too rare to have neighbours still has words beside it.
        middle = [bars for text in (0, 1) for bars in collocate_bars(collocates[text], text)]

    about = describe_neighbours(pair, usage, row)
    if company == "collocates":
        about = describe_collocates(collocates)
    notice = safe.sentences(describe_rates(pair, row), about)
    return Figure(
        [Frame([left, middle, right] if middle else [left, right], notice=notice)],
        notes=[how_to_read(pair, usage, row)],
        maths=[*work_out(pair, row, collocates), *vector_maths()],
        code=[count_contexts, vectors_from, find_collocates],
    )


def collocate_bars(collocates: list[Collocate], text: int) -> list[Panel]:
    if not collocates:
        return []
    ranked = sorted(collocates, key=lambda each: -each.meetings)
    words = [each.word for each in ranked]
    bars = Bars(
        words,
        np.array([each.meetings for each in ranked]),
        colour=COLOURS[text],
        digits=0,
        title=f"Found beside it in {LETTERS[text]}, and how often",
        clicks=[Click("word", words)],
        width=MIDDLE_WIDTH,
    )
    return [bars]


def quote(side: Side, pair: TextPair, row: int, text: int) -> Quotes:
    """Of many lines, an even spread through the text. A line that repeats is quoted once."""
    corpus, word = side.portion.corpus, pair.words[row]
    sentences = side.portion.sentences_with(word)
    spread = np.linspace(0, len(sentences) - 1, min(len(sentences), MOST_QUOTED)).round()
    numbers: dict[str, int] = {}
    for number in sentences[spread.astype(int)].tolist():
        numbers.setdefault(corpus.lines[number], number)
    quotes = [
        Quote(blocks.marked(mark_word(line, word), QUOTED_PIECES), place_of(corpus, numbers[line]))
        for line in varied_first(list(numbers), word)
    ]
    lines = safe.count(len(sentences), "line") if quotes else "no line"
    if len(quotes) < len(sentences):
        lines = f"{len(quotes)} of {lines}"
    rates = pair.rates(row)
    return Quotes(
        quotes,
        COLOURS[text],
        rate=float(rates[text]),
        highest_rate=float(rates.max()),
        title=f"{side.name} ({lines})",
        width=SIDE_WIDTH,
    )


def varied_first(lines: list[str], word: str) -> list[str]:
    """Only the first few are in sight, so a line waits if an earlier one has the same phrase."""
    seen: Counter[tuple[str, ...]] = Counter()
    turns = {}
    for line in lines:
        words = split_words(line)
        at = words.index(word) if word in words else 0
        phrase = tuple(words[max(at - 1, 0) : at + 2])
        turns[line] = seen[phrase]
        seen[phrase] += 1
    return sorted(lines, key=turns.__getitem__)


def neighbour_lists(pair: TextPair, usage: Usage, row: int) -> list[Panel]:
    """Two lists if both texts give the word a vector, and one if only one does."""
    known = has_vector(pair, usage.contexts)
    word = pair.words[row]
    if known[:, row].all() and len(usage.shared) > NEIGHBOURS:
        a, b = (usage.vectors(text, np.union1d(usage.shared, [row])) for text in (0, 1))
        left = rankings.RankedList("in A", COLOURS[0], ranked_neighbours(a, b, word, NEIGHBOURS))
        right = rankings.RankedList("in B", COLOURS[1], ranked_neighbours(b, a, word, NEIGHBOURS))
        title = "Its neighbours: words used like it"
        return [Rankings((left, right), numbered=False, title=title, width=MIDDLE_WIDTH)]
    if known[:, row].sum() != 1:
        return []
    text = int(known[:, row].argmax())
    own = np.union1d(np.flatnonzero(known[text])[:MOST_SHARED], [row])
    if len(own) <= NEIGHBOURS:
        return []
    words, cosines = zip(*usage.vectors(text, own).neighbours(word), strict=True)
    bars = Bars(
        words,
        np.array(cosines),
        colour=COLOURS[text],
        digits=2,
        most=1,
        title=f"Neighbours in {LETTERS[text]}, by cosine",
        clicks=[Click("word", words)],
        width=MIDDLE_WIDTH,
    )
    return [bars]


def describe_rates(pair: TextPair, row: int) -> Html:
    in_a, in_b = pair.counts[:, row].tolist()
    return safe.fill(
        "{word} occurs {in_a} in A and {in_b} in B.",
        word=safe.word(pair.words[row]),
        in_a=safe.times(in_a),
        in_b=safe.times(in_b),
    )


def describe_neighbours(pair: TextPair, usage: Usage, row: int) -> str:
    known = has_vector(pair, usage.contexts)[:, row]
    if not known.all():
        where = f"in {LETTERS[known.argmin()]}" if known.any() else "in either"
        return (
            f"That is too little to find its neighbours {where}: it takes {FEWEST_USES} uses "
            "among other words. Read its lines."
        )
    if usage.shifts is None:
        return "The texts are too small to tell whether its neighbours differ by more than chance."
    if row not in usage.shared:
        return f"Chance is measured only for the {MOST_SHARED:,} commonest words of both texts."
    at = np.searchsorted(usage.shared, row)
    shifts = usage.shifts
    if not shifts.is_steady[at]:
        return (
            f"That is too little to tell whether its neighbours differ: even two halves of one "
            f"text share only {shifts.baseline[at]:.1f} of its {NEIGHBOURS}."
        )
    verdict = "The texts use it differently"
    if not shifts.is_shifted[at]:
        verdict = "They show no clear difference in its use"
    return (
        f"{verdict}: on average it keeps {shifts.between[at]:.1f} of its {NEIGHBOURS} neighbours "
        f"from one text to the other, and {shifts.baseline[at]:.1f} between two halves of one text."
    )


def describe_collocates(collocates: list[list[Collocate]]) -> str:
    in_a, in_b = ({each.word for each in found} for found in collocates)
    if not (in_a and in_b):
        where = f"in {LETTERS[bool(in_a)]}" if in_a or in_b else "in either"
        return f"No word is found beside it often enough {where}. Read its lines."
    shared = safe.count(len(in_a & in_b), "word") if in_a & in_b else "no word"
    return f"The two lists of words found beside it have {shared} in common."


def how_to_read(pair: TextPair, usage: Usage, row: int) -> str:
    beside = (
        f"The words found beside it are its collocates: they come within {REACH} words of it, and "
        "the bars count how often."
    )
    if usage.shifts is None:
        return f"{beside} {why_too_small(pair, usage)}"
    if not has_vector(pair, usage.contexts)[:, row].all():
        return beside
    return (
        f"{beside} Its neighbours could take its place. They are sought among "
        f"{len(usage.shared):,} words that are common in both texts. A line joins a word that "
        "is in both lists, which are from the whole texts, but the "
        "averages compare halves, so that both rest on the same amount of text. A difference is "
        f"clear when the averages are {CLEAR_SHIFT} or more apart."
    )


def work_out(pair: TextPair, row: int, collocates: list[list[Collocate]]) -> Maths:
    maths: Maths = [
        Latex(
            rf"\text{{rate}}_{letter} = {RATE_IN} \times \frac{{{count}}}{{{size}}}"
            rf" = {RATE_IN * count / size:.1f}"
        )
        for letter, count, size in zip(LETTERS, pair.counts[:, row], pair.sizes, strict=True)
    ]
    for text, found in enumerate(collocates):
        for best in found[:1]:
            own, other = pair.counts[text, [row, pair.words.index(best.word)]]
            about = safe.fill(
                "Collocates are chosen by Dice's coefficient: twice the meetings, over the two "
                "words' counts. The highest in {letter} is {word}.",
                letter=LETTERS[text],
                word=safe.word(best.word),
            )
            dice = rf"\frac{{2 \times {best.meetings}}}{{{own} + {other}}} = {best.dice:.3f}"
            maths = [*maths, about, Latex(dice)]
    return maths
