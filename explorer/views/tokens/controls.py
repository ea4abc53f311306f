"""The sentence and the vocabularies that this page's views share."""

from collections.abc import Iterable
from functools import partial

from explorer import bundled
from explorer.analysis.examples import first_full_sentence
from explorer.errors import InputError
from explorer.figures import safe
from explorer.figures.safe import Sentence
from explorer.text.corpus import Corpus
from explorer.text.token_study import TokenStudy, study
from explorer.text.words import opening
from explorer.views.common.texts import Source, from_file
from explorer.views.page import Page
from explorer.views.tokens.analysis.characters import of_several_bytes, utf8
from explorer.views.tokens.analysis.tokenizing import Split

EXAMPLE = "The unluckiest kitten played happily."
LONGEST_SENTENCE = 120  # Characters.
LONGEST_TEXT = 400_000  # More characters than the study reads.


def choose_sentence(page: Page, source: Source) -> str:
    example = EXAMPLE
    if source.id not in bundled.SAMPLES:
        number = first_full_sentence(source.corpus)
        example = opening(source.corpus.lines[number], 50)
        if not page.is_given("text"):
            page.note(from_file(source.corpus, number))
    return page.text("text", "Sentence", example, live=True)


def read_sentence(page: Page, typed: str) -> str:
    """As much of it as a picture has room for."""
    if not typed.strip():
        raise InputError("There is nothing to split yet. Type a sentence.")
    if len(typed) <= LONGEST_SENTENCE:
        return typed
    sentence = opening(typed, LONGEST_SENTENCE)
    page.remark(f"The sentence is cut to {len(sentence)} of its {len(typed):,} characters.")
    return sentence


def study_of(page: Page, corpus: Corpus) -> TokenStudy:
    def learn() -> TokenStudy:
        text = corpus.opening(LONGEST_TEXT)
        return page.read_aside(partial(study, text), len(text))

    page.credit_model("vocabularies learned from the text")
    return page.compute(("tokens", corpus.digest), learn, doing="Learning the vocabularies")


def learned_from(study: TokenStudy) -> str:
    if study.is_whole:
        return "The vocabularies are learned from the whole text."
    length = safe.count(study.vocabularies.learned_from, "character")
    return f"The vocabularies are learned from the text's first {length}."


def bpe_labels(split: Split) -> list[str]:
    """Running text draws a leading dot as a gap, so a token needs a second to show its space."""
    labels = safe.visible_all(split.tokens)
    return [f"·{label}" if label.startswith("·") else label for label in labels]


def about_bytes(characters: Iterable[str]) -> Sentence:
    """That one of these characters is several bytes, if any is."""
    character = of_several_bytes(characters)
    if not character:
        return ""
    ids = utf8(character)
    return safe.fill(
        "BPE starts from bytes, and the {kind} {character} is {count} bytes: {ids}.",
        kind="letter" if character.isalpha() else "character",
        character=safe.word(safe.visible(character)),
        count=len(ids),
        ids=" ".join(f"[{byte}]" for byte in ids),
    )


def cut_characters(split: Split) -> list[str]:
    """Those whose bytes lie in more than one token."""
    return safe.FIRST_PART.findall("".join(split.tokens))


def about_rests(split: Split) -> Sentence:
    if not cut_characters(split):
        return ""
    return safe.fill(
        "{} marks a token that goes on with the character before it.", safe.word(safe.REST)
    )


def id_labels(split: Split) -> list[str]:
    return ["?" if id_ is None else str(id_) for id_ in split.ids]
