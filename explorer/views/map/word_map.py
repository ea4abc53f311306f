"""The embedding map, with one word and its true neighbours marked on it."""

import re
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from explorer.analysis.map_regions import Regions, find_regions
from explorer.arrays import top_k
from explorer.embeddings.vectors import Vectors
from explorer.figures import blocks, safe
from explorer.figures.figure import Code, Figure, Frame, Function, ran_earlier
from explorer.figures.point_map import Colouring, Naming, PointMap
from explorer.figures.safe import Html, Sentence
from explorer.projection.methods import METHODS
from explorer.projection.ready_made import COMMON_WORDS
from explorer.text.corpus import Corpus
from explorer.views.common import formulas
from explorer.views.common.maps import read_map_params
from explorer.views.common.texts import quote_lines
from explorer.views.common.word_spaces import find_word_or_warn
from explorer.views.layout import Button, Refusal
from explorer.views.map.colours import choose_colouring, regions_of
from explorer.views.map.outline import Outline, outline_of
from explorer.views.map.projection import (
    MOST_LIVE_POINTS,
    Placement,
    Projection,
    Words,
    choose_projection,
    choose_word,
    place_words,
)
from explorer.views.map.typed_words import some_of
from explorer.views.map.vector_choice import ChosenVectors, choose_vectors
from explorer.views.page import Page

LISTED = 10
QUOTED = 5
SURROUNDING = 40  # So many common words are drawn around the chosen one, however small the map.
FROM_AFAR = safe.fill(
    "Each dot is a word{}{}.",
    safe.on_screen(": zoom in to read them"),
    safe.in_app(", or click one"),
)
WHEN_CLOSE = "A flat picture can distort, so trust the list over the dots."
SHOW_ALL = Button("Show all words", {"only": None, "around": None, "camera": None})


@dataclass(frozen=True)
class Neighbourhood:
    word: str | None  # None if what was typed has no vector.
    neighbours: list[tuple[str, float]]
    measure: str  # "cosine" or "distance".


def word_map(page: Page) -> Figure:
    chosen = choose_vectors(page)
    typed = choose_word(page, chosen)
    with page.popover():
        colouring = choose_colouring(page, chosen)
        around, only = choose_isolation(page)
    projection = choose_projection(page)
    read_map_params(page)

    vectors = chosen.vectors
    word = find_word_or_warn(page, vectors, typed, chosen.trained_on)
    near = find_neighbours(vectors, word, projection.metric, LISTED)
    if word and around and not only:
        only = [word, *dict(find_neighbours(vectors, word, projection.metric, around).neighbours)]
    isolated = isolate(page, vectors, only) if only else None
    placement = place_words(page, chosen, projection, isolated)

    approach = page.is_given("word") and isolated is None
    regions = regions_of(page, chosen)
    outline = outline_of(page, chosen, projection, placement, isolated)
    panel = draw_map(chosen, outline, regions, colouring, near, approach=approach)
    if word is None or not near.neighbours:
        return Figure([Frame([panel])])
    search: list[Function | Code] = [Vectors.neighbours, Vectors.nearest]
    if near.measure != "cosine":
        search = [Vectors.closest]
    grouping = ran_earlier(find_regions) if chosen.is_whole_and_bundled else find_regions
    drawn = what_is_drawn(chosen, projection, placement, panel) if isolated is None else ""
    advice = WHEN_CLOSE if page.is_given("word") or isolated is not None else FROM_AFAR
    if not placement.has(vectors.row(word)):
        advice = "The chosen word is not on this map."
    notice = safe.sentences(describe(vectors, word, near), advice)
    return Figure(
        [Frame([panel], notice=notice)],
        notes=[
            safe.sentences(drawn, how_to_read(placement.method)),
            *uses_in(chosen.corpus, word),
        ],
        maths=formulas.cosine(vectors, word, near.neighbours[0][0]),
        code=[*search, placement.code, grouping],
    )


def choose_isolation(page: Page) -> tuple[int, list[str]]:
    """How many neighbours to isolate, or which words."""
    label = "Isolate the word and this many neighbours"
    around = page.slider("around", label, 0, least=0, most=500, resets=["camera", "only"])
    typed = page.text("only", "Or isolate these words", resets=["camera", "around"])
    return around, list(dict.fromkeys(re.findall(r"[^ ,;\n]+", typed)))


def find_neighbours(vectors: Vectors, word: str | None, metric: str, k: int) -> Neighbourhood:
    if metric == "cosine":
        return Neighbourhood(word, vectors.neighbours(word, k) if word else [], "cosine")
    return Neighbourhood(word, vectors.closest(word, k) if word else [], "distance")


def isolate(page: Page, vectors: Vectors, words: list[str]) -> Words:
    rows = sorted({vectors.row(word) for word in words if word in vectors})
    if not rows:
        raise Refusal(
            "None of the words to isolate has a vector. Type others under More.", [SHOW_ALL]
        )
    said = f"{safe.count(len(rows), 'word')} projected afresh, without the rest."
    unknown = [word for word in words if word not in vectors]
    lacking = safe.fill("No vector: {}.", some_of(unknown)) if unknown else ""
    page.tell(safe.sentences(said, lacking), [SHOW_ALL])
    return np.array(rows)


