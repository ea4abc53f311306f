"""The word vectors behind a page: the bundled ones, or two models trained on the chosen text."""

import math
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import streamlit as st
from jaxtyping import Int

from explorer.embeddings.comparison import NeighbourTable
from explorer.embeddings.settings import (
    ARCHITECTURES,
    SMALL_TEXT,
    TRAINABLE,
    Settings,
    choose_settings,
)
from explorer.embeddings.store import Embedding
from explorer.embeddings.vectors import Vectors
from explorer.embeddings.word2vec import check_trainable
from explorer.errors import InputError
from explorer.text.corpus import Corpus
from explorer.text.vocabulary import EncodedText, encode
from explorer.ui import (
    address,
    bundled,
    cache,
    classroom,
    controls,
    parts,
    safe,
    sheet,
    texts,
    waiting,
)
from explorer.ui.jobs import tasks
from explorer.ui.jobs.sessions import Outcome, Request

MOST_WORDS = 30_000
FEWEST_TO_TRAIN = 20
SPACES = {"bundled": "Wikipedia", "own": "This text"}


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
        words = next(iter(self.models.values())).vectors.words
        return peculiar_word(self.corpus, [words[row] for row in self.rows[:300]])


def peculiar_word(corpus: Corpus, words: Sequence[str]) -> str:
    """Among the first of `words`, the one that the text uses most beyond Wikipedia's habit."""
    general, counts = bundled.embedding("cbow").vectors, corpus.counts
    assert general.counts is not None
    seen, scale = general.counts, corpus.size / general.counts.sum()

    def surprise(word: str) -> float:
        usual = scale * seen[general.row(word) if word in general else -1]
        return math.sqrt(counts[word]) * math.log(counts[word] / usual) * (len(word) > 3)

    return max(words[:300], key=surprise)


def choose(names: Collection[str] = tuple(ARCHITECTURES)) -> Callable[[], Space | None]:
    """Draw the controls in the current row, and return a function to call below it.

    That gives the space of these models, or shows the progress of its training and gives None.
    """
    source = texts.choose(("wikipedia", "Wikipedia (bundled)"))
    if source is None:
        return lambda: _bundled(None, names)
    corpus = source.corpus
    if corpus.size < SMALL_TEXT:
        space = address.choice("space", SPACES, "bundled" if opens_bundled(corpus) else "own")
        if (
            controls.buttons("Learned from", space, resets=controls.named(["camera", "cluster"]))
            == "bundled"
        ):
            return lambda: _bundled(corpus, names)
    return lambda: _trained(source, names)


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


def request(slot: str, corpus: Corpus, settings: Settings) -> Request:
    task = partial(tasks.train, encoded(corpus), settings)
    return waiting.ask(slot, "training", ("trained", corpus.digest, settings), lambda: task)


def train(
    source: texts.Source, names: Collection[str] = tuple(ARCHITECTURES)
) -> dict[str, Request]:
    """Start the models side by side, unless that has been done."""
    return {
        name: request(f"{source.id}-{name}", source.corpus, settings_for(source.corpus, name))
        for name in names
    }


def second_seeds(space: Space) -> dict[str, NeighbourTable]:
    """Each model's neighbours when trained from another seed. Empty, with progress, until then."""
    if space.is_bundled or space.corpus is None:
        return bundled.second_seeds()
    requests = {
        name: request(
            f"second-{name}", space.corpus, replace(settings_for(space.corpus, name), seed=1)
        )
        for name in space.models
    }
    tables = {
        name: each.outcome.result.neighbours for name, each in requests.items() if each.outcome
    }
    if len(tables) == len(requests):
        return tables
    waiting.watch(list(requests.values()), "Training a second seed of each, to measure chance")
    return {}


def find_word(vectors: Vectors, param: address.Param[str], trained_on: Corpus | None) -> str | None:
    """The chosen word as the vocabulary spells it, or None after offering near spellings."""
    typed = param.get().strip() or param.default
    if typed in vectors:
        return vectors.words[vectors.row(typed)]
    near = vectors.near_spellings(typed)
    with st.container(horizontal=True, vertical_alignment="center", key="spellings"):
        advice = "Did you mean" if near else "Try one word, and a commoner one."
        parts.message(
            safe.fill("{} {}", explain_unknown(typed, vectors, trained_on), advice), "problem"
        )
        for word in near:
            st.button(safe.label(word), key=f"near-{word}", on_click=param.set, args=[word])
    return None


def explain_unknown(word: str, vectors: Vectors, trained_on: Corpus | None) -> safe.Html:
    if count := trained_on.counts[word.lower()] if trained_on else 0:
        template = "{} has no vector: the text uses it only {}, too seldom to train on."
        return safe.fill(template, safe.word(word), safe.times(count))
    return safe.fill(
        "{} is not among the {:,} words that have a vector.", safe.word(word), len(vectors)
    )


def _bundled(corpus: Corpus | None, names: Collection[str]) -> Space:
    models = {name: bundled.embedding(name) for name in names}
    vectors = next(iter(models.values())).vectors
    if corpus is None:
        return Space("bundled", models, np.arange(len(vectors)), None, "")
    ranked = [word for word, _ in corpus.counts.most_common()]
    rows = np.array([vectors.row(word) for word in ranked if word in vectors])
    if not len(rows):
        raise InputError(
            "The bundled vectors are English, and know none of this text's words. "
            "Choose “This text” above."
        )
    about = (
        f"This text is too short to teach meanings, so {len(rows):,} of its {len(ranked):,} "
        "different words are shown with the vectors learned from Wikipedia."
    )
    if unknown := [safe.shorten(word) for word in ranked if word not in vectors]:
        about += f" Those lack {', '.join(unknown[:6])}{' and others' if unknown[6:] else ''}."
    return Space("bundled", models, rows, corpus, about)


def _trained(source: texts.Source, names: Collection[str]) -> Space | None:
    requests = train(source, names)
    models = {name: each.outcome.result for name, each in requests.items() if each.outcome}
    if len(models) < len(requests):
        waiting.watch(
            list(requests.values()),
            f"Training {' and '.join(TRAINABLE[name] for name in names)} on this text",
        )
        return None
    corpus, about = source.corpus, texts.ABOUT_SAMPLES.get(source.id, "")
    if corpus.size < SMALL_TEXT:
        about = (
            f"With only {corpus.size:,} words to read, these models memorise the text: neighbours "
            "are words from the same few sentences, not words of like meaning."
        )
    return Space(corpus.digest, models, np.arange(len(encoded(corpus).words)), corpus, about)


def train_class_texts() -> None:
    """Once, as the server starts. A visitor who asks meanwhile joins the same job."""
    for _, corpus in classroom.texts().values():
        for name in ARCHITECTURES:
            settings = settings_for(corpus, name)
            with suppress(InputError):  # The pages will say that it is too short.
                key, task = (
                    ("trained", corpus.digest, settings),
                    partial(tasks.train, encoded(corpus), settings),
                )
                ticket = tasks.LANES["training"].submit(key, task)
                if ticket.job.ended.wait() and ticket.job.state == "done":
                    cache.shared.pin(key, Outcome.of(ticket.job))
