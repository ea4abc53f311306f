"""One pass through the feed-forward network, from a few words to its guess at the next."""

import numpy as np

from explorer.analysis.word_reading import context_size, read_ending
from explorer.counts.ngram_counts import END, START, UNKNOWN
from explorer.figures import safe
from explorer.figures.figure import Figure, Frame, Latex
from explorer.figures.panels import guess_bars
from explorer.figures.safe import Html
from explorer.models.feedforward import feedforward, read_context
from explorer.views.common.passages import choose_text, tell_if_not_english
from explorer.views.common.word_tokens import UNFINISHED_SENTENCE, explain_cut, explain_unknown
from explorer.views.next_word.analysis.word_network import NetworkPass, run_network
from explorer.views.next_word.panels.word_funnel import WordFunnel
from explorer.views.page import Page

MARKS = {UNKNOWN: " (some word that it does not know)", END: " (the end of the story)"}


def network(page: Page) -> Figure:
    model = page.model("feedforward")
    text = choose_text(page, UNFINISHED_SENTENCE, unfinished=True)
    tell_if_not_english(page, text)

    reading = read_ending(model, text, most=context_size(model))
    result = run_network(model, reading.ids)

    panels = [funnel(result), guess_bars(result.guesses, title="4. Scores become chances")]
    return Figure(
        [Frame(panels, notice=describe(result))],
        notes=[explain_cut(reading), explain_start_marks(result), explain_unknown(reading)],
        maths=[work_out(result)],
        code=[read_context, feedforward],
    )


def funnel(result: NetworkPass) -> WordFunnel:
    best = [word for word, _ in result.guesses]
    return WordFunnel(
        result.context,
        result.embedded,
        result.hidden,
        best,
        scores=np.sort(result.scores)[::-1][: len(best)],
        vocab=len(result.scores),
        width=44,
    )


def describe(result: NetworkPass) -> Html:
    best, chance = result.guesses[0]
    return safe.fill(
        "The network expects {best}{meaning}, at {chance}. It can never see more than {reach} "
        "tokens back: that limit is what attention removes.",
        best=safe.word(best),
        meaning=MARKS.get(best, ""),
        chance=safe.percent(chance),
        reach=len(result.context),
    )


def explain_start_marks(result: NetworkPass) -> str:
    if START not in result.context:
        return ""
    return f"The start mark {START} fills each place before the text begins."


def work_out(result: NetworkPass) -> Latex:
    """The largest score is taken from all of them first, which keeps the powers small."""
    _, chance = result.guesses[0]
    largest = result.scores.max()
    total = np.exp(result.scores - largest).sum()
    return Latex(
        rf"P = \text{{softmax}}\big(W_2 \tanh(W_1 [e_1, \dots, e_{len(result.context)}] + b_1) + "
        r"b_2\big) \qquad P_\text{best} = \frac{1}{\sum_w \exp(\text{score}_w - "
        rf"\text{{score}}_\text{{best}})}} = \frac{{1}}{{{total:.3f}}} = {chance:.3f}"
    )
