"""The word vectors behind a page: the bundled ones, or two models trained on the chosen text."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
import streamlit as st
from jaxtyping import Int

from explorer.embeddings.settings import ARCHITECTURES, SMALL_TEXT, Settings, choose_settings
from explorer.embeddings.store import Embedding
from explorer.embeddings.vectors import Vectors
from explorer.embeddings.word2vec import check_trainable
from explorer.errors import InputError
from explorer.text.corpus import Corpus
from explorer.text.vocabulary import EncodedText, encode
from explorer.ui import address, bundled, cache, controls, parts, safe, sheet, texts, waiting
from explorer.ui.jobs import tasks
from explorer.ui.jobs.worker import Task

MOST_WORDS = 30_000
FEWEST_TO_TRAIN = 20
SPACES = {"bundled": "Wikipedia's", "own": "Trained on it"}


@dataclass(frozen=True)
class Space:
    key: str  # Names the vectors, for caches.
    models: dict[str, Embedding]  # By architecture. They have the same words.
    rows: Int[np.ndarray, " word"]  # The words to show, the commonest in the text first.
    corpus: Corpus | None
    about: str  # What the visitor should know of it, if anything.

    @property
    def is_bundled(self) -> bool:
        return self.key == "bundled"

    @property
    def about_height(self) -> float:
        """The rem that `explain` takes from a figure below it."""
        return 2.0 * bool(self.about)

    def explain(self) -> None:
        sheet.current().credit(
            "word vectors from Wikipedia" if self.is_bundled else "word vectors trained on the text"
        )
        if self.about:
            parts.caption("{}", self.about)

    def example_word(self, preferred: str) -> str:
        """`preferred` for the bundled vectors; for a text, the word most peculiar to it."""
        if self.corpus is None:
            return preferred
        general, counts = bundled.embedding("cbow").vectors, self.corpus.counts
        assert general.counts is not None
        expected = general.counts * (self.corpus.size / general.counts.sum())

        def surprise(word: str) -> float:
            usual = expected[general.row(word) if word in general else -1]
            return np.sqrt(counts[word]) * np.log(counts[word] / usual) * (len(word) > 3)

        words = self.models["cbow"].vectors.words
        return max((words[row] for row in self.rows[:300]), key=surprise)


def choose() -> Callable[[], Space | None]:
    """Draw the controls in the current row, and return a function to call below it.

    That gives the space, or shows the progress of its training and gives None.
    """
    source = texts.choose(("wikipedia", "Wikipedia (bundled)"))
    if source is None:
        return lambda: _bundled(None)
    corpus = source.corpus
    if corpus.size < SMALL_TEXT:
        space = address.choice("space", SPACES, "bundled" if opens_bundled(corpus) else "own")
        resets = [address.text(name, "") for name in ("camera", "cluster")]
        if controls.buttons("Vectors", space, resets=resets) == "bundled":
            return lambda: _bundled(corpus)
    return lambda: _trained(source)


def opens_bundled(corpus: Corpus) -> bool:
    """A short English text is best seen in the bundled space: it cannot teach meanings itself."""
    return corpus.size < SMALL_TEXT and coverage(corpus) >= 0.6


def coverage(corpus: Corpus) -> float:
    """The share of the running words that the bundled vectors know."""
    known = bundled.embedding("cbow").vectors
    return sum(count for word, count in corpus.counts.items() if word in known) / corpus.size


def settings_for(corpus: Corpus, architecture: str) -> Settings:
    return choose_settings(corpus.size, architecture)


def encoded(corpus: Corpus) -> EncodedText:
    """The text as the trainer gets it, or the reason that it cannot be trained on."""
    if corpus.size < FEWEST_TO_TRAIN:
        raise InputError(
            f"This text is too short to train on: it has {corpus.size} of the {FEWEST_TO_TRAIN} "
            "words needed. Give a paragraph or, better, a whole book. A single sentence can be "
            "typed straight into the attention pages."
        )
    make = partial(encode, corpus.sentences, settings_for(corpus, "cbow").min_count, MOST_WORDS)
    text = cache.shared.compute(("encoded", corpus.digest), make)
    check_trainable(text)
    return text


def train(source: texts.Source) -> dict[str, waiting.Request]:
    """Start both models side by side, unless that has been done."""
    corpus, text = source.corpus, encoded(source.corpus)

    def task(architecture: str) -> Task:
        return partial(tasks.train, text, settings_for(corpus, architecture))

    return {
        name: waiting.ask(
            f"{source.id}-{name}", "training", ("trained", corpus.digest, name), partial(task, name)
        )
        for name in ARCHITECTURES
    }


def find_word(vectors: Vectors, param: address.Param[str], space: Space) -> str | None:
    """The chosen word as the vocabulary spells it, or None after offering near spellings."""
    typed = param.get().strip() or param.default
    if typed in vectors:
        return vectors.words[vectors.row(typed)]
    near = vectors.near_spellings(typed)
    with st.container(horizontal=True, vertical_alignment="center", key="spellings"):
        advice = "Did you mean" if near else "Try one word, and a commoner one."
        parts.message(safe.fill("{} {}", explain_unknown(typed, space), advice), "problem")
        for word in near:
            st.button(safe.label(word), key=f"near-{word}", on_click=param.set, args=[word])
    return None


def explain_unknown(word: str, space: Space) -> safe.Html:
    count = space.corpus.counts[word.lower()] if space.corpus else 0
    if count and not space.is_bundled:
        template = "{} has no vector: the text uses it only {}, too seldom to train on."
        return safe.fill(template, safe.word(word), safe.times(count))
    size = len(space.models["cbow"].vectors)
    return safe.fill("{} is not among the {:,} words that have a vector.", safe.word(word), size)


def _bundled(corpus: Corpus | None) -> Space:
    models = {name: bundled.embedding(name) for name in ARCHITECTURES}
    vectors = models["cbow"].vectors
    if corpus is None:
        return Space("bundled", models, np.arange(len(vectors)), None, "")
    ranked = [word for word, _ in corpus.counts.most_common()]
    rows = np.array([vectors.row(word) for word in ranked if word in vectors])
    if not len(rows):
        raise InputError(
            "The bundled vectors are English, and know none of this text's words. "
            "Choose “Trained on it” above."
        )
    about = (
        f"This text is too short to teach meanings, so {len(rows):,} of its {len(ranked):,} "
        "different words are shown with the vectors learned from Wikipedia."
    )
    if unknown := [safe.shorten(word) for word in ranked if word not in vectors]:
        about += f" Those lack {', '.join(unknown[:6])}{' and others' if unknown[6:] else ''}."
    return Space("bundled", models, rows, corpus, about)


def _trained(source: texts.Source) -> Space | None:
    requests = train(source)
    models = {name: each.outcome.result for name, each in requests.items() if each.outcome}
    if len(models) < len(requests):
        waiting.watch(list(requests.values()), "Training CBOW and skip-gram on this text")
        return None
    corpus, about = source.corpus, texts.ABOUT_SAMPLES.get(source.id, "")
    if corpus.size < SMALL_TEXT:
        about = (
            f"With only {corpus.size:,} words to read, these models memorise the text: neighbours "
            "are words from the same few sentences, not words of like meaning."
        )
    return Space(corpus.digest, models, np.arange(len(models["cbow"].vectors)), corpus, about)
