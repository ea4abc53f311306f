"""The menus that choose text A and text B: any text on offer, or a part of one."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from explorer import bundled, classroom
from explorer.errors import InputError
from explorer.figures import blocks, safe
from explorer.text.corpus import Corpus
from explorer.text.portions import Division, Portion, divisions_of
from explorer.views.common.texts import ABOUT_SAMPLES, SECOND_UPLOAD, UPLOAD
from explorer.views.layout import HostPart
from explorer.views.page import Page
from explorer.views.params import ChoiceParam

WHOLE = "all"
REST = "rest"
PARTS_BUTTON = "Parts"
LONGEST_NAME = 44
MOST_NOTES = 5
COUNTRYSIDE, OFFICE = bundled.DIARIES
OTHER_DIARY = {COUNTRYSIDE: OFFICE, OFFICE: COUNTRYSIDE}
ABOUT_DIARIES = (
    "The diaries are toys. A language model wrote sentence patterns, a script filled them in at "
    "random, and some words were given a different meaning in each. The page is not told which."
)


@dataclass(frozen=True)
class Side:
    source: str
    name: str  # It begins with the side's letter.
    portion: Portion


@dataclass(frozen=True)
class Choice:
    sides: tuple[Side, Side]
    seed: int

    @property
    def names(self) -> list[str]:
        return [side.name for side in self.sides]

    @property
    def key(self) -> tuple[str, ...]:
        """Names the two texts, for caches."""
        return tuple(side.portion.digest for side in self.sides)


@dataclass(frozen=True)
class TextPart:
    label: str
    division: Division
    group: int


def choose_texts(page: Page) -> Choice:
    """Two different texts are compared whole, and a text is compared with itself by its parts."""
    source_a, source_b = choose_sources(page)
    corpus_a = open_source(page, source_a)
    corpus_b = open_source(page, source_b)
    with page.popover(PARTS_BUTTON):
        is_one_text = source_a == source_b
        options_a = parts_of(page, corpus_a, seed=0)
        part_a = choose_part(page, "a", options_a, next(iter(options_a)) if is_one_text else WHOLE)
        options_b = parts_of(page, corpus_b, seed=0)
        usual = counterpart(part_a, options_b) if is_one_text else WHOLE
        part_b = choose_part(page, "b", options_b, usual, with_rest=is_one_text and part_a != WHOLE)
        label = "Seed of the random halves"
        seed = page.number("seed", label, 0, least=0, most=9999, resets=["camera", "step"])
        divisions = [part.division for part in [*options_a.values(), *options_b.values()]]
        for left_out in filter(None, dict.fromkeys(each.left_out for each in divisions)):
            page.add(blocks.small_print(left_out))
    offer_uploads(page)

    a = make_side(page, "A", source_a, parts_of(page, corpus_a, seed).get(part_a))
    if part_b == REST:
        b = Side(source_b, "B: all the rest", Portion(corpus_b, ~a.portion.kept))
    else:
        b = make_side(page, "B", source_b, parts_of(page, corpus_b, seed).get(part_b))
    check_sides(page, a, b)
    credit(page, a, b)
    return Choice((a, b), seed)


def labels_of_sources(page: Page) -> dict[str, str]:
    labels = {}
    if page.upload:
        labels[UPLOAD] = "Your text"
    if page.second_upload:
        labels[SECOND_UPLOAD] = "Your second text"
    for_class = {name: f"Class: {label}" for name, (label, _) in classroom.texts().items()}
    return labels | bundled.DIARIES | for_class | bundled.SAMPLES


def choose_sources(page: Page) -> tuple[str, str]:
    labels = labels_of_sources(page)
    places = ["part_a", "part_b", "word", "camera", "step"]
    first = ChoiceParam("source", "Text A", next(iter(labels)), labels)
    a = page.control("menu", first, resets=places, width=13.5)
    usual = SECOND_UPLOAD if a == UPLOAD and page.second_upload else OTHER_DIARY.get(a, a)
    second = ChoiceParam("source_b", "Text B", usual, labels)
    return a, page.control("menu", second, resets=places, width=13.5)


def open_source(page: Page, source: str) -> Corpus:
    own = {UPLOAD: page.upload, SECOND_UPLOAD: page.second_upload}
    if corpus := own.get(source):
        return corpus
    if source in classroom.texts():
        return classroom.texts()[source][1]
    return bundled.sample(source)


def parts_of(page: Page, corpus: Corpus, seed: int) -> dict[str, TextPart]:
    """By ids such as "file-2", which quote nothing of the text."""
    # The digest is of the text alone, and the same text can come in other files.
    files = tuple((each.name, each.documents, *each.beside.items()) for each in corpus.origins)
    key = ("divisions", corpus.digest, files, seed)
    divisions = page.compute(key, lambda: divisions_of(corpus, seed), doing="Finding its parts")
    return {
        f"{division.id}-{group + 1}": TextPart(safe.shorten(name, LONGEST_NAME), division, group)
        for division in divisions
        for group, name in enumerate(division.names)
    }


def choose_part(
    page: Page, letter: str, parts: Mapping[str, TextPart], usual: str, *, with_rest: bool = False
) -> str:
    labels = {WHOLE: "the whole text"}
    if with_rest:
        labels[REST] = "all that is not in A"
    labels |= {id_: part.label for id_, part in parts.items()}
    label = f"Part of text {letter.upper()}"
    return page.menu(f"part_{letter}", label, labels, usual, resets=["camera", "step"], width=16)


def counterpart(chosen: str, parts: Mapping[str, TextPart]) -> str:
    """Another group of the same division."""
    if chosen == WHOLE:
        return WHOLE
    division = parts[chosen].division
    others = (id_ for id_, part in parts.items() if part.division is division and id_ != chosen)
    return next(others, REST)


def offer_uploads(page: Page) -> None:
    with page.popover("Upload"):
        page.add(blocks.paragraph(safe.Html("<b>Your text</b>, which every page then uses.")))
        page.add(HostPart("text boxes"))
        page.add(HostPart("reading options"))
        page.add(HostPart("second text box"))
        if second := page.second_upload:
            names = safe.shorten(", ".join(origin.name for origin in second.origins), 80)
            about = f"Your second text is {names}, with {safe.count(second.size, 'word')}."
            for sentence in [about, *second.notes[:MOST_NOTES]]:
                page.add(blocks.small_print(sentence))


def make_side(page: Page, letter: str, source: str, part: TextPart | None) -> Side:
    corpus = open_source(page, source)
    if part is None:
        return Side(source, f"{letter}: {name_of(page, source)}", Portion.whole(corpus))
    portion = Portion(corpus, part.division.groups == part.group)
    return Side(source, f"{letter}: {part.label}", portion)


def name_of(page: Page, source: str) -> str:
    origins = open_source(page, source).origins
    if source in (UPLOAD, SECOND_UPLOAD) and len(origins) == 1:
        return safe.shorten(origins[0].name, LONGEST_NAME)
    label = labels_of_sources(page)[source]
    return safe.shorten(label.removeprefix("Sample: ").removeprefix("Class: "), LONGEST_NAME)


def check_sides(page: Page, a: Side, b: Side) -> None:
    for side in (a, b):
        if not side.portion.kept.any():
            raise InputError(
                f"Text {side.name} is empty, as the text is too small to divide that way. Choose "
                f"another part under {PARTS_BUTTON}, or another text."
            )
    if a.portion.corpus.digest == b.portion.corpus.digest:
        in_both = int(np.count_nonzero(a.portion.kept & b.portion.kept))
        if in_both:
            page.tell(f"A and B share {safe.count(in_both, 'sentence')}, which makes them alike.")
    if SECOND_UPLOAD in (a.source, b.source):
        for note in open_source(page, SECOND_UPLOAD).skipped[:MOST_NOTES]:
            page.warn(note)


def credit(page: Page, a: Side, b: Side) -> None:
    page.credit_model("counts of the words around each word")
    sources = dict.fromkeys([a.source, b.source])
    texts = " and ".join(name_of(page, source) for source in sources)
    is_divided = not (a.portion.kept.all() and b.portion.kept.all())
    page.credit_text(f"{texts} ({a.name}; {b.name})" if is_divided else texts)
    about = ABOUT_SAMPLES | dict.fromkeys(bundled.DIARIES, ABOUT_DIARIES)
    for note in dict.fromkeys(about.get(source, "") for source in sources):
        page.note(note)
