"""What the views of this page share: the passages of a text, and the models that embed them."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np

from explorer import bundled, locations
from explorer.analysis.examples import english_share
from explorer.analysis.sentence_embedding import Matrix
from explorer.embeddings.averaging import Averager, make_averager
from explorer.embeddings.settings import SMALL_TEXT
from explorer.errors import InputError
from explorer.figures import safe
from explorer.models.hub.sentence_encoder import (
    ENCODERS,
    MOST_TOKENS,
    SentenceEncoder,
    encode_texts,
    load_encoder,
)
from explorer.models.hub.sentence_encoder import MOST_CHARACTERS as MOST_ENCODED_CHARACTERS
from explorer.text.passages import Passages, cut
from explorer.text.words import split_words
from explorer.views.common import model_picker
from explorer.views.common.texts import Source
from explorer.views.common.word_spaces import BUNDLED, LEARNED_FROM
from explorer.views.common.word_training import FEWEST_TO_TRAIN, train_models
from explorer.views.layout import Button
from explorer.views.page import Page
from explorer.views.sentences.analysis.passage_search import (
    AveragedPassages,
    SearchResult,
    average_passages,
)

MOST_ON_A_MAP = 20_000
MOST_SEARCHED = 100_000
MOST_ENCODED = 20_000
MOST_WORDS_ENCODED = 200_000  # An encoder keeps every other visitor's encoding waiting.
MOSTLY_ENGLISH = 0.6  # The share of a text's running words that the bundled vectors must know.
FEWEST_USES = 5  # A rarer word would not get much of a vector from the text itself.

WORD_MODEL = "skipgram"
NO_ENCODER = "none"
ENGLISH_ENCODER, MULTILINGUAL_ENCODER = ENCODERS
ENCODER_LABELS = {ENGLISH_ENCODER: "English", MULTILINGUAL_ENCODER: "Multilingual"}
ON_THE_MAP = ("camera", "cluster", "box")  # These mean nothing once the dots have moved.
JOB = "sentence encoding"
MEANWHILE = "Until then, there are only the word vectors."


@dataclass(frozen=True)
class ChosenPassages:
    key: Hashable  # Names them, for caches.
    noun: str  # What one is called.
    passages: Passages


@dataclass(frozen=True)
class WordAverages:
    key: str
    averager: Averager


@dataclass(frozen=True)
class LocalEncoder:
    """One that is on this machine."""

    name: str
    folder: Path

    def open(self, page: Page) -> SentenceEncoder:
        page.credit_model(self.name)
        return model_picker.open_folder(page, self.name, self.folder, load_encoder)


def choose_unit(page: Page, source: Source) -> tuple[str, str]:
    """What the text is cut into, and what one of those is called. A table opens as its rows."""
    corpus = source.corpus
    is_table = len(corpus.packed.names) < len(corpus.documents)
    nouns = {"sentence": "sentence", "paragraph": "paragraph"}
    nouns["document"] = "row" if is_table else "file"
    labels = {unit: f"{noun.capitalize()}s" for unit, noun in nouns.items()}
    usual = "document" if is_table else "sentence"
    unit = page.buttons("unit", "Cut into", labels, usual, resets=[*ON_THE_MAP, "passage"])
    return unit, nouns[unit]


def choose_encoder(page: Page) -> str:
    """For a view that uses either word vectors or an encoder."""
    if locations.IN_BROWSER:
        return NO_ENCODER
    options = {NO_ENCODER: "Averaged words"}
    options |= {name: f"Encoder: {label}" for name, label in ENCODER_LABELS.items()}
    return page.menu("encoder", "Vectors", options, resets=ON_THE_MAP, width=13)


def add_encoder(page: Page) -> str:
    """The same parameter, for a view that sets an encoder beside the word vectors."""
    if locations.IN_BROWSER:
        return NO_ENCODER
    options = {NO_ENCODER: "None"} | ENCODER_LABELS
    return page.buttons("encoder", "Encoder", options, resets=ON_THE_MAP)


def about_encoders(name: str) -> str:
    """Small print for a view that has no encoder's column. A chosen one says why it is missing."""
    if name != NO_ENCODER:
        return ""
    how = "The installed app offers two." if locations.IN_BROWSER else "Choose one to add it."
    what = "A third way is an encoder: a transformer that reads the whole sentence first."
    return f"{what} {how}"


def choose_learned_from(page: Page, source: Source) -> str:
    """English opens on the bundled vectors, which need no training."""
    corpus = source.corpus
    share = page.compute(("English share", corpus.digest), partial(english_share, corpus))
    usual = BUNDLED if share >= MOSTLY_ENGLISH or corpus.size < FEWEST_TO_TRAIN else "own"
    return page.buttons("space", "Word vectors from", LEARNED_FROM, usual, resets=ON_THE_MAP)


