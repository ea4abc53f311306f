"""Which words lie close together?"""

from collections.abc import Callable

import numpy as np
import streamlit as st

from explorer.embeddings.clusters import find_clusters
from explorer.embeddings.settings import ARCHITECTURES
from explorer.embeddings.vectors import Vectors
from explorer.projection import methods
from explorer.text.words import mark_word, split_words
from explorer.ui import (
    address,
    cache,
    controls,
    formulas,
    layouts,
    parts,
    safe,
    spaces,
    waiting,
)
from explorer.ui.experiments import embeddings as examples
from explorer.ui.figures import board, word_map
from explorer.ui.figures.panels import Axis, Heat

VIEWS = {"map": "Map", "cosines": "Cosine table"}
SIZES = {str(size): f"{size:,}" for size in (500, 2_000, 5_000, 30_000)}
MOST_IN_TABLE = 14
CAMERA, CLUSTER = address.numbers("camera"), address.whole("cluster", -1, -1, 9)


def show_map(space: spaces.Space, vectors: Vectors) -> list[str]:
    param = address.text("word", space.example_word("music"))
    with search:
        controls.text("Find a word", param, resets=[CAMERA])
    word = spaces.find_word(vectors, param, space)
    placement = layouts.place(space, model, method, seed, most)
    name = methods.METHODS[method]
    if placement.awaited:
        waiting.watch([placement.awaited], f"This is PCA while {name} is worked out")

    clusters = cache.shared.compute(
        ("clusters", space.key, model, space.rows.tobytes()),
        lambda: find_clusters(vectors, space.rows),
    )
    word_map.show(
        vectors, placement, clusters, word, params=[param, CAMERA, CLUSTER], approach=param.given,
        counted="Wikipedia" if space.is_bundled else "the text",
        surround=space.corpus is None,
        taken=18.2 + 3 * (word is None) + 3 * bool(placement.awaited) + space.about_height,
    )  # fmt: skip
    if word is None:
        return []
    nearest, cosine = vectors.neighbours(word, 1)[0]
    parts.notice(
        "In all {} dimensions, the word nearest to {} is {} (cosine {:.2f}). {}",
        vectors.matrix.shape[1], safe.word(word), safe.word(nearest), cosine,
        "A flat picture must distort, so trust the list over the dots."
        if np.isfinite(placement.layout[vectors.row(word), 0])
        else "It is too rare to be on this map; choose PCA to see it.",
    )  # fmt: skip
    parts.caption(
        "Drawn: the {:,} commonest of {:,} words, and those near the chosen one. "
        "{} Colours are clusters found in the full space; the gaps between them mean little.",
        len(placement.rows),
        len(space.rows),
        f"{name} is worked out here for at most {layouts.MOST_LIVE_POINTS:,}."
        if len(placement.rows) < min(most, len(space.rows))
        else "",
    )
    if space.corpus:
        count, lines = space.corpus.counts[word], space.corpus.lines_with(word, 5)
        parts.write(
            safe.fill("<p>{} occurs <b>{}</b> in the text.</p>", safe.word(word), safe.times(count))
        )
        parts.excerpts([mark_word(line, word) for line in lines])
    return [word, nearest]


def show_cosines(space: spaces.Space, vectors: Vectors) -> list[str]:
    example = "cat dog horse car train red blue"
    if space.corpus:
        word = space.example_word("")
        example = " ".join([word, *dict(vectors.neighbours(word, 3)), *vectors.words[:3]])
    with search:
        typed = split_words(controls.text("A few words", address.text("words", example), live=True))
    typed = list(dict.fromkeys(typed))
    known = [word for word in typed[:MOST_IN_TABLE] if word in vectors]
    for word in [word for word in typed[:MOST_IN_TABLE] if word not in vectors]:
        near = vectors.near_spellings(word, 3)
        advice = safe.fill(" Did you mean {}?", safe.words(near)) if near else safe.Html("")
        parts.message(spaces.explain_unknown(word, space) + advice, "problem")
    if typed[MOST_IN_TABLE:]:
        parts.message(f"The table shows the first {MOST_IN_TABLE} of your {len(typed)} words.")
    if len(known) < 2:
        parts.message("Type at least two words that have vectors.")
        return []
    cosines, axis = vectors.cosines(known), Axis(known)
    board.show(
        Heat(cosines, axis, axis, "cosine", signed=True, key=True), taken=19.6 + space.about_height
    )
    pairs = sorted(
        (float(cosines[i, j]), known[i], known[j]) for j in range(len(known)) for i in range(j)
    )
    parts.notice(
        "{1} and {2} are the most alike ({0:.2f}), {4} and {5} the least ({3:.2f}). Words are "
        "close because they appear in similar company, which opposites do too.",
        *(part for c, a, b in (pairs[-1], pairs[0]) for part in (c, safe.word(a), safe.word(b))),
    )
    return list(pairs[-1][1:])


parts.header(
    "Embedding map",
    "An <i>embedding</i> gives each word a list of numbers, learned from the words around it. Here "
    "they are flattened onto a map: scroll to zoom, drag to pan, and click a word.",
)
with controls.row():
    open_space = spaces.choose()
    search = st.container()
    view = controls.buttons("Show", address.choice("view", VIEWS))
    projection = address.choice("method", methods.METHODS)
    if view == "map":
        controls.buttons("Projection", projection, resets=[CAMERA])
    method = projection.get()
    with controls.more():
        model = controls.buttons(
            "Model", address.choice("model", ARCHITECTURES, "skipgram"), resets=[CAMERA, CLUSTER]
        )
        most = int(
            controls.buttons("Words drawn", address.choice("size", SIZES, "5000"), resets=[CAMERA])
        )
        seed = controls.number(
            "Seed (UMAP, t-SNE)", address.whole("seed", 0, 0, 9999), resets=[CAMERA]
        )

pair: list[str] = []
if space := open_space():
    space.explain()
    pair = (show_map if view == "map" else show_cosines)(space, space.models[model].vectors)
parts.try_this(examples.MAP)
if space and pair:
    chosen = space.models[model].vectors
    code: list[Callable[..., object]] = [
        Vectors.neighbours,
        Vectors.nearest,
        getattr(methods, method),
    ]
    parts.folds(lambda: formulas.cosine(chosen, *pair), *code)
