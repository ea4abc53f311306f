"""Words by the words around them: the sliding window, PPMI and SVD."""

from functools import partial

import numpy as np
import streamlit as st

from explorer.counts import matrices
from explorer.text.vocabulary import encode
from explorer.ui import (
    address,
    cache,
    controls,
    counting,
    parts,
    safe,
    shell,
    spaces,
    texts,
    waiting,
)
from explorer.ui.figures import board
from explorer.ui.figures.board import Frame
from explorer.ui.figures.panels import Axis, Bars, Click, Heat
from explorer.ui.parts import Folds
from explorer.ui.views.documents import choose_rows, open_text
from explorer.ui.views.training import choose_words, note_cut, window_text

WINDOW, BY_DISTANCE = address.whole("window", 2, 1, counting.WIDEST), address.flag("distance")
MEASURE = address.choice(
    "measure", {"counts": "Counts", "probability": "Probabilities", "ppmi": "PPMI"}
)


def window_controls() -> tuple[int, bool]:
    return controls.number("Window", WINDOW, width=8), controls.switch(
        "Weigh by 1 ÷ distance", BY_DISTANCE
    )


def show_window() -> Folds:
    with controls.row():
        every = choose_words("the cat sat on the mat and the dog sat on the rug", 20, short=True)
        window, by_distance = window_controls()
    words = every[:20]
    text = encode([words])
    pairs = [matrices.pairs_at(text, distance) for distance in range(1, window + 1)]
    whole = matrices.co_occurrence(pairs, by_distance=by_distance).toarray()
    filled, frames, step = np.zeros_like(whole), [], address.step(len(words), 2)
    for centre, own in enumerate(text.ids.tolist()):
        around = [at for at in range(len(words)) if 0 < abs(at - centre) <= window]
        filled = filled.copy()
        np.add.at(
            filled[own],
            text.ids[around],
            [1 / abs(at - centre) if by_distance else 1 for at in around],
        )
        heat = Heat(
            filled,
            Axis(text.words, "centre", "query", own),
            Axis(text.words, "in its window", "key"),
            "count",
            limit=float(whole.max()),
            digits=int(by_distance),
        )
        sentence = safe.fill(
            "The row of {} gains {} for each of {}. Words that are used alike will end up with "
            "rows that are alike.",
            safe.word(words[centre]),
            "1 ÷ distance" if by_distance else "1",
            safe.words([words[at] for at in around]),
        )
        frames.append(
            Frame(
                [heat],
                sentence,
                f"Word {centre + 1}: {words[centre]}",
                window_text(words, centre, window, step),
            )
        )
    board.play(frames, step, taken=23.2)
    note_cut(every, 20)
    formula = (
        rf"M_{{ab}} = \sum_{{i:\, w_i = a}} \;\; \sum_{{0 < |i - j| \le {window},\; w_j = b}} "
        + (r"\frac{1}{|i - j|}" if by_distance else "1")
        + rf" \qquad \text{{in all: }} {whole.sum():g}"
    )
    return Folds(lambda: st.latex(formula), [matrices.pairs_at, matrices.co_occurrence])


def telling_rows(source: texts.Source, found: counting.Matrices) -> list[int]:
    """Two very common words, a telling one, and the company that it keeps."""
    words = found.text.words[: counting.MATRIX_WORDS]
    row = words.index(
        "ball" if source.id == "stories" else spaces.peculiar_word(source.corpus, words)
    )
    company = found.ppmi[[row]].toarray()[0] * np.log(found.text.counts[: len(words)]) ** 3
    return list(dict.fromkeys([0, 1, row, *np.argsort(-company)[:7].tolist()]))[:9]


