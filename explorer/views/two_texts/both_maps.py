"""Both texts' words on one map, where a word that is used differently lies in two places."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from explorer import bundled
from explorer.figures import safe
from explorer.figures.figure import Code, Figure, Frame, ran_earlier
from explorer.figures.point_map import GREY, Colouring, PointMap
from explorer.figures.safe import Html
from explorer.jobs import tasks
from explorer.projection import methods
from explorer.projection.methods import METHODS, Layout, methods_here, project
from explorer.projection.orientation import fit_in_frame, lengthwise
from explorer.views.common.maps import read_map_params
from explorer.views.layout import Button, Refusal
from explorer.views.page import Page
from explorer.views.two_texts.analysis.text_pair import TextPair
from explorer.views.two_texts.analysis.twin_map import MOST_WORDS, Points, align_vocabularies
from explorer.views.two_texts.analysis.word_shifts import FEWEST_USES, Usage
from explorer.views.two_texts.choosing import Choice, choose_texts
from explorer.views.two_texts.comparing import (
    pair_of,
    usage_and_word,
    vector_maths,
    why_too_small,
)
from explorer.views.two_texts.panels.two_texts import COLOURS

FEWEST_SHARED = 20  # With fewer words in common, there is nothing to align the texts by.
NEAR = 4
TOGETHER = 0.1  # A word's two dots count as one place within this share of half the map.
BOTH = "Both, in one place"
JOB = "two texts layout"


@dataclass(frozen=True)
class Flattening:
    method: str  # It is PCA while another is awaited.
    layout: Layout
    code: Code


def choose_method(page: Page, choice: Choice) -> str:
    careful = "tsne" if "tsne" in methods_here(is_ready_made=is_usual(choice)) else "umap"
    offered = {name: METHODS[name] for name in (careful, "pca")}
    return page.buttons("method", "Projection", offered, resets=["camera"])


def both_maps(page: Page) -> Figure:
    choice = choose_texts(page)
    with page.popover("More"):
        wanted = choose_method(page, choice)
    read_map_params(page)
    pair = pair_of(page, choice)
    usage, row = usage_and_word(page, choice, pair)
    if len(usage.shared) < FEWEST_SHARED:
        reason = (
            f"These texts are too small, or too unlike, to be aligned. That takes {FEWEST_SHARED} "
            f"words which each uses {FEWEST_USES} times or more, and they have {len(usage.shared)}."
        )
        raise Refusal(reason, [Button("Read one word", {"view": "word"})])

    key = ("twin points", choice.key, choice.seed)
    points = page.compute(key, lambda: align_vocabularies(pair, usage))
    flat = lay_out(page, choice, pair, points, wanted)
    panel = draw_map(choice, pair, usage, points, flat.layout, row)
    warning = "" if usage.shifts else why_too_small(pair, usage)

    return Figure(
        [Frame([panel], notice=describe(pair, points, row))],
        notes=[how_to_read(points, flat.method), warning],
        maths=vector_maths(),
        code=[align_vocabularies, flat.code],
    )


def lay_out(page: Page, choice: Choice, pair: TextPair, points: Points, method: str) -> Flattening:
    """It is PCA until a worker has finished. The samples' usual map is ready-made."""
    key = ("twin layout", choice.key, choice.seed)
    if method == "pca":
        page.give_up(JOB)
    elif (layout := ready_made(choice, pair, points)) is not None:
        page.give_up(JOB)
        return Flattening(method, layout, ran_earlier(methods.tsne))
    else:
        task = partial(tasks.lay_out, points.unit, method, seed=choice.seed)
        request = page.start(JOB, method, (*key, method), lambda: task)
        page.finished([request], f"This is PCA while {METHODS[method]} is worked out")
        if request.outcome:
            return Flattening(method, request.outcome.result, Code(getattr(methods, method)))
    page.settings["method"] = "pca"  # A saved picture's caption names what is drawn.
    layout = page.compute((*key, "pca"), lambda: project(points.unit, "pca"))
    return Flattening("pca", layout, Code(methods.pca))


