"""The embedding map, and how far it can be trusted."""

import re
from collections import Counter
from collections.abc import Callable
from functools import partial
from itertools import pairwise

import numpy as np
import streamlit as st

from explorer.embeddings.clusters import Clusters, find_clusters
from explorer.embeddings.vectors import Vectors
from explorer.errors import InputError
from explorer.projection import distortion, methods
from explorer.text.words import mark_word
from explorer.ui import address, atlas, cache, controls, formulas, layouts, parts, safe, spaces
from explorer.ui.atlas import Atlas
from explorer.ui.figures import board, word_map
from explorer.ui.figures.panels import Arrows, Dots, Plane, Table, bounds_of
from explorer.ui.layouts import CAMERA, METHOD, METRIC
from explorer.ui.parts import Folds

CLUSTER, ONLY = address.whole("cluster", -1, -1, 9), address.text("only", "")
AROUND = address.whole("around", 0, 0, 500)


def open_map(more: Callable[[Atlas], None]) -> tuple[Atlas, address.Param[str], str | None] | None:
    row = controls.row()
    with row:
        open_atlas = atlas.choose()
    if (chosen := open_atlas()) is None:
        return None
    param = address.text("word", chosen.example)
    with row:
        controls.text("Find a word", param, resets=[CAMERA])
        controls.buttons("Projection", METHOD, resets=[CAMERA])
        with controls.more():
            more(chosen)
            layouts.options()
    return (
        chosen,
        param,
        spaces.find_word(chosen.vectors, param, chosen.corpus if chosen.own else None),
    )


def neighbours_of(vectors: Vectors, word: str, k: int = 10) -> list[tuple[str, float]]:
    return (vectors.neighbours if METRIC.get() == "cosine" else vectors.closest)(word, k)


def colour_param(chosen: Atlas) -> address.Choice:
    labels = {f"label{n}": safe.shorten(name) for n, name in enumerate(chosen.labels)}
    return address.choice("colour", {"cluster": "Cluster", "frequency": "Frequency"} | labels)


def map_options(chosen: Atlas) -> None:
    controls.menu("Colour by", colour_param(chosen), resets=[CLUSTER])
    controls.slider("Isolate the word and this many neighbours", AROUND, resets=[CAMERA, ONLY])
    controls.text("Or isolate these words", ONLY, resets=[CAMERA, AROUND])


def groups_of(chosen: Atlas, colour: str) -> Clusters:
    if colour == "cluster":
        key = ("clusters", chosen.key, chosen.rows.tobytes())
        return cache.shared.compute(key, partial(find_clusters, chosen.vectors, chosen.rows))
    if colour == "frequency":
        ranks = np.full(len(chosen.vectors), len(chosen.rows) - 1)
        ranks[chosen.rows] = np.arange(len(chosen.rows))
        edges = [
            0,
            *(edge for edge in (30, 100, 300, 1000, 3000, 10_000) if edge < len(chosen.rows)),
            len(chosen.rows),
        ]
        names = [[f"ranks {low + 1:,} to {high:,}"] for low, high in pairwise(edges)]
        return Clusters(np.searchsorted(edges, ranks, side="right") - 1, names)
    values = list(chosen.labels.values())[int(colour.removeprefix("label"))]
    common = {value: n for n, (value, _) in enumerate(Counter(values).most_common(9))}
    numbers = np.array([common.get(value, 9) for value in values])
    return Clusters(
        numbers,
        [[safe.shorten(value) or "(blank)"] for value in common]
        + [["others"]] * bool(numbers.max() == 9),
    )


def isolated(vectors: Vectors, word: str | None) -> np.ndarray | None:
    typed = list(dict.fromkeys(filter(None, re.split(r"[ ,;\n]+", ONLY.get()))))
    if word and AROUND.get() and not typed:
        typed = [word, *dict(neighbours_of(vectors, word, AROUND.get()))]
    if not typed:
        return None
    known = [vectors.row(each) for each in typed if each in vectors]

    def release() -> None:
        for param in (ONLY, AROUND, CAMERA):
            param.clear()

    with st.container(horizontal=True, vertical_alignment="center"):
        unknown = [each for each in typed if each not in vectors]
        lacking = (
            safe.fill(" No vector: {}.", safe.words(unknown[:8])) if unknown else safe.Html("")
        )
        parts.message(
            safe.fill(
                "{} projected afresh, without the rest.{}", safe.count(len(known), "word"), lacking
            )
        )
        st.button("Show all words", on_click=release)
    if not known:
        raise InputError("None of the words to isolate has a vector. Type others under More.")
    return np.unique(known)