def show_ppmi() -> Folds:
    with controls.row():
        source, found = open_text("stories")
        rows = choose_rows(found.text.words[: counting.MATRIX_WORDS], telling_rows(source, found))
        measure = controls.buttons(
            "Show",
            MEASURE,
        )
        with controls.more():
            window, by_distance = window_controls()
    key = ("co-occurrence", source.corpus.digest, window, by_distance)
    counts = cache.shared.compute(
        key, partial(matrices.co_occurrence, found.pairs[:window], by_distance=by_distance)
    )
    ppmi = cache.shared.compute((*key, "ppmi"), partial(matrices.ppmi, counts))
    totals, seen = counts.sum(axis=1)[rows], counts[rows][:, rows].toarray()
    tables = {
        "counts": seen,
        "probability": seen / totals[:, None].clip(1e-9),
        "ppmi": ppmi[rows][:, rows].toarray(),
    }
    words = [found.text.words[each] for each in rows]
    row, column = (
        address.whole(name, at, 0, len(rows) - 1) for name, at in [("row", 2), ("column", 3)]
    )
    a, b, values = row.get(), column.get(), tables[measure]
    heat = Heat(
        values,
        Axis(words, "centre", "query", a),
        Axis(words, "in its window", "key", b),
        MEASURE.labels[measure],
        limit=float(values.max()),
        digits={"counts": 0, "probability": 3, "ppmi": 1}[measure],
        key=True,
        clicks=[Click(row), Click(column, by="column")],
    )
    board.show(heat, taken=22)
    expected = float(totals[a] * totals[b] / max(counts.sum(), 1e-9))
    parts.notice(
        "{} is near {} {:,.4g} times, {:.1%} of its company. Chance would give {:,.3g}, so their "
        "PPMI (positive pointwise mutual information) is {:.1f}. Counts favour common words; PPMI "
        "favours telling ones.",
        safe.word(words[b]),
        safe.word(words[a]),
        float(seen[a, b]),
        float(tables["probability"][a, b]),
        expected,
        float(tables["ppmi"][a, b]),
    )
    parts.caption(
        "The whole matrix covers the {:,} commonest words, and {:.0%} of its cells are 0.",
        counts.shape[0],
        1 - counts.nnz / counts.shape[0] ** 2,
    )
    counting.explain(source.corpus)
    formula = (
        rf"\text{{PPMI}} = \max\left(0, \log_2 \frac{{P(a, b)}}{{P(a) P(b)}}\right) = "
        rf"\max\left(0, \log_2 \frac{{{seen[a, b]:g}}}{{{expected:.3f}}}\right) = "
        rf"{tables['ppmi'][a, b]:.2f}"
    )
    return Folds(lambda: st.latex(formula), [matrices.ppmi])


def show_svd() -> Folds:
    from explorer.charts import lines

    with controls.row():
        source, found = open_text("stories")
        svd, words = found.svd, found.text.words
        param = address.text("word", words[telling_rows(source, found)[:3][-1]])
        controls.text("Word", param)
        rank = controls.slider("Rank: patterns kept", address.whole("rank", 50, 1, len(svd.sizes)))
    vectors = counting.svd_vectors(source.corpus, rank)
    word = spaces.find_word(vectors, param, source.corpus)
    columns, trained = st.columns([1, 1, 1.9], gap="medium"), None
    for column, values, title in zip(
        columns, (svd.sizes, svd.errors), ("singular value", "reconstruction error"), strict=False
    ):
        with column:
            points = [(title, number, float(value)) for number, value in enumerate(values, start=1)]
            parts.chart(
                lines.curves(
                    points, "rank", title, rule=rank, y_format=".0%" * (values is svd.errors)
                ),
                f"The {title} by rank",
            )
    request = None
    if source.corpus.size >= spaces.FEWEST_TO_TRAIN:
        request = spaces.train(source, ["skipgram"])["skipgram"]
        trained = request.outcome and request.outcome.result.vectors
    near = {
        name: each.neighbours(word, 9)
        for name, each in [("Nearest by SVD", vectors), ("By word2vec", trained)]
        if word and each and word in each
    }
    with columns[2]:
        panels = [
            Bars(
                list(dict(each)),
                np.array([c for _, c in each]),
                digits=2,
                most=1,
                title=name,
                width=11,
                clicks=[Click(param, list(dict(each)))],
            )
            for name, each in near.items()
        ]
        if panels:
            board.show(*panels, taken=24)
    shared = (
        set.intersection(*(set(dict(each)) for each in near.values())) if len(near) == 2 else None
    )
    parts.notice(
        "SVD finds the strongest patterns in the {0:,} × {0:,} PPMI matrix. Keeping {1} leaves an "
        "error of {2:.0%}, and gives each word just {1} numbers. {3}",
        len(vectors), rank, float(svd.errors[rank - 1]),
        "" if shared is None else f"{len(shared)} of this word's neighbours are word2vec's too.",
    )  # fmt: skip
    if request and not request.outcome:
        waiting.watch([request], "Training word2vec on this text, to compare")
    shell.link(
        "map",
        "See these vectors on the map",
        model="counts",
        source=source.id,
        rank=str(rank),
        word=word or "",
    )
    counting.explain(source.corpus)
    formula = (
        rf"M \approx U_{{{rank}}} \Sigma_{{{rank}}} V_{{{rank}}}^\top \qquad "
        rf"\frac{{\lVert M - M_{{{rank}}} \rVert}}{{\lVert M \rVert}} = "
        rf"{svd.errors[rank - 1]:.3f} \qquad \text{{window }} {counting.SVD_WINDOW}, "
        rf"\text{{ weighed by distance}}"
    )
    return Folds(lambda: st.latex(formula), [matrices.truncated_svd, matrices.Svd.vectors])
