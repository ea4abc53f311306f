"""Every passage of a text as a dot, with one passage and its nearest beside the map."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from explorer.analysis.sentence_embedding import Matrix, Pooling, pool_tokens, pool_words, sum_words
from explorer.errors import InputError
from explorer.figures import safe
from explorer.figures.figure import Code, Figure, Frame, Latex, plain_version
from explorer.figures.point_map import Colouring, Naming, PointMap
from explorer.figures.safe import Html
from explorer.models.hub.sentence_encoder import mean_pool
from explorer.projection.methods import METHODS
from explorer.projection.orientation import stretch_allowed
from explorer.text.corpus import Corpus
from explorer.text.passages import Passages
from explorer.views.common.maps import read_map_params
from explorer.views.common.texts import Source, choose_source
from explorer.views.page import Page
from explorer.views.params import NumbersParam
from explorer.views.sentences import controls, downloads
from explorer.views.sentences.analysis.passage_regions import (
    GroupAgreement,
    PassageRegions,
    agreement,
    group_passages,
    nearest_passages,
    telling_words,
)
from explorer.views.sentences.colours import REGION, choose_colour, colour_passages, files_of
from explorer.views.sentences.hits import Hits, choose_asking, describe_hits, find_hits
from explorer.views.sentences.placing import Placement, choose_method, place_passages

LISTED = 5
CHARACTERS_SENT = 4_000_000  # To the browser, for all the dots together.
LONGEST_SHOWN = 600
LONGEST_CELL = 120
BOX = NumbersParam("box", "A selection: left, top, right, bottom, and the layout's stamp", ())


@dataclass(frozen=True)
class MappedPassages:
    """The passages that have a vector."""

    key: Hashable  # Names them and their vectors, for caches.
    noun: str
    passages: Passages
    vectors: Matrix
    code: Code  # What made the vectors.
    pool: Callable[[str], Pooling]  # Makes a question's in the same way.


def passage_map(page: Page) -> Figure:
    source = choose_source(page, sample="topics")
    encoder_name = controls.choose_encoder(page)
    colour = choose_colour(page, source.corpus)
    asking = choose_asking(page)
    with page.popover():
        unit, noun = controls.choose_unit(page, source)
        learned_from = controls.choose_learned_from(page, source)
        method = choose_method(page)
    read_map_params(page)

    dots = embed_passages(page, source, unit, noun, encoder_name, learned_from)
    passages = dots.passages
    regions = page.compute(("passage regions", dots.key), partial(find_regions, dots))
    placement = place_passages(page, dots.key, dots.vectors, method)
    chosen = choose_passage(page, passages, usual=regions.typical)
    neighbours = nearest_passages(dots.vectors, chosen, LISTED)
    hits = find_hits(page, asking, dots.key, passages, dots.vectors, dots.pool)
    lists_hits = hits is not None and not page.is_given("passage")

    selected = choose_selection(page, placement)
    offer_downloads(page, dots, regions, selected)

    files = files_key(source.corpus)
    paint = partial(colour_passages, colour, passages, regions)
    colouring = page.compute(("passage colours", dots.key, files, colour), paint)
    if len(selected):
        notice = describe_selection(dots, regions, selected)
    elif hits and lists_hits:
        notice = describe_hits(hits, regions, noun)
    elif colour != REGION and np.ptp(colouring.groups):
        ask = partial(agreement, dots.vectors, colouring.groups)
        notice = describe_colours(dots, page.compute(("agreement", dots.key, files, colour), ask))
    else:
        notice = describe(dots, regions, chosen, neighbours)
    near = [dot for dot, _ in neighbours]
    texts = texts_of(page, dots, [chosen, *near, *(hits.dots if hits else [])])
    panel = replace(
        unmarked_map(passages, placement, regions, colouring, texts, noun),
        sources=[origin.name for origin in source.corpus.origins],
        chosen=[chosen],
        near=near,
        lit=hits.dots if hits else (),
        subject=texts[chosen],
        neighbours=[(texts[dot], cosine) for dot, cosine in neighbours],
    )
    if hits and lists_hits:
        panel = with_hits_listed(panel, hits)
    return Figure(
        [Frame([panel], notice=notice)],
        notes=[how_to_read(dots, placement)],
        maths=cosine_formula(dots.vectors, chosen, neighbours),
        code=[dots.code, nearest_passages, group_passages, telling_words],
    )


def unmarked_map(
    passages: Passages,
    placement: Placement,
    regions: PassageRegions,
    colouring: Colouring,
    texts: list[str],
    noun: str,
) -> PointMap:
    """Every dot in its place and colour, before any is chosen or lit."""
    cells = [safe.shorten(cell, LONGEST_CELL) for cell in colouring.cells]
    return PointMap(
        noun=noun,
        texts=texts,
        xy=placement.xy,
        extent=placement.extent,
        stretch=stretch_allowed(placement.method, len(passages)),
        levels=[Naming(level.labels, level.titles) for level in (regions.wide, regions.narrow)],
        colouring=replace(colouring, cells=cells),
        source_of=files_of(passages),
        numbers=passages.firsts,
        selecting="list",
        stamp=placement.stamp,
    )


def offer_downloads(
    page: Page, dots: MappedPassages, regions: PassageRegions, selected: np.ndarray
) -> None:
    titles = regions.wide.titles
    region_names = [titles[region] for region in regions.wide.labels.tolist()]
    downloads.offer_vectors(page, dots.passages, dots.vectors, region_names)
    if len(selected):
        downloads.offer_selection(page, dots.passages, region_names, selected)


def with_hits_listed(panel: PointMap, hits: Hits) -> PointMap:
    """The question takes the chosen passage's place, and has no dot."""
    listed = [(panel.texts[dot], score) for dot, score in zip(hits.dots, hits.scores, strict=True)]
    return replace(
        panel,
        chosen=[],
        near=hits.dots,
        subject=hits.question,
        neighbours=listed,
        measure=hits.measure,
    )