def show_map() -> Folds | None:
    if (opened := open_map(map_options)) is None:
        return None
    chosen, param, word = opened
    vectors, only, colour = chosen.vectors, isolated(chosen.vectors, word), colour_param(chosen)
    placement = layouts.place(chosen, only)
    placement.watch()
    neighbours = neighbours_of(vectors, word) if word else []
    word_map.show(
        vectors,
        placement,
        groups_of(chosen, colour.get()),
        word,
        neighbours,
        params=[param, CAMERA, CLUSTER, ONLY],
        approach=param.given and only is None,
        surround=chosen.corpus is None,
        look={
            "counted": "the text" if chosen.own else "Wikipedia",
            "metric": METRIC.get(),
            "legend": colour.labels[colour.get()],
            "ordered": colour.get() == "frequency",
            "taken": 21.2
            + 3 * sum([word is None, bool(placement.awaited), only is not None])
            + chosen.taken,
        },
    )
    if word is None or not neighbours:
        return None
    nearest, measure = neighbours[0]
    parts.notice(
        "In all {} dimensions, the word nearest to {} is {} ({} {:.2f}). {}",
        vectors.matrix.shape[1], safe.word(word), safe.word(nearest),
        "cosine" if METRIC.get() == "cosine" else "distance", measure,
        "A flat picture must distort, so trust the list over the dots."
        if np.isfinite(placement.layout[vectors.row(word), 0])
        else "The chosen word is not on this map.",
    )  # fmt: skip
    capped = only is None and len(placement.rows) < min(int(layouts.SIZE.get()), len(chosen.rows))
    parts.caption(
        "Drawn: {:,} of {:,} words, the commonest, and those near the chosen one. {} "
        "Clusters are found in the full space; the gaps between them mean little.",
        len(placement.rows), len(chosen.rows),
        f"Layouts are worked out here for at most {layouts.MOST_LIVE_POINTS:,}." * capped,
    )  # fmt: skip
    if chosen.corpus:
        count, lines = chosen.corpus.counts[word], chosen.corpus.lines_with(word, 5)
        parts.write(
            safe.fill("<p>{} occurs <b>{}</b> in the text.</p>", safe.word(word), safe.times(count))
        )
        parts.excerpts([mark_word(line, word) for line in lines])
    return Folds(
        partial(formulas.cosine, vectors, word, nearest),
        [Vectors.neighbours, Vectors.nearest, getattr(methods, METHOD.get())],
    )


def show_trust() -> Folds | None:
    if (opened := open_map(lambda _: None)) is None or (word := opened[2]) is None:
        return None
    chosen, vectors = opened[0], opened[0].vectors
    placement = layouts.place(chosen)
    placement.watch()
    if len(placement.rows) < 4:
        raise InputError("So few words always fit in a plane. Choose a longer text.")
    if not np.isfinite(placement.layout[vectors.row(word), 0]):
        raise InputError("This word is too rare to be on this map. Choose another, or PCA.")
    table = vectors.unit if METRIC.get() == "cosine" else vectors.matrix
    key = ("trust", chosen.key, METRIC.get(), placement.layout[placement.rows].tobytes())
    with st.spinner("Judging the map"):
        trust, variance = cache.shared.compute(
            key,
            lambda: (
                distortion.judge(table[placement.rows], placement.layout[placement.rows]),
                distortion.explained_variance(table[placement.rows]),
            ),
        )

    rows = np.array(list(dict.fromkeys([vectors.row(word), *placement.rows.tolist()])))
    xy, k = placement.layout[rows], trust.k
    true, seeming = (
        distortion.ranks_from(table[rows], 0),
        distortion.ranks_from(xy.astype(float), 0),
    )
    kinds = {
        "kept": ((true <= k) & (seeming <= k), "accent"),
        "false": ((true > k) & (seeming <= k), "7"),
        "far away": ((true <= k) & (seeming > k), "4"),
    }
    found = {
        name: sorted(np.flatnonzero(inside[1:]) + 1, key=true.__getitem__)
        for name, (inside, _) in kinds.items()
    }
    dots = [
        Dots(xy[found[name]], [vectors.words[rows[at]] for at in found[name]], colour)
        for name, (_, colour) in kinds.items()
    ]
    dots.insert(0, Dots(xy[:1], [word], strong=True))
    close = bounds_of(xy[seeming <= min(3 * k, len(rows) - 1)])
    lost = [Arrows.between(xy[0], xy[found["far away"]], colour="4", head=False, faint=True)]
    listed = [
        [vectors.words[rows[at]], name, f"#{true[at]:,}", f"#{seeming[at]:,}"]
        for name in ("false", "far away")
        for at in found[name][:6]
    ]
    board.show(
        Plane(
            [*dots, Dots(xy[np.argsort(seeming)[k + 1 : 80]], colour="muted", hollow=True)],
            lost,
            close,
            title="Close up: red dots are false neighbours",
            width=22,
        ),
        Plane(
            [dots[0], dots[3], Dots(xy[:: len(xy) // 700 + 1], colour="#8b88a055")],
            lost,
            title="The whole map: blue ones are true, but landed far",
            width=22,
        ),
        Table(["Word", "Is", "True rank", "On the map"], listed, width=19),
        taken=22.4 + chosen.taken + 3 * bool(placement.awaited),
    )
    parts.notice(
        "Of the {} dots nearest to {}, {} among its true neighbours. Over the map, {} keeps "
        "{:.0%} of true neighbours, with a trustworthiness of {:.2f} (1 is perfect, 0.5 is "
        "chance). PCA's two directions hold {:.0%} of the variance.",
        k, safe.word(word), f"{len(found['kept'])} {'is' if len(found['kept']) == 1 else 'are'}",
        methods.METHODS[placement.method], trust.kept, trust.trustworthiness, variance,
    )  # fmt: skip
    parts.caption(
        "Ranks are among the {:,} words drawn, and the map is judged at {:,} of them.",
        len(rows),
        trust.judged,
    )
    formula = (
        r"T = 1 - \frac{2}{m k (2n - 3k - 1)} \sum_i \sum_{j \text{ near } i \text{ on the map}} "
        r"\max(0, \text{true rank}_{ij} - k) = "
        + (
            rf"{trust.trustworthiness:.3f} \qquad m = {trust.judged},\ n = "
            rf"{len(placement.rows)},\ k = {k}"
        )
    )
    return Folds(lambda: st.latex(formula), [distortion.judge, distortion.explained_variance])
