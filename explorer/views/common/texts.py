"""The texts that a visitor can choose from: their own upload, the class's, and the samples."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from explorer import bundled, classroom
from explorer.figures import blocks, safe
from explorer.figures.blocks import Block
from explorer.text.corpus import Corpus
from explorer.text.words import mark_word
from explorer.views.page import Page
from explorer.views.params import ChoiceParam

UPLOAD = "upload"
SECOND_UPLOAD = "second"
ABOUT_SAMPLES = {
    "stories": "tiny-gpt generated these stories. No person wrote them, and they often wander.",
    "topics": "Twelve short documents on distinct topics, written for this project.",
}
# Parameters that point into one text, and mean nothing in the next.
PLACES_IN_A_TEXT = (
    *("sentence", "start", "token", "edit", "step", "key", "block", "first"),
    *("word", "words", "only", "x", "y", "a", "b", "c", "row", "column", "context", "query"),
    *("camera", "cluster", "space", "source_b", "part_a", "part_b"),
    *("rounds", "passage", "box"),
)


@dataclass(frozen=True)
class Source:
    id: str
    corpus: Corpus


def sources_named(values: Mapping[str, str]) -> set[str]:
    """The texts that a URL's parameters ask for."""
    return {values[name] for name in ("source", "source_b") if name in values}


def choose_source(page: Page, sample: str = "stories") -> Source:
    """The menu of texts. It opens on the visitor's own, or else on `sample`."""
    default = UPLOAD if page.upload else sample
    return _open(page, _menu(page, _labels(page), default))


def choose_source_or(page: Page, own_id: str, own_label: str) -> Source | None:
    """The same menu, headed by a choice of the page's own, for which it returns None."""
    chosen = _menu(page, {own_id: own_label} | _labels(page), default=own_id)
    if chosen == own_id:
        page.credit_text(own_label)
        return None
    return _open(page, chosen)


def _menu(page: Page, labels: dict[str, str], default: str) -> str:
    param = ChoiceParam("source", "Text", default, labels)
    return page.control("menu", param, resets=PLACES_IN_A_TEXT, width=15)


def _labels(page: Page) -> dict[str, str]:
    own = {UPLOAD: "Your text"} if page.upload else {}
    for_class = {name: f"Class: {label}" for name, (label, _) in classroom.texts().items()}
    return own | for_class | bundled.SAMPLES


def _open(page: Page, chosen: str) -> Source:
    if page.upload and chosen == UPLOAD:
        names = ", ".join(origin.name for origin in page.upload.origins)
        page.credit_text(safe.shorten(names, 80))
        return Source(chosen, page.upload)
    page.credit_text(_labels(page)[chosen])
    if chosen in classroom.texts():
        return Source(chosen, classroom.texts()[chosen][1])
    return Source(chosen, bundled.sample(chosen))


def place_of(corpus: Corpus, sentence: int) -> str:
    """What a quoted line is cited by: its file, and its row if the file is a table."""
    document = corpus.document_of(sentence)
    file = safe.shorten(corpus.files[document], 80)
    if document in corpus.packed.names:
        return file
    return f"{file}, {corpus.titles[document]}"


def from_file(corpus: Corpus, sentence: int) -> str:
    return f"This sentence is from {place_of(corpus, sentence)}."


def quote_lines(corpus: Corpus, sentences: Iterable[int], *words: str) -> Block:
    """Each with `words` marked in it, and with the name of its file."""
    return blocks.excerpts(
        (mark_word(corpus.lines[number], *words), place_of(corpus, number)) for number in sentences
    )