def files_key(corpus: Corpus) -> tuple[object, ...]:
    """The same text can come in other files, and with other cells beside it."""
    return tuple((each.name, each.documents, *each.beside.items()) for each in corpus.origins)


def embed_passages(
    page: Page, source: Source, unit: str, noun: str, encoder_name: str, learned_from: str
) -> MappedPassages:
    """By the encoder if one is chosen and has finished, and until then by word vectors."""
    encoder = controls.find_encoder(page, encoder_name)
    chosen = controls.cut_text(
        page, source, unit, noun, most=controls.MOST_ON_A_MAP, encoded=encoder is not None
    )
    if encoder and (vectors := controls.encoded(page, chosen, encoder)) is not None:
        return MappedPassages(
            (chosen.key, encoder.name),
            noun,
            chosen.passages,
            vectors,
            plain_version(mean_pool),
            # The server opens its own copy of the encoder only when a question needs it.
            pool=lambda question: pool_tokens(encoder.open(page), question),
        )

    page.settings["encoder"] = controls.NO_ENCODER  # The caption names what is drawn.
    words = controls.word_model(page, source, learned_from)
    index = controls.averaged(page, chosen, words)
    known = np.flatnonzero(index.lengths)
    if not len(known):
        raise InputError(
            "No word of this text has a vector. Choose “This text” under More, or an encoder."
        )
    vectors = index.vectors
    if left_out := len(vectors) - len(known):
        page.note(
            f"Not on the map, for want of a word with a vector: {safe.count(left_out, noun)}."
        )
        vectors = vectors[known]
    pool = partial(pool_words, words.averager)
    return MappedPassages(
        (chosen.key, words.key), noun, chosen.passages.some(known), vectors, Code(sum_words), pool
    )


def find_regions(dots: MappedPassages) -> PassageRegions:
    vocabulary = dots.passages.corpus.packed.vocabulary
    return group_passages(dots.vectors, dots.passages.word_counts(), vocabulary)


def choose_passage(page: Page, passages: Passages, usual: int) -> int:
    """The address holds a sentence's number, which means the same whatever the dots are."""
    sentence = page.index(
        "passage",
        "The number of the chosen passage's first sentence",
        count=len(passages.corpus.lines),
        default=passages.firsts[usual],
    )
    chosen = max(int(passages.firsts.searchsorted(sentence, side="right")) - 1, 0)
    if not passages.firsts[chosen] <= sentence < passages.stops[chosen]:
        page.remark("The chosen passage is not on this map, so one next to it in the text is.")
    return chosen


