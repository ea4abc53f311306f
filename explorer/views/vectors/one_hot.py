"""Three ways to give words numbers, of which only the learned one says what is like what."""

import numpy as np

from explorer.figures import safe
from explorer.figures.figure import Figure, Frame, Latex
from explorer.figures.panels import Bars, NumberRows
from explorer.views.common.formulas import Maths
from explorer.views.page import Page
from explorer.views.vectors.analysis.vector_basics import cosines_with, misleading_ids, one_hot
from explorer.views.vectors.controls import ChosenWords, choose_words
from explorer.views.vectors.experiments import FEW_WORDS
from explorer.views.vectors.rows import CHOOSE_ROW, colour_limit, ordinals

TABLE_WIDTH = 38
BARS_WIDTH = 26


def ids_and_one_hot(page: Page) -> Figure:
    words = choose_words(page, FEW_WORDS, misleading_ids)
    page.step(3)

    ids = [words.vectors.row(word) for word in words.words]

    frames = [by_id(words, ids), by_one_hot(words, ids), by_learned_vector(words)]
    return Figure(
        frames, pace=3000, maths=work_out(len(words.vectors)), code=[one_hot, cosines_with]
    )


def by_id(words: ChosenWords, ids: list[int]) -> Frame:
    gaps = np.abs(np.array(ids) - ids[words.chosen])
    nearest = min(others_of(words), key=lambda row: gaps[row])
    table = NumberRows(
        words.words,
        np.array(ids)[:, None],
        headings=["id"],
        digits=0,
        lit=[words.chosen],
        title=f"Each word's place in a list of {len(words.vectors):,} words",
        width=TABLE_WIDTH,
        clicks=CHOOSE_ROW,
    )
    bars = against_chosen(words, gaps, title=f"How far from the id of “{words.word}”", digits=0)
    alike = most_alike(words)
    verdict = safe.fill("though {} is more like it", safe.word(words.words[alike]))
    if gaps[alike] == gaps[nearest]:
        nearest = alike
        verdict = safe.as_html("which happens to be most like it too")
    if len(words.words) == 2:
        verdict = safe.as_html("the only other word here. Type a third to compare")
    notice = safe.fill(
        "The simplest plan gives each word one number, its <i>id</i>. That puts {word} nearest to "
        "{nearest}, {verdict}. An id is only a place in a list, here sorted by how common words "
        "are, and not by what they mean.",
        word=safe.word(words.word),
        nearest=safe.word(words.words[nearest]),
        verdict=verdict,
    )
    return Frame([table, bars], notice=notice, label="Ids")


def by_one_hot(words: ChosenWords, ids: list[int]) -> Frame:
    size = len(words.vectors)
    coded = one_hot(ids)
    steps = np.diff(coded.columns, prepend=-1, append=size)
    table = NumberRows(
        words.words,
        coded.rows,
        headings=[f"{column:,}" for column in coded.columns],
        limit=colour_limit(coded.rows),
        digits=0,
        lit=[words.chosen],
        skips=np.flatnonzero(steps > 1).tolist(),
        title=f"{size:,} numbers for each word: a 1 at its id, and 0 everywhere else",
        width=TABLE_WIDTH,
        clicks=CHOOSE_ROW,
    )
    notice = safe.fill(
        "A <i>one-hot</i> vector gives each word a column of its own. No two words have a 1 in "
        "the same column, so every dot product between them is 0: {word} is equally unlike every "
        "other word.",
        word=safe.word(words.word),
    )
    bars = cosine_bars(words, cosines_with(coded.rows, words.chosen))
    return Frame([table, bars], notice=notice, label="One-hot vectors")


def by_learned_vector(words: ChosenWords) -> Frame:
    rows = words.rows
    cosines = cosines_with(rows, words.chosen)
    nearest = most_alike(words)
    table = NumberRows(
        words.words,
        rows,
        headings=ordinals(rows.shape[1]),
        limit=colour_limit(rows),
        lit=[words.chosen],
        title=f"{rows.shape[1]} numbers for each word, learned from text",
        width=TABLE_WIDTH,
        clicks=CHOOSE_ROW,
    )
    notice = safe.fill(
        "Learned vectors, or <i>embeddings</i>, share all their columns, so words can be more or "
        "less alike. Of these words, {nearest} is most like {word}, with a cosine of {cosine}.",
        nearest=safe.word(words.words[nearest]),
        word=safe.word(words.word),
        cosine=safe.number(cosines[nearest], 2),
    )
    return Frame([table, cosine_bars(words, cosines)], notice=notice, label="Learned vectors")


def most_alike(words: ChosenWords) -> int:
    cosines = cosines_with(words.rows, words.chosen)
    return max(others_of(words), key=lambda row: cosines[row])


def others_of(words: ChosenWords) -> list[int]:
    return [row for row in range(len(words.words)) if row != words.chosen]


def cosine_bars(words: ChosenWords, cosines: np.ndarray) -> Bars:
    return against_chosen(words, cosines, title=f"Cosine with “{words.word}”", digits=2)


def against_chosen(words: ChosenWords, values: np.ndarray, title: str, digits: int) -> Bars:
    return Bars(
        words.words, values, digits=digits, title=title, width=BARS_WIDTH, clicks=CHOOSE_ROW
    )


def work_out(size: int) -> Maths:
    return [
        f"A one-hot vector has {size:,} numbers. In a dot product, each 1 meets a 0:",
        Latex(r"(1, 0, 0, \dots) \cdot (0, 1, 0, \dots) = 1 \times 0 + 0 \times 1 + 0 + \dots = 0"),
        "Models still start from ids. An id picks the word's row from a matrix E of learned "
        "vectors, which is the same as multiplying E by the one-hot vector:",
        Latex(r"(0, 1, 0, \dots)\, E = \text{the second row of } E"),
    ]
