"""The word vectors behind a page: the bundled ones, or models trained on the chosen text."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from explorer import bundled
from explorer.analysis.examples import english_share, peculiar_word
from explorer.embeddings.settings import ARCHITECTURES, SMALL_TEXT, TRAINABLE
from explorer.embeddings.store import Embedding
from explorer.embeddings.vectors import Vectors
from explorer.errors import InputError
from explorer.figures import safe
from explorer.figures.safe import Html
from explorer.shapes import Int
from explorer.text.corpus import Corpus
from explorer.views.common.texts import ABOUT_SAMPLES, Source, choose_source_or
from explorer.views.common.word_training import train_models
from explorer.views.layout import Button, Refusal
from explorer.views.page import Page

BUNDLED = "bundled"
LEARNED_FROM = {BUNDLED: "Wikipedia", "own": "This text"}


@dataclass(frozen=True)
class WordSpace:
    key: str  # Names the vectors, for caches.
    models: dict[str, Embedding]  # By architecture. They have the same words.
    rows: Int[np.ndarray, " word"]  # The words to show, the commonest in the text first.
    corpus: Corpus | None

    @property
    def is_bundled(self) -> bool:
        return self.key == BUNDLED

    @property
    def rows_key(self) -> tuple[str, str]:
        """Names the vectors and the words that are shown of them, for caches."""
        return self.key, self.corpus.digest if self.corpus else ""

    @property
    def trained_on(self) -> Corpus | None:
        return None if self.is_bundled else self.corpus

    def example_word(self, preferred: str) -> str:
        """`preferred` for the bundled vectors; for a text, the word most peculiar to it."""
        if self.corpus is None:
            return preferred
        words = next(iter(self.models.values())).vectors.words
        return peculiar_word(self.corpus, [words[row] for row in self.rows[:300]])


def choose_space(page: Page, architectures: Collection[str] = tuple(ARCHITECTURES)) -> WordSpace:
    """The menu of texts, and the vectors that it leads to. It waits for them to be trained."""
    source = choose_source_or(page, "wikipedia", "Wikipedia (bundled)")
    if source is None:
        return _bundled_space(page, None, architectures)
    if source.corpus.size < SMALL_TEXT:
        usual = BUNDLED if opens_bundled(source.corpus) else "own"
        resets = ["camera", "cluster"]
        with page.popover():
            space = page.buttons("space", "Learned from", LEARNED_FROM, usual, resets=resets)
        if space == BUNDLED:
            return _bundled_space(page, source.corpus, architectures)
    return _trained_space(page, source, architectures)


def opens_bundled(corpus: Corpus) -> bool:
    """A short English text is best seen in the bundled space: it cannot teach meanings itself."""
    return corpus.size < SMALL_TEXT and english_share(corpus) >= 0.6


def _bundled_space(page: Page, corpus: Corpus | None, architectures: Collection[str]) -> WordSpace:
    page.credit_model("word vectors from Wikipedia")
    models = {name: bundled.embedding(name) for name in architectures}
    vectors = next(iter(models.values())).vectors
    if corpus is None:
        return WordSpace(BUNDLED, models, np.arange(len(vectors)), None)
    ranked = [word for word, _ in corpus.counts.most_common()]
    rows = np.array([vectors.row(word) for word in ranked if word in vectors])
    if not len(rows):
        raise InputError(
            "The bundled vectors are English, and know none of this text's words. "
            "Choose “This text” under More."
        )
    about = (
        f"This text is too short to teach meanings, so {len(rows):,} of its {len(ranked):,} "
        "different words are shown with the vectors learned from Wikipedia."
    )
    if unknown := [safe.shorten(word) for word in ranked if word not in vectors]:
        others = " and others" if len(unknown) > 6 else ""
        about += f" Those lack {', '.join(unknown[:6])}{others}."
    page.remark(about)
    return WordSpace(BUNDLED, models, rows, corpus)


def _trained_space(page: Page, source: Source, architectures: Collection[str]) -> WordSpace:
    requests = train_models(page, source, architectures)
    names = " and ".join(TRAINABLE[name] for name in architectures)
    outcomes = page.wait_for(list(requests.values()), f"Training {names} on this text")
    models = {name: outcome.result for name, outcome in zip(requests, outcomes, strict=True)}
    corpus = source.corpus
    page.credit_model("word vectors trained on the text")
    if corpus.size < SMALL_TEXT:
        page.remark(
            f"With only {corpus.size:,} words to read, these models memorise the text: neighbours "
            "are words from the same few sentences, not words of like meaning."
        )
    else:
        page.note(ABOUT_SAMPLES.get(source.id, ""))
    return WordSpace(corpus.digest, models, np.arange(len(outcomes[0].result.vectors)), corpus)


def find_word(vectors: Vectors, typed: str, trained_on: Corpus | None, param: str = "word") -> str:
    """The word as the vocabulary spells it. A refusal offers near spellings, to put in `param`."""
    if typed in vectors:
        return vectors.words[vectors.row(typed)]
    near = vectors.near_spellings(typed)
    advice = "Did you mean" if near else "Try one word, and a commoner one."
    raise Refusal(
        safe.sentences(explain_unknown(typed, vectors, trained_on), advice),
        buttons=[Button(word, {param: word}, quotes=True) for word in near],
    )


def explain_unknown(word: str, vectors: Vectors, trained_on: Corpus | None) -> Html:
    count = trained_on.counts[word.lower()] if trained_on else 0
    if count:
        return safe.fill(
            "{word} has no vector: the text uses it only {times}, too seldom to train on.",
            word=safe.word(word),
            times=safe.times(count),
        )
    return safe.fill(
        "{word} is not among the {total:,} words that have a vector.",
        word=safe.word(word),
        total=len(vectors),
    )


def find_word_or_warn(
    page: Page, vectors: Vectors, typed: str, trained_on: Corpus | None, param: str = "word"
) -> str | None:
    """`find_word`, for a picture that is worth drawing without the word."""
    try:
        return find_word(vectors, typed, trained_on, param)
    except Refusal as refusal:
        page.warn(refusal.message.sentence, refusal.message.buttons)
        return None
