"""Training word vectors on a visitor's text, or on the class's, in the workers."""

from collections.abc import Collection, Hashable
from contextlib import suppress
from functools import partial

from explorer import cache, classroom
from explorer.embeddings.settings import ARCHITECTURES, Settings, choose_settings
from explorer.embeddings.word2vec import check_trainable
from explorer.errors import InputError
from explorer.jobs import tasks
from explorer.jobs.requests import Request
from explorer.text.corpus import Corpus
from explorer.text.vocabulary import EncodedText
from explorer.views.common.texts import Source
from explorer.views.page import Page

FEWEST_TO_TRAIN = 20


def settings_for(corpus: Corpus, architecture: str) -> Settings:
    return choose_settings(corpus.size, architecture)


def encoded_key(corpus: Corpus) -> Hashable:
    return "encoded", corpus.digest


def encoded(corpus: Corpus) -> EncodedText:
    """The text as the trainer gets it, or the reason that it cannot be trained on."""
    if corpus.size < FEWEST_TO_TRAIN:
        raise InputError(
            f"This text is too short to train on: it has {corpus.size} of the {FEWEST_TO_TRAIN} "
            "words that word2vec needs. Give a paragraph or, better, a whole book."
        )
    text = cache.shared.compute(encoded_key(corpus), partial(tasks.encode_for_training, corpus))
    check_trainable(text)
    return text


def start_training(page: Page, slot: str, corpus: Corpus, settings: Settings) -> Request:
    """The outcome's result is an `Embedding`."""
    task = partial(tasks.train, encoded(corpus), settings)
    return page.start(slot, "training", _key(corpus, settings), lambda: task)


def train_models(
    page: Page, source: Source, architectures: Collection[str] = tuple(ARCHITECTURES)
) -> dict[str, Request]:
    """Start the models side by side, with the usual settings, unless that has been done."""
    corpus = source.corpus
    return {
        name: start_training(page, f"{source.id}-{name}", corpus, settings_for(corpus, name))
        for name in architectures
    }


def train_class_texts() -> None:
    """Once, as the server starts. A visitor who asks meanwhile joins the same job."""
    for _, corpus in classroom.texts().values():
        for name in ARCHITECTURES:
            with suppress(InputError):  # The pages will say that it is too short.
                _train_and_pin(corpus, settings_for(corpus, name))


def _train_and_pin(corpus: Corpus, settings: Settings) -> None:
    from explorer.jobs.lanes import wait_for  # Only the server has workers.

    key = _key(corpus, settings)
    if outcome := wait_for("training", key, partial(tasks.train, encoded(corpus), settings)):
        cache.shared.pin(key, outcome)


def _key(corpus: Corpus, settings: Settings) -> Hashable:
    return "trained", corpus.digest, settings
