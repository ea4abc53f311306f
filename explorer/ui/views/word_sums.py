"""Sums with word vectors: cosines, analogies and axes. And the vectors as files."""

import hashlib
from functools import partial

import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from explorer.embeddings import exports, files
from explorer.embeddings.vectors import Vectors, unit_rows
from explorer.errors import InputError
from explorer.ui import address, atlas, controls, formulas, parts, safe, spaces, uploads
from explorer.ui.atlas import Atlas
from explorer.ui.figures import board
from explorer.ui.figures.panels import Arrows, Axis, Dots, Heat, Plane, Table, bounds_of
from explorer.ui.parts import Folds

JOBS = (
    "nurse engineer teacher soldier dancer farmer banker maid lawyer waitress "
    "king queen peasant businessman actress miner"
)
PEOPLE = (
    "father mother brother sister uncle aunt husband wife son daughter friend lady gentleman boy "
    "girl servant"
)
EVERYDAY = "father mother house room morning evening night day"


def open_atlas() -> tuple[DeltaGenerator, Atlas | None]:
    row = controls.row()
    with row:
        opener = atlas.choose()
    return row, opener()


def example(chosen: Atlas, usual: str, *others: str, skip: int = 0) -> str:
    """The first example whose words all have vectors, or else some of the text's own words."""
    for each in (usual, *others):
        if all(word in chosen.vectors for word in each.replace(",", "").split()):
            return each
    own = [chosen.vectors.words[row] for row in chosen.rows[:400]]
    own = [word for word in own[len(own) // 8 :] if len(word) > 3] or own
    return " ".join((own[skip:] or own)[: 2 if "," in usual else len(usual.split())])


def known_part(chosen: Atlas, words: str) -> list[str]:
    """As an example, if enough of it has vectors."""
    known = [word for word in words.split() if word in chosen.vectors]
    return [" ".join(known)] * (len(known) >= 5)


def known_words(chosen: Atlas, typed: str, most: int) -> list[str]:
    """Those that have vectors, after a message about the others."""
    pieces = (
        each if each in chosen.vectors else each.strip('.,;:!?"“”')
        for each in typed.replace(",", " ").split()
    )
    words, vectors = list(dict.fromkeys(filter(None, pieces))), chosen.vectors
    for word in [word for word in words[:most] if word not in vectors][:3]:
        near = vectors.near_spellings(word, 3)
        advice = safe.fill(" Did you mean {}?", safe.words(near)) if near else safe.Html("")
        parts.message(
            spaces.explain_unknown(word, vectors, chosen.corpus if chosen.own else None) + advice,
            "problem",
        )
    if words[most:]:
        parts.message(f"This takes the first {most} of your {len(words)} words.")
    return list(
        dict.fromkeys(vectors.words[vectors.row(word)] for word in words[:most] if word in vectors)
    )


def show_cosines() -> Folds | None:
    row, chosen = open_atlas()
    if chosen is None:
        return None
    usual = example(chosen, "cat dog horse car train red blue", *known_part(chosen, EVERYDAY))
    with row:
        typed = controls.text("A few words", address.text("words", usual), live=True)
    if len(known := known_words(chosen, typed, 14)) < 2:
        raise InputError("Type at least two words that have vectors.")
    cosines, axis = chosen.vectors.cosines(known), Axis(known)
    board.show(Heat(cosines, axis, axis, "cosine", signed=True, key=True), taken=22 + chosen.taken)
    pairs = sorted(
        (float(cosines[i, j]), known[i], known[j]) for j in range(len(known)) for i in range(j)
    )
    parts.notice(
        "{1} and {2} are the most alike ({0:.2f}), {4} and {5} the least ({3:.2f}). Words are "
        "close because they appear in similar company, which opposites do too.",
        *(part for c, a, b in (pairs[-1], pairs[0]) for part in (c, safe.word(a), safe.word(b))),
    )
    return Folds(partial(formulas.cosine, chosen.vectors, *pairs[-1][1:]), [Vectors.cosines])


def show_analogy() -> Folds | None:
    row, chosen = open_atlas()
    if chosen is None:
        return None
    vectors = chosen.vectors
    usual = [*example(chosen, "france paris japan", "he his she").split(), "", ""]
    with row:
        labels = zip("abc", ["This", "is to this", "as this is to what?"], usual, strict=False)
        typed = [controls.text(label, address.text(name, word)) for name, label, word in labels]
    if len(given := known_words(chosen, " ".join(typed), 3)) < 3 or len(vectors) < 4:
        raise InputError(
            "Give three different words that have vectors, in a text that has a fourth."
        )
    a, b, c = corners = np.array([vectors.unit[vectors.row(word)] for word in given])
    ranked = vectors.nearest(unit_rows(b - a + c), len(vectors), [])[:2000]
    answers = [word for word, _ in ranked if word not in given][:6]
    # The plane through the three words, so that the arrows are true to scale.
    basis = np.linalg.qr(np.pad(np.array([b - a, c - a]).T, ((0, 1), (0, 0))))[0][:-1]
    basis *= np.where(np.diagonal(np.array([b - a, c - a]) @ basis) < 0, -1, 1)
    flat, point = (corners - a) @ basis, (b - a + c - a) @ basis
    shadows = (vectors.unit[[vectors.row(word) for word in answers]] - a) @ basis
    plane = Plane(
        [
            Dots(point[None], ["the computed point"], "query", True, True),
            Dots(shadows[:1], answers[:1], "accent", True),
            Dots(flat, given, strong=True),
            Dots(shadows[1:], answers[1:], "accent"),
        ],
        [
            Arrows.between(flat[[0, 2]], np.array([flat[1], point]), colour="query"),
            Arrows.between(point, shadows[0], colour="accent", head=False, dashed=True),
        ],
        width=36,
    )
    shown = [
        (rank, *pair) for rank, pair in enumerate(ranked, start=1) if pair[0] in given + answers
    ]
    table = Table(
        ["Nearest to the point", "Rank", "Cosine"],
        [
            [word + " (given)" * (word in given), f"#{rank:,}", f"{cosine:.2f}"]
            for rank, word, cosine in shown
        ],
        lit=[n for n, each in enumerate(shown) if each[1] == answers[0]],
        greyed=[n for n, each in enumerate(shown) if each[1] in given],
    )
    board.show(plane, table, taken=22 + chosen.taken)
    parts.notice(
        "{} − {} + {} is no word's vector. The nearest new word is {}, at cosine {:.2f}. {}",
        *map(safe.word, [given[1], given[0], given[2], answers[0]]), dict(ranked)[answers[0]],
        safe.fill((
            "Nearest of all is {} itself: the famous result needs the given words to be left out."
        ), safe.word(ranked[0][0]))
        if ranked[0][0] in given else "It beats even the given words, which is not usual.",
    )  # fmt: skip
    formula = (
        rf"\arg\max_d \; \cos(\hat b - \hat a + \hat c,\; d) \quad d \notin \{{a, b, c\}} \qquad "
        rf"\cos = {dict(ranked)[answers[0]]:.3f}"
    )
    return Folds(lambda: st.latex(formula), [Vectors.analogy])


def show_axes() -> Folds | None:
    row, chosen = open_atlas()
    if chosen is None:
        return None
    with row:
        typed = [
            controls.text(label, address.text(name, example(chosen, *usual, skip=skip)))
            for label, name, usual, skip in [
                ("Across: pairs of words", "x", ["he she, man woman", "he she"], 0),
                ("Up", "y", ["poor rich, poverty wealth", "young old", "bad good"], 2),
            ]
        ]
        people = example(chosen, JOBS, *known_part(chosen, PEOPLE), skip=4)
        placed = controls.text("Words to place", address.text("words", people))
    pairs = [
        [
            known_words(chosen, pair, 2)
            for pair in each.replace("–", " ").split(",")[:8]
            if pair.strip()
        ]
        for each in typed
    ]
    words = known_words(chosen, placed, 60)
    if not (all(pairs) and words and all(len(pair) == 2 for each in pairs for pair in each)):
        raise InputError(
            "Give each axis pairs of two known words, such as “he she, man woman”, and some words "
            "to place."
        )
    vectors = chosen.vectors
    axes = np.array([vectors.axis([(a, b) for a, b in each]) for each in pairs])
    xy = vectors.unit[[vectors.row(word) for word in words]] @ axes.T
    ends = [*pairs[0][0], *pairs[1][0]]
    board.show(
        Plane(
            [Dots(xy, words)],
            bounds=bounds_of(1.15 * xy, np.array([[-0.1, -0.1], [0.1, 0.1]])),
            equal=False,
            axes=ends,
        ),
        taken=22 + chosen.taken,
    )
    low, high = xy[:, 0].argmin(), xy[:, 0].argmax()
    parts.notice(
        "{} lies furthest toward {} ({}), and {} toward {} ({}). This shows how the training text "
        "uses these words, stereotypes included, and not how the world is. Models built on such "
        "vectors inherit the bias.",
        safe.word(words[low]), safe.word(ends[0]), safe.number(xy[low, 0], 2),
        safe.word(words[high]), safe.word(ends[1]), safe.number(xy[high, 0], 2),
    )  # fmt: skip
    formula = (
        rf"x = \cos\big(w,\; \text{{mean}}(\hat b - \hat a)\big) \qquad "
        rf"\text{{the two axes have a cosine of }} {axes[0] @ axes[1]:.2f}"
    )
    return Folds(lambda: st.latex(formula), [Vectors.axis])


def _load(given: uploads.Files) -> None:
    uploaded = sorted(given, key=lambda file: ("meta" in file[0].lower(), -len(file[1])))
    try:
        if len(uploaded) not in (1, 2):
            raise InputError("Choose one vector file, and for Projector TSV its metadata too.")
        file = files.read_vectors(*(data for _, data in uploaded))
    except InputError as error:
        kept = " The file that you loaded before stays." if atlas.vector_file() else ""
        st.session_state["vector_refusal"] = f"{error}{kept}"
        return
    digest = hashlib.sha256(
        b"".join(hashlib.sha256(data).digest() for _, data in uploaded)
    ).hexdigest()
    st.session_state.update(vector_file=(uploaded[0][0], digest, file), vector_refusal=None)
    address.current().replace({"model": "file", "view": "files"})


def show_files() -> Folds | None:
    kinds = (
        "Bring your own vectors: word2vec text or binary, GloVe, .vec, or Projector TSV together "
        "with its metadata. Gzipped is fine."
    )
    uploads.box("vectors", kinds, _load, files.MAX_BYTES // 10**6)
    if refusal := st.session_state.get("vector_refusal"):
        parts.message(refusal, "problem")
    _, chosen = open_atlas()
    if chosen is None:
        return None
    vectors, loaded = chosen.vectors, atlas.vector_file()
    origin = (
        f"{loaded[0]}, as {loaded[2].kind}"
        if loaded and atlas.MODEL.get() == "file"
        else atlas.MODEL.labels[atlas.MODEL.get()]
    )
    parts.table(
        ["Vectors", "Words", "Dimensions", "The first words"],
        [[origin, f"{len(vectors):,}", vectors.matrix.shape[1], safe.words(vectors.words[:6])]],
    )
    downloads = {
        "vectors.txt": ("word2vec text", "text", 0),
        "vectors.bin": ("word2vec binary", "binary", 0),
        "vectors.tsv": ("Projector vectors", "projector", 0),
        "metadata.tsv": ("Projector metadata", "projector", 1),
    }

    def content(kind: str, part: int) -> bytes:
        return exports.export(vectors.words, vectors.matrix, kind)[part]

    with st.container(horizontal=True):
        for name, (label, kind, part) in downloads.items():
            st.download_button(
                label,
                partial(content, kind, part),
                name,
                icon=":material/download:",
                on_click="ignore",
            )
    parts.notice(
        "Every other tab now works on these {:,} vectors. The downloads open in gensim and in the "
        "Embedding Projector.",
        len(vectors),
    )
    formula = (
        rf"{len(vectors)} \times {vectors.matrix.shape[1]} \times 4 \text{{ bytes}} = "
        rf"{vectors.matrix.size * 4 / 1e6:.1f} \text{{ MB}}"
    )
    return Folds(lambda: st.latex(formula), [exports.export])