def is_usual(choice: Choice) -> bool:
    whole_texts = [side.source for side in choice.sides if side.portion.kept.all()]
    return whole_texts == list(bundled.DIARIES) and choice.seed == 0


def ready_made(choice: Choice, pair: TextPair, points: Points) -> Layout | None:
    if not is_usual(choice):
        return None
    places = bundled.diaries_map()
    dots = zip(points.rows, points.texts, strict=True)
    return np.array([places[text][pair.words[row]] for row, text in dots])


def draw_map(
    choice: Choice, pair: TextPair, usage: Usage, points: Points, layout: Layout, row: int
) -> PointMap:
    # Earlier dots get their labels first, and "the" or "of" would say little of its surroundings.
    order = np.argsort(points.rows < np.percentile(points.rows, 20), kind="stable")
    points = Points(points.rows[order], points.texts[order], points.unit[order])
    xy, extent = fit_in_frame(layout[order] @ lengthwise(layout), order)

    chosen = points.of(row).tolist()
    near = [int(near) for dot in chosen for near in points.nearest(dot, NEAR)]
    firsts = np.flatnonzero(np.diff(points.rows) == 0)  # Of the words that have two dots.
    together = firsts[np.linalg.norm((xy[firsts] - xy[firsts + 1]) / extent, axis=1) < TOGETHER]
    groups = points.texts.copy()
    groups[np.setdiff1d([together, together + 1], [*chosen, *near])] = 2
    shifted = usage.shared[usage.shifts.is_shifted] if usage.shifts else np.zeros(0, dtype=int)
    word = safe.shorten(pair.words[row], 20)
    return PointMap(
        texts=[pair.words[each] for each in points.rows],
        xy=xy,
        extent=extent.tolist(),
        stretch=3,
        colouring=Colouring("Text", groups, [*choice.names, BOTH], [*COLOURS, GREY]),
        sources=choice.names,
        source_of=points.texts,
        counts=pair.counts[points.texts, points.rows],
        chosen=chosen,
        flags=[f"{word} in {'AB'[points.texts[dot]]}" for dot in chosen],
        near=near,
        joined=[(dot, dot + 1) for dot in firsts[np.isin(points.rows[firsts], shifted)].tolist()],
    )


def describe(pair: TextPair, points: Points, row: int) -> Html:
    own = points.of(row)
    word = safe.word(pair.words[row])
    if len(own) == 0:
        return safe.fill(
            "{word} is not on this map, which has the {most} commonest words of each text, if they "
            "occur {fewest} times.",
            word=word,
            most=MOST_WORDS,
            fewest=FEWEST_USES,
        )
    near = [safe.words(pair.words[each] for each in points.rows[points.nearest(p, 2)]) for p in own]
    if len(own) == 1:
        return safe.fill(
            "{word} has one dot, as only {letter} uses it often enough. It is nearest to {near}.",
            word=word,
            letter="AB"[points.texts[own[0]]],
            near=near[0],
        )
    return safe.fill(
        "{word} is nearest to {near_a} in A, and to {near_b} in B. Its two vectors have a cosine "
        "of {cosine}; words about as common have {typical}.",
        word=word,
        near_a=near[0],
        near_b=near[1],
        cosine=safe.number(points.unit[own[0]] @ points.unit[own[1]], 2),
        typical=safe.number(points.usual_cosine(row), 2),
    )


def how_to_read(points: Points, method: str) -> str:
    caution = "PCA is a shadow, in which distant words can overlap."
    if method != "pca":
        caution = f"In {METHODS[method]}, the sizes of gaps mean little."
    in_a, in_b = np.bincount(points.texts, minlength=2)
    return (
        f"A word has a dot for each text that uses it at least {FEWEST_USES} times: here {in_a:,} "
        f"dots for A and {in_b:,} for B. A grey word has both close together. Faint lines "
        "join the two dots of words that shift. A rare word's dots can lie apart by chance. The "
        "texts are aligned because each vector counts the same context words, and each text's "
        "mean vector is taken away. From afar the picture is stretched to fill the screen. "
        f"{caution}"
    )
