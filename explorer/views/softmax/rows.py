"""Which rows of the output table each objective touches, to learn one word."""

import math
from functools import partial

import numpy as np

from explorer.analysis.word_reading import WordsRead, last_word, read_ending
from explorer.figures import safe
from explorer.figures.figure import Code, Figure, Frame, Latex
from explorer.figures.panels import Bars, Click, Panel
from explorer.figures.safe import Html
from explorer.models.output_layers import OBJECTIVES, FullSoftmax
from explorer.views.common.formulas import Maths
from explorer.views.common.passages import choose_text
from explorer.views.common.word_tokens import UNFINISHED_SENTENCE, explain_unknown
from explorer.views.page import Page
from explorer.views.softmax.analysis.softmax_shortcuts import (
    TouchedRows,
    build_layers,
    find_touched_rows,
)
from explorer.views.softmax.panels.scored_rows import ScoredRows

MOST_NAMED = 7
KEY = (
    "To score a word, the network multiplies its hidden vector with one row of its output table. "
    "The first three rows belong to the marks <s>, </s> and <UNK>."
)
ABOUT = {
    "full": "Every word is scored, so that the chances can add up to 100%.",
    "shortlist": "The 500 commonest words have a row each, and all the rarer ones share one.",
    "balanced": "Each row is a yes-or-no question, which halves the words that are left.",
    "huffman": "Each row is a yes-or-no question, and common words take fewer questions.",
    "sampled": "The word competes only with 50 that are drawn at random.",
    "nce": "Noise-contrastive estimation asks of it, and of 50 drawn words: real, or noise?",
    "negative": "Real, or noise? Asked more simply, it gives good vectors but no probabilities.",
}


def rows(page: Page) -> Figure:
    model = page.model("feedforward")
    ngram = page.model("ngram")
    text = choose_text(page, f"{UNFINISHED_SENTENCE} apple")
    with page.popover():
        seed = page.seed()
    open_objective = list(OBJECTIVES)[page.step(len(OBJECTIVES))]

    word, marks_after = last_word(text)
    reading = read_ending(model, word, most=1)
    layers = page.compute("output layers", partial(build_layers, ngram))
    touched = find_touched_rows(layers, reading.ids[0], seed)

    words = model.labels(range(reading.vocab))
    frames = [
        Frame(
            [picture(touched[name], words, reading.ids[0]), count_bars(touched, lit=at)],
            notice=describe(name, touched[name], reading),
            label=OBJECTIVES[name],
        )
        for at, name in enumerate(OBJECTIVES)
    ]
    return Figure(
        frames,
        pace=3000,
        notes=[explain_unknown(reading), explain_choice(marks_after), KEY],
        maths=formulas(reading.vocab),
        code=code_of(layers[open_objective]),
    )


def picture(touched: TouchedRows, words: list[str], target: int) -> Panel:
    if touched.own_row is None:
        return question_bars(touched.words_left, len(words), words[target])
    names = words
    if touched.table_size < len(words):
        names = [*words[: touched.table_size - 1], "any rarer word"]
    is_sample = len(touched.rows) < touched.table_size
    return ScoredRows(
        names,
        touched.rows,
        answer=touched.own_row,
        named=spread_out([row for row in touched.rows if is_sample and row != touched.own_row]),
        slots=len(words),
        title="One square for each word's row, commonest first. The lit ones are scored",
        width=40,
    )


def spread_out(rows: list[int]) -> list[int]:
    """A few of the sorted rows, as evenly spaced over the table as they can be."""
    if not rows:
        return []
    wanted = np.linspace(rows[0], rows[-1], MOST_NAMED)
    nearest = np.abs(np.subtract.outer(wanted, rows)).argmin(axis=1)
    return sorted({rows[at] for at in nearest})


def question_bars(words_left: list[int], vocab: int, word: str) -> Bars:
    questions = [f"question {number}" for number in range(1, len(words_left) + 1)]
    return Bars(
        ["at first", *questions],
        np.array([vocab, *words_left]),
        digits=0,
        title=f"Words that are still possible after each question, until only “{word}” is left",
        width=40,
    )


def count_bars(touched: dict[str, TouchedRows], lit: int) -> Bars:
    return Bars(
        [OBJECTIVES[name] for name in touched],
        np.array([len(each.rows) for each in touched.values()]),
        lit=[lit],
        digits=0,
        title="Rows scored",
        width=22,
        clicks=[Click("step")],
    )


def describe(objective: str, touched: TouchedRows, reading: WordsRead) -> Html:
    count = safe.fill(
        "To learn that the next word is {word}{as_read}, this touches {touched:,} of its "
        "{total:,} rows.",
        word=safe.word(reading.tokens[0]),
        as_read=", which the model knows only as <UNK>" if reading.unknown else "",
        touched=len(touched.rows),
        total=touched.table_size,
    )
    repeats = ""
    if touched.repeats:
        repeats = f"Here {safe.count(touched.repeats, 'draw')} repeated a row."
    return safe.sentences(count, ABOUT[objective], repeats)


def explain_choice(marks_after: list[str]) -> str:
    passed_over = " The marks after it are passed over." if marks_after else ""
    return f"Only the text's last word matters here.{passed_over}"


def formulas(vocab: int) -> Maths:
    return [
        Latex(
            r"\text{short list: } P(w) = (1 - \tau) P_\text{net}(w) \text{ or } \tau "
            r"P_\text{ngram}(w \mid \text{tail}) \qquad \text{tree: } P(w) = \prod_\text{path} "
            r"\sigma(\pm u_\text{node} \cdot h)"
        ),
        Latex(
            r"\text{importance sampling: } P(w) \approx \frac{\exp(a_w - \ln k q_w)}"
            r"{\sum_{v \in \{w\} \cup \text{drawn}} \exp(a_v - \ln k q_v)}"
        ),
        Latex(
            r"\text{NCE: } P(\text{real} \mid w) = \sigma(a_w - \ln k q_w) \qquad "
            rf"\log_2 {vocab} = {math.log2(vocab):.1f}"
        ),
        "h is the hidden vector, u an output row, and a = u · h a word's score. k words are "
        "drawn, each with chance q. τ is the chance that the word is not on the short list.",
    ]


def code_of(layer: FullSoftmax) -> list[Code]:
    kind = type(layer)
    return [
        Code(kind.touched),
        Code(kind.loss, note="This did not run here. It is how training uses those rows."),
        Code(kind.log_probabilities, note="This did not run here. It scores every word."),
    ]
