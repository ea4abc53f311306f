"""Anyone's word vectors as a map that can be searched, with each word's neighbours beside it."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from explorer.analysis.map_regions import find_regions
from explorer.embeddings.comparison import neighbour_table
from explorer.embeddings.vectors import Vectors
from explorer.errors import InputError
from explorer.figures import safe
from explorer.figures.figure import Figure, Frame
from explorer.figures.point_map import Colouring, Naming
from explorer.figures.safe import Html
from explorer.notebook.searchable_map import SearchableMap
from explorer.notebook.vocabularies import as_vectors
from explorer.projection.methods import FEWEST_POINTS, METHODS, Layout, project
from explorer.projection.orientation import frame_map, lengthwise, stretch_allowed
from explorer.projection.ready_made import ready_layout
from explorer.views.map.outline import telling_words_first
from explorer.views.map.word_map import WHEN_CLOSE, how_to_read

FEWEST_FOR_TSNE = 100
MOST_FOR_TSNE = 2_000


def show_vectors(
    vectors: Any,  # noqa: ANN401
    words: Any = None,  # noqa: ANN401
    *,
    word: str | None = None,
    method: str | None = None,
    limit: int = 5_000,
    seed: int = 0,
) -> Figure:
    """Draw the first `limit` words by "pca", "tsne" or "umap", and open the map on `word`.

    `vectors` is our `Vectors`, gensim's `KeyedVectors`, a dictionary, a DataFrame or Series, a
    matrix or an `nn.Embedding`. `words` names the rows of the last two, as a list, a vocabulary
    that numbers them or a tokenizer. It chooses among the words of the others.
    Without a `method`, it takes the best that is ready or takes only seconds.

    >>> show_vectors({"cat": [1, 0], "dog": [1, 1], "car": [0, 1]}, word="cat").notice
    'The word nearest to cat is dog (cosine 0.71).'
    """
    if not isinstance(word, str | None):
        raise InputError(f"Give word as a string, not {word!r}.")
    if not isinstance(limit, int | np.integer) or limit < 2:
        raise InputError(f"Give limit as a whole number from 2 up, not {limit!r}.")
    every, word = as_vectors(vectors, words, word)
    rows = _rows_to_draw(every, word, limit)
    drawn = every.part(rows)
    if len(drawn) < 2:
        raise InputError("A map needs two different words at least.")

    ready = every.layouts if seed == 0 else {}
    if method is None:
        method = _usual_method(len(drawn), ready)
    if method in list(METHODS) and method in ready:
        layout = ready_layout(ready, method, min(limit, len(rows)))[rows]
    else:
        layout = project(drawn.matrix, method, seed)
        if len(np.unique(drawn.unit, axis=0)) < FEWEST_POINTS:
            method = "pca"  # As `project` has done.
    panel = _draw_map(drawn, layout.astype(np.float32), method, word)
    remarks: list[safe.Sentence] = [*every.notes, *_about_repeats(every)]
    return Figure(
        [Frame([panel], _describe(panel))],
        notes=[how_to_read(method), WHEN_CLOSE],
        title="Word vectors",
        caption=_caption(every, drawn, method),
        settings={"word": str(panel.subject), "cluster": "-1"},
        messages=[safe.sentences(*remarks)] if remarks else [],
    )


def _rows_to_draw(vectors: Vectors, word: str | None, limit: int) -> list[int]:
    """The first rows, and the chosen word with its neighbours wherever they stand."""
    wanted = vectors.words[:limit]
    if word is not None:
        wanted += [vectors.words[vectors.row(word)], *dict(vectors.neighbours(word))]
    return sorted({vectors.row(each) for each in wanted})


def _usual_method(words: int, ready: Mapping[str, Layout]) -> str:
    if "umap" in ready:
        return "umap"
    return "tsne" if FEWEST_FOR_TSNE <= words <= MOST_FOR_TSNE else "pca"


def _draw_map(vectors: Vectors, layout: Layout, method: str, word: str | None) -> SearchableMap:
    every_row = np.arange(len(vectors))
    layout, extent = frame_map(layout @ lengthwise(layout), every_row, method)
    regions = find_regions(vectors, every_row)

    rows = telling_words_first(vectors, every_row)
    ordered = vectors.part(rows.tolist())
    nearest = neighbour_table(ordered)
    cosines = np.stack(
        [(ordered.unit * ordered.unit[column]).sum(axis=1) for column in nearest.T], axis=1
    )
    # A row of zeros, such as padding's, has no direction, and so no neighbours worth opening on.
    first = int(ordered.matrix.any(axis=1).argmax())
    chosen = first if word is None else ordered.row(word)
    wide = regions.wide.labels[rows]
    return SearchableMap(
        texts=ordered.words,
        xy=layout[rows],
        extent=extent.tolist(),
        stretch=stretch_allowed(method, len(rows)),
        levels=[
            Naming(wide, regions.wide.titles),
            Naming(regions.narrow.labels[rows], regions.narrow.titles),
        ],
        colouring=Colouring("", wide, regions.wide.titles, regions.colours),
        sources=[] if ordered.counts is None else ["the training text"],
        counts=ordered.counts,
        chosen=[chosen],
        flags=[ordered.words[chosen]],
        near=nearest[chosen].tolist(),
        subject=ordered.words[chosen],
        neighbours=[
            (ordered.words[row], float(cosine))
            for row, cosine in zip(nearest[chosen], cosines[chosen], strict=True)
        ],
        approach=word is not None,
        nearest=nearest,
        cosines=cosines,
    )


def _describe(panel: SearchableMap) -> Html:
    nearest, cosine = panel.neighbours[0]
    return safe.fill(
        "The word nearest to {word} is {nearest} (cosine {cosine}).",
        word=safe.word(str(panel.subject)),
        nearest=safe.word(nearest),
        cosine=safe.number(cosine, digits=2),
    )


def _about_repeats(vectors: Vectors) -> list[Html]:
    repeats = len(vectors) - len(set(vectors.words))
    if not repeats:
        return []
    left_out = safe.count(repeats, "later row")
    return [safe.fill("A word that repeats is drawn by its first row. Left out: {}.", left_out)]


def _caption(every: Vectors, drawn: Vectors, method: str) -> str:
    dimensions = safe.count(every.matrix.shape[1], "dimension")
    words = f"{len(drawn):,} words"
    if len(drawn) < len(set(every.words)):
        words = f"{len(drawn):,} of {len(every):,} words (limit= draws more)"
    flattened = METHODS[method]
    if method == "pca" and len(drawn) > MOST_FOR_TSNE:
        flattened += ' (method="tsne" is slower, and keeps neighbours together)'
    return (
        f"Attention Explorer. {words}, flattened by {flattened}. Neighbours are found among "
        f"the words that are drawn, in the full {dimensions}."
    )