def draw_map(
    chosen: ChosenVectors,
    outline: Outline,
    regions: Regions,
    colouring: Colouring,
    near: Neighbourhood,
    *,
    approach: bool,
) -> PointMap:
    vectors = chosen.vectors
    wanted = np.unique(rows_near(chosen, outline, near)).astype(int)
    added = wanted[~np.isin(wanted, outline.rows)]
    rows = np.concatenate([outline.rows, added])
    wide = regions.wide.labels[rows]  # An array that is used twice is sent once.
    groups = colouring.groups[rows] if colouring.title else wide
    cells = [safe.shorten(colouring.cells[row], 120) for row in rows] if colouring.cells else ()
    words = outline.words + [vectors.words[row] for row in added]

    def dot_of(word: str | None) -> int | None:
        if word is None:
            return None
        places = np.flatnonzero(rows == vectors.row(word))
        return int(places[0]) if len(places) else None

    own = dot_of(near.word)
    counted_in = "the text" if chosen.trained_on else "Wikipedia"
    return PointMap(
        texts=words,
        xy=outline.layout[rows],
        extent=outline.extent,
        stretch=outline.stretch,
        levels=[
            Naming(wide, regions.wide.titles),
            Naming(regions.narrow.labels[rows], regions.narrow.titles),
        ],
        added=len(added),
        colouring=replace(colouring, groups=groups, cells=cells),
        sources=[] if vectors.counts is None else [counted_in],
        counts=None if vectors.counts is None else vectors.counts[rows],
        chosen=[] if own is None else [own],
        flags=[] if own is None else [words[own]],
        near=[dot_of(word) for word, _ in near.neighbours],
        subject=near.word,
        neighbours=near.neighbours,
        measure=near.measure,
        approach=approach,
        selecting="isolate",
    )


def rows_near(chosen: ChosenVectors, outline: Outline, near: Neighbourhood) -> list[int]:
    """The word and its neighbours. Unless a text's own words are shown, the dots around it too."""
    if near.word is None:
        return []
    xs, ys = outline.layout.T
    rows = [chosen.vectors.row(word) for word in [near.word, *dict(near.neighbours)]]
    if chosen.corpus is None and np.isfinite(xs[rows[0]]):
        squares = ((xs - xs[rows[0]]) ** 2 + (ys - ys[rows[0]]) ** 2)[:COMMON_WORDS]
        rows += top_k(-squares, min(SURROUNDING, len(squares))).tolist()
    return [row for row in rows if np.isfinite(xs[row])]


def describe(vectors: Vectors, word: str, near: Neighbourhood) -> Html:
    nearest, value = near.neighbours[0]
    dimensions = vectors.matrix.shape[1]
    return safe.fill(
        "In {space}, the word nearest to {word} is {nearest} ({measure} {value}).",
        space="their one dimension" if dimensions == 1 else f"all {dimensions:,} dimensions",
        word=safe.word(word),
        nearest=safe.word(nearest),
        measure=near.measure,
        value=safe.number(value, 2),
    )


def what_is_drawn(
    chosen: ChosenVectors, projection: Projection, placement: Placement, panel: PointMap
) -> str:
    count = len(placement.rows)
    total = len(chosen.rows)
    drawn = safe.count(count, "word")
    if count < total:
        which = "commonest" if chosen.is_by_frequency else "first"
        drawn = f"the {which} {count:,} of {total:,} words"
    if panel.added:
        drawn += f", and {panel.added:,} more at or near the chosen one"
    if count < min(projection.size, total):
        return f"Drawn: {drawn}. Layouts are worked out here for at most {MOST_LIVE_POINTS:,}."
    return f"Drawn: {drawn}."


def how_to_read(method: str) -> Html:
    regions = (
        "A region is a group of words whose full vectors are alike. It is named by its most "
        "typical words, and tinted where it has more dots than any other."
    )
    if method == "pca":
        return safe.sentences(regions, "PCA is a shadow, in which distant words can overlap.")
    gaps = (
        f"In {METHODS[method]}, the sizes of gaps mean little. So a crowded map has its far "
        "islands drawn closer, and is stretched to fill the screen until you zoom in."
    )
    return safe.sentences(regions, gaps)


def uses_in(corpus: Corpus | None, word: str) -> list[Sentence]:
    if corpus is None:
        return []
    if not corpus.counts[word]:
        return [blocks.paragraph(safe.fill("{} does not occur in the text.", safe.word(word)))]
    count = safe.fill(
        "{word} occurs <b>{times}</b> in the text.",
        word=safe.word(word),
        times=safe.times(corpus.counts[word]),
    )
    lines = quote_lines(corpus, islice(corpus.packed.sentences_with(word), QUOTED), word)
    return [blocks.paragraph(count), lines]
