"""One sentence as words, characters, character trigrams and BPE tokens."""

from collections.abc import Mapping

from explorer.figures import safe
from explorer.figures.figure import Figure, Frame, Latex
from explorer.figures.panels import Text
from explorer.figures.safe import Html, Sentence
from explorer.text import bpe
from explorer.text.subwords import ngrams
from explorer.views.common.texts import choose_source
from explorer.views.page import Page
from explorer.views.tokens.analysis.tokenizing import Split, Splits, split_four_ways
from explorer.views.tokens.controls import (
    about_bytes,
    about_rests,
    bpe_labels,
    choose_sentence,
    cut_characters,
    id_labels,
    learned_from,
    read_sentence,
    study_of,
)

UNKNOWN_COLOUR = "7"
AS_WORDS = (
    "Words and their runs of three are in lower case, and have no punctuation. The marks < and > "
    "stand for the start and end of a word."
)


def split(page: Page) -> Figure:
    source = choose_source(page)
    typed = choose_sentence(page, source)
    study = study_of(page, source.corpus)
    learned = len(study.vocabularies.merges)
    merges = page.slider("merges", "Merges", 1000, least=0, most=learned, width=15)

    result = split_four_ways(study.vocabularies, read_sentence(page, typed), merges)
    page.remark(safe.sentences(about_bytes(cut_characters(result.bpe)), about_rests(result.bpe)))

    letters = safe.visible_all(result.characters.tokens)
    panels = [
        token_panel("Words", result.words, spaced(result.words)),
        token_panel("Characters", result.characters, letters),
        token_panel("Learned pieces (BPE)", result.bpe, bpe_labels(result.bpe)),
        token_panel("Runs of three characters", result.trigrams, spaced(result.trigrams)),
    ]
    return Figure(
        [Frame([panels], notice=describe(result))],
        notes=[safe.sentences(learned_from(study), AS_WORDS)],
        maths=[vocabulary_formula(merges)],
        code=[split_four_ways, bpe.Tokenizer._encode_chunk, bpe.merge_pair, ngrams],
    )


def spaced(split: Split) -> list[str]:
    return [f"·{token}" for token in split.tokens]


def token_panel(scheme: str, split: Split, labels: list[str]) -> Text:
    length = safe.count(len(split.tokens), "token")
    return Text(
        labels,
        under=id_labels(split),
        colours=[UNKNOWN_COLOUR if id_ is None else "" for id_ in split.ids],
        quantity="id",
        title=f"{scheme}: {length}, from a vocabulary of {split.vocabulary:,}",
    )


def describe(result: Splits) -> Html:
    return safe.fill(
        "Under each token is its number, or id. {words} BPE (byte-pair encoding) learns common "
        "pieces, and can spell anything. {examples}",
        words=describe_words(result.words),
        examples=describe_pieces(result.word_lengths),
    )


def describe_words(words: Split) -> Sentence:
    if words.unknown:
        return safe.fill("As a word, {} has none.", safe.word(words.unknown[0]))
    return "Every word here has one." if words.tokens else "There are no words here."


def describe_pieces(lengths: Mapping[str, int]) -> Sentence:
    """The longest word that BPE keeps whole, and the one that it cuts most."""
    clauses = []
    if whole := [word for word, length in lengths.items() if length == 1]:
        clauses.append(safe.fill("keeps {} whole", safe.word(max(whole, key=len))))
    if cut := [word for word, length in lengths.items() if length > 1]:
        word = max(cut, key=lambda each: lengths[each])
        clauses.append(safe.fill("takes {} tokens for {}", lengths[word], safe.word(word)))
    return safe.fill("It {}.", safe.join(clauses, ", and ")) if clauses else ""


def vocabulary_formula(merges: int) -> Latex:
    noun = "merge" if merges == 1 else "merges"
    return Latex(
        rf"\text{{vocabulary}} = {bpe.BYTES} \text{{ bytes}} + {merges} \text{{ {noun}}} = "
        rf"{bpe.BYTES + merges}"
    )