def choose_selection(page: Page, placement: Placement) -> np.ndarray:
    """The dots in the box that was dragged. `static/map/selection.js` lists the same."""
    box = np.array(page.read(BOX))
    if len(box) != 5 or box[4] != placement.stamp:
        if len(box):
            page.remark("The dots have moved since the selection was made, so drag a new box.")
        return np.array([], dtype=int)
    return np.flatnonzero(((placement.xy >= box[:2]) & (placement.xy <= box[2:4])).all(axis=1))


def texts_of(page: Page, dots: MappedPassages, listed: list[int]) -> list[str]:
    """Those that are `listed` beside the map are never cut for want of room in the message."""
    passages = dots.passages
    texts = list(page.compute(("passage openings", dots.key), partial(openings_of, passages)))
    for dot in listed:
        texts[dot] = opening_of(passages, dot)
    return texts


def openings_of(passages: Passages) -> list[str]:
    """As much of each as can be shown, unless that would be too much to send."""
    texts = [opening_of(passages, dot) for dot in range(len(passages))]
    if sum(map(len, texts)) <= CHARACTERS_SENT:
        return texts
    return [safe.shorten(text, CHARACTERS_SENT // len(texts)) for text in texts]


def opening_of(passages: Passages, dot: int) -> str:
    return " ".join(safe.shorten(passages.text(dot, LONGEST_SHOWN + 1), LONGEST_SHOWN).split())


def describe(
    dots: MappedPassages, regions: PassageRegions, chosen: int, neighbours: list[tuple[int, float]]
) -> Html:
    if not neighbours:
        return safe.as_html(f"There is only one {dots.noun}, so nothing is near it.")
    labels = regions.wide.labels
    inside = int(sum(labels[dot] == labels[chosen] for dot, _ in neighbours))
    name = regions.wide.names[labels[chosen]]
    return safe.fill(
        "Each dot is a {noun}{advice}. Of the {count} nearest to the chosen one, "
        "{inside} {are} in its own region{name}.",
        noun=dots.noun,
        advice=safe.on_screen(": point at one to read it"),
        count=len(neighbours),
        inside={0: "none", LISTED: "all"}.get(inside, inside),
        are="are" if inside > 1 else "is",
        name=safe.fill(": {}", safe.words(name)) if name else "",
    )


def describe_colours(dots: MappedPassages, found: GroupAgreement) -> Html:
    return safe.fill(
        "For {share} of {which} {noun}s, the nearest by cosine has the same colour. If the "
        "colours were dealt at random, it would be about {by_chance}.",
        share=safe.percent(found.share),
        which="the" if found.asked == len(dots.vectors) else f"{found.asked} sampled",
        noun=dots.noun,
        by_chance=safe.percent(found.by_chance),
    )


def describe_selection(dots: MappedPassages, regions: PassageRegions, selected: np.ndarray) -> Html:
    counts = np.bincount(regions.wide.labels[selected])
    name = regions.wide.names[counts.argmax()]
    return safe.fill(
        "The box holds {count}. The region with most of them has {most:,}{name}.",
        count=safe.count(len(selected), dots.noun),
        most=counts.max(),
        name=safe.fill(": {}", safe.words(name)) if name else "",
    )


def how_to_read(dots: MappedPassages, placement: Placement) -> str:
    count = len(dots.passages)
    drawn = f"Drawn: {safe.count(count, dots.noun)}, by {METHODS[placement.method]}."
    if placement.method != "pca" and placement.landmarks < count:
        drawn += (
            f" It laid out {placement.landmarks:,}, and the rest stand by those most like them."
        )
    return (
        f"{drawn} A flat picture distorts, so trust the list over the dots. A region is a group "
        "whose full vectors are alike, named by words that are common in it and rare elsewhere."
    )


def cosine_formula(
    vectors: Matrix, chosen: int, neighbours: list[tuple[int, float]]
) -> list[Latex | str]:
    other, cosine = neighbours[0] if neighbours else (chosen, 1.0)
    terms = " + ".join(
        rf"({a:.3f} \times {b:.3f})"
        for a, b in zip(vectors[chosen, :2], vectors[other, :2], strict=True)
    )
    return [
        f"Each passage is {vectors.shape[1]} numbers, scaled to length 1, so the cosine of two is "
        "their dot product. For the chosen one and its nearest:",
        Latex(rf"\cos(a, b) = \sum_i a_i b_i = {terms} + \dots = {cosine:.3f}"),
    ]
