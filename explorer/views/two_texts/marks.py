"""The words that one text uses more than the other, beside what chance does."""

from explorer.errors import InputError
from explorer.figures import safe
from explorer.figures.figure import Figure, Frame, Latex
from explorer.figures.safe import Html, Sentence
from explorer.views.common.formulas import Maths
from explorer.views.page import Page
from explorer.views.two_texts.analysis.marking_words import (
    FEWEST_WORDS,
    Marks,
    find_marks,
    log_odds_scores,
    prior_counts,
)
from explorer.views.two_texts.analysis.text_pair import TextPair, quarters
from explorer.views.two_texts.choosing import choose_texts
from explorer.views.two_texts.comparing import opening_a_word, page_label, pages_for, pair_of
from explorer.views.two_texts.panels.two_texts import MarkingBars, MarkingWord

LISTED = 10
HOW_TO_READ = (
    "A bar is the difference between a word's two rates, divided by how uncertain that difference "
    "is. The grey band is the noise: the longest bar that "
    "any word gets when one text is cut into random halves."
)


def marks(page: Page) -> Figure:
    choice = choose_texts(page)
    pair = pair_of(page, choice)
    found = page.compute(("marks", choice.key, choice.seed), lambda: find_marks(pair, choice.seed))
    if not found.scores.any():
        raise InputError("The two texts use every word at the same rate. Choose other texts.")

    clear = max(found.is_marking[found.leaning_to(text)].sum() for text in (0, 1))
    notice = describe(pair, found)
    frames = [
        Frame([marking_bars(choice.names, pair, found, ranks)], notice, page_label(ranks))
        for ranks in pages_for(int(clear), LISTED)
    ]
    page.step(len(frames))
    return Figure(
        frames,
        notes=[safe.sentences(HOW_TO_READ, safe.in_app("Click a word to see its lines."))],
        maths=work_out(pair, found),
        code=[log_odds_scores, prior_counts, find_marks, quarters],
    )


def marking_bars(names: list[str], pair: TextPair, found: Marks, ranks: range) -> MarkingBars:
    is_marking = found.is_marking
    words = [
        MarkingWord(
            text,
            pair.words[row],
            score=abs(float(found.scores[row])),
            counts=pair.counts[:, row].tolist(),
            rates=pair.rates(row).tolist(),
            is_clear=bool(is_marking[row]),
        )
        for text in (0, 1)
        for row in found.leaning_to(text)[ranks.start : ranks.stop]
    ]
    return MarkingBars(
        names,
        words,
        noise=found.noise if found.can_tell else 0.0,
        most=float(abs(found.scores).max()),
        clicks=opening_a_word([each.word for each in words]),
    )


def describe(pair: TextPair, found: Marks) -> Sentence:
    if not found.can_tell:
        return (
            f"These texts are too small to tell a real difference from chance, so any bar may be "
            f"luck. A has {safe.count(pair.sizes[0], 'word')} and B has {pair.sizes[1]:,}. Each "
            f"needs {FEWEST_WORDS:,}, in several sentences."
        )
    if not found.is_marking.any():
        return (
            "No word marks either text. Every bar ends inside the grey band, so two halves of one "
            "text differ as much."
        )
    return safe.fill(
        "A word marks a text if its bar goes beyond the noise. Here {of_a}, and {of_b}.",
        of_a=describe_side(pair, found, 0, "A"),
        of_b=describe_side(pair, found, 1, "B"),
    )


def describe_side(pair: TextPair, found: Marks, text: int, letter: str) -> Html:
    rows = found.leaning_to(text)
    count = int(found.is_marking[rows].sum())
    if count == 0:
        return safe.fill("no word marks {}", letter)
    template = "only {word} marks {letter}"
    if count > 1:
        template = "{count:,} words mark {letter}, above all {word}"
    return safe.fill(template, count=count, letter=letter, word=safe.word(pair.words[rows[0]]))


def work_out(pair: TextPair, found: Marks) -> Maths:
    row = abs(found.scores).argmax()
    prior = prior_counts(*pair.counts)
    a, b = (f"{count:.1f}" for count in pair.counts[:, row] + prior[row])
    all_a, all_b = (f"{size + prior.sum():.0f}" for size in pair.sizes)
    return [
        safe.fill(
            "The longest bar is that of {word}. So that a rare word cannot get an extreme score, "
            "both texts are first lengthened by {length:,.0f} imagined words, of which {uses:,.1f} "
            "are this one. The score is then the difference of its log-odds, over the standard "
            "deviation of that difference (Monroe, Colaresi and Quinn 2008).",
            word=safe.word(pair.words[row]),
            length=prior.sum(),
            uses=prior[row],
        ),
        Latex(
            rf"z = \frac{{\ln\frac{{{a}}}{{{all_a} - {a}}} - \ln\frac{{{b}}}{{{all_b} - {b}}}}}"
            rf"{{\sqrt{{\frac{{1}}{{{a}}} + \frac{{1}}{{{b}}}}}}}"
            rf" = {found.scores[row]:.1f}"
        ),
    ]