def find_encoder(page: Page, name: str) -> LocalEncoder | None:
    """None if none is chosen, or after showing its download's progress or what went wrong."""
    if name == NO_ENCODER:
        page.give_up("download")
        page.give_up(JOB)
        return None
    try:
        folder = model_picker.find_or_download(page, name, ENCODERS[name], MEANWHILE)
    except InputError as error:
        page.warn(str(error))
        return None
    return LocalEncoder(name, folder) if folder else None


def cut_text(
    page: Page, source: Source, unit: str | int, noun: str, *, most: int, encoded: bool
) -> ChosenPassages:
    """Of too many passages, an evenly spread part is used, and the page says so."""
    corpus = source.corpus

    def make() -> tuple[np.ndarray, np.ndarray, int]:
        every = cut(corpus, unit)
        kept = every.thinned(min(most, _most_to_encode(every)) if encoded else most)
        return kept.firsts, kept.stops, len(every)

    firsts, stops, total = page.compute(("passages", corpus.digest, unit, most, encoded), make)
    if len(firsts) < total:
        who = "An encoder reads" if len(firsts) < most else "This view takes"
        page.tell(
            f"{who} only {len(firsts):,} of the {total:,} {noun}s, evenly spread through the text."
        )
    key = (corpus.digest, unit, len(firsts))
    return ChosenPassages(key, noun, Passages(corpus, firsts, stops))


def _most_to_encode(passages: Passages) -> int:
    words = np.minimum(passages.sizes, MOST_TOKENS).mean()
    return min(MOST_ENCODED, int(MOST_WORDS_ENCODED / words))


def bundled_words(page: Page) -> WordAverages:
    page.credit_model("word vectors from Wikipedia")
    make = partial(make_averager, bundled.embedding(WORD_MODEL).vectors)
    return WordAverages(BUNDLED, page.compute(("averager", BUNDLED), make))


def word_model(page: Page, source: Source, learned_from: str) -> WordAverages:
    """It waits for the text's own vectors to be trained."""
    if learned_from == BUNDLED:
        return bundled_words(page)
    corpus = source.corpus
    requests = train_models(page, source, [WORD_MODEL])
    (outcome,) = page.wait_for(list(requests.values()), "Training word vectors on this text")
    page.credit_model("word vectors trained on the text")
    if corpus.size < SMALL_TEXT:
        page.remark(f"Word vectors learn little meaning from only {corpus.size:,} words.")
    make = partial(make_averager, outcome.result.vectors)
    return WordAverages(corpus.digest, page.compute(("averager", corpus.digest), make))


def offer_own_vectors(
    page: Page, source: Source, words: WordAverages, answer: SearchResult
) -> None:
    """The bundled vectors lack most names, which are just what a reader of a book asks about."""
    corpus = source.corpus
    if words.key != BUNDLED or corpus.size < SMALL_TEXT:
        return
    unknown = [
        word for word in split_words(" ".join(answer.unknown)) if corpus.counts[word] >= FEWEST_USES
    ]
    if unknown:
        page.tell(
            safe.fill("The word vectors from Wikipedia do not know {}.", safe.words(unknown[:3])),
            [Button("Train vectors on this text", {"space": "own"})],
        )


def averaged(page: Page, chosen: ChosenPassages, words: WordAverages) -> AveragedPassages:
    make = partial(average_passages, words.averager, chosen.passages)
    return page.compute(("averaged", chosen.key, words.key), make, doing="Averaging word vectors")


def encoded(page: Page, chosen: ChosenPassages, encoder: LocalEncoder) -> Matrix | None:
    """None until the worker has finished."""
    passages = chosen.passages

    def make_task() -> partial:
        texts = [passages.text(n, MOST_ENCODED_CHARACTERS + 1) for n in range(len(passages))]
        return partial(encode_texts, encoder.folder, texts)

    request = page.start(JOB, "open models", ("encoded", chosen.key, encoder.name), make_task)
    page.finished([request], f"Encoding {safe.count(len(passages), chosen.noun)}")
    if request.outcome is None:
        return None
    page.credit_model(encoder.name)
    if too_long := request.outcome.result.too_long:
        page.note(
            f"The encoder reads at most {request.outcome.result.most_tokens} tokens, so it has "
            f"seen only the opening of {safe.count(too_long, chosen.noun)}."
        )
    return request.outcome.result.vectors
