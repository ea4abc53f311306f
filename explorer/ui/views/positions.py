"""The two views of the positions page that work on a sentence, with tiny-gpt's word vectors."""

from collections import Counter

import numpy as np
import streamlit as st

from explorer.attention import positions
from explorer.attention.positions import Cell
from explorer.ui import address, bundled, controls, parts, passages, safe
from explorer.ui.experiments import attention as examples
from explorer.ui.figures import board
from explorer.ui.figures.attention import labels
from explorer.ui.figures.panels import Axis, Heat
from explorer.ui.parts import Folds
from explorer.ui.views.position_table import folds_of

SCHEMES = {
    "Index: p": positions.by_index,
    "Fraction: p / (N − 1)": positions.by_fraction,
    "Sinusoidal": positions.sinusoidal,
}
COLUMNS_SHOWN = 4
LONGEST = 12


def show_schemes() -> Folds:
    model = bundled.decoder("tiny-gpt")
    with controls.row():
        passage = passages.choose(model, examples.POSITIONS_SENTENCE, LONGEST)
        before = controls.number("Tokens before it", address.whole("before", 0, 0, 1000))
        after = controls.number("Tokens after it", address.whole("after", 0, 0, 1000))
    ids = passage.ids[1:]
    words, tokens = model.word_vectors(ids), labels(model.tokenizer.labels(ids))
    last, d_model = before + len(ids) - 1, words.shape[1]
    length = last + 1 + after

    panels, sizes, drifts = [], [], []
    for name, scheme in SCHEMES.items():
        table, doubled = scheme(length, d_model), scheme(2 * length, d_model)
        sizes.append(float(np.linalg.norm(table[last]) / np.linalg.norm(words[-1])))
        drifts.append((float(table[last, 0]), float(doubled[last, 0])))
        steady = np.array_equal(table[last], doubled[last])
        verdicts = [
            f"{'✓' if sizes[-1] < 3 else '✗'} The last is {sizes[-1]:.1f} × its word's length",
            "✓ The same in a longer text" if steady else "✗ Different in a longer text",
        ]
        rows, columns = Axis(tokens), Axis.numbered(COLUMNS_SHOWN, "")
        shown, digits = (
            table[before : last + 1, :COLUMNS_SHOWN],
            2 * (scheme is not positions.by_index),
        )
        panels.append(
            Heat(
                shown,
                rows,
                columns,
                "value",
                True,
                max(float(shown.max()), 2.0),
                digits,
                title=name,
                caption="\n".join(verdicts),
            )
        )
    board.show(*panels, taken=23.2)
    parts.notice(
        "These are the first {} of each vector's {} numbers. By index, the position vector of {} "
        "is {:.1f} times as long as its word vector, and only grows. By fraction, position {} is "
        "{:.2f} here but {:.2f} in a text twice as long.",
        COLUMNS_SHOWN, d_model, safe.word(tokens[-1]), sizes[0], last, *drifts[1],
    )  # fmt: skip
    passage.explain()
    return folds_of(Cell(last, 0, d_model), positions.by_index, positions.by_fraction)


def show_shift() -> Folds:
    from explorer.charts.positions import shifts

    model = bundled.decoder("tiny-gpt")
    d_model = model.network.config.d_model
    with controls.row():
        passage = passages.choose(model, examples.POSITIONS_SENTENCE, LONGEST)
        pair = controls.number("Pair of columns", address.whole("pair", 0, 0, d_model // 2 - 1))
    ids, columns = passage.ids[1:], slice(2 * pair, 2 * pair + 2)
    words, tokens = model.word_vectors(ids), labels(model.tokenizer.labels(ids))
    moved = words + positions.sinusoidal(len(ids), d_model)
    commonest = Counter(ids).most_common(1)[0][0]
    twins = [position for position, token in enumerate(ids) if token == commonest]

    titles = f"column {2 * pair} (gets the sine)", f"column {2 * pair + 1} (gets the cosine)"
    figure = shifts(tokens, words[:, columns], moved[:, columns], titles, twins)
    left, right = st.columns([1, 2.1])
    with left:
        parts.chart(
            figure, "Each word's vector, and where its position moves it", square=True, height=22
        )
    first = min(2 * pair, d_model - 12)
    rows, shown = Axis(tokens), Axis([str(first + n) for n in range(12)], "column")
    tables = {
        "Word vector": words,
        "+ position vector": moved - words,
        "= the model's input": moved,
    }
    with right:
        panels = [
            Heat(
                table[:, first : first + 12], rows, shown, "value", True, 2.0, title=name, width=13
            )
            for name, table in tables.items()
        ]
        board.show(*panels, taken=24)
    cell = Cell(twins[-1], 2 * pair, d_model)
    sentence = safe.fill(
        "Hollow dots are two of the {} numbers in tiny-gpt's word vectors; filled dots have the "
        "position added. Each shift has length 1, and turns by {:.3g} rad for each position. ",
        d_model,
        1 / cell.divisor,
    )
    if len(twins) > 1:
        sentence += safe.fill(
            "{} at positions {} and {} starts from one point and ends {:.2f} apart.",
            safe.word(tokens[twins[0]]),
            *twins[:2],
            float(np.linalg.norm(moved[twins[0], columns] - moved[twins[1], columns])),
        )
    parts.notice("{}", sentence)
    passage.explain()
    return folds_of(cell)
