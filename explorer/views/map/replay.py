"""Training on the chosen text, replayed: a few dozen words start at random, and gather."""

from functools import partial

import numpy as np

from explorer.embeddings.settings import ARCHITECTURES, SMALL_TEXT, Settings
from explorer.embeddings.vectors import Vectors
from explorer.errors import InputError
from explorer.figures import safe
from explorer.figures.figure import Figure, Frame
from explorer.text.corpus import Corpus
from explorer.views.common import formulas
from explorer.views.common.texts import ABOUT_SAMPLES, choose_source
from explorer.views.common.word_spaces import find_word_or_warn
from explorer.views.common.word_training import encoded, settings_for, train_models
from explorer.views.map.analysis.training_replay import (
    Groups,
    Moment,
    choose_groups,
    count_at_home,
    replay_training,
)
from explorer.views.map.panels.gathering import Gathering
from explorer.views.page import Page

FEWEST_WORDS = 6


def replay(page: Page) -> Figure:
    source = choose_source(page)
    model = page.buttons("learner", "Model", ARCHITECTURES, "skipgram")
    typed = page.text("follow", "Also follow").strip()
    corpus = source.corpus
    page.credit_model(f"{ARCHITECTURES[model]}, trained on the text")

    requests = train_models(page, source, [model])
    (trained,) = page.wait_for(list(requests.values()), f"Training {ARCHITECTURES[model]}")
    vectors = trained.result.vectors
    if len(vectors) < FEWEST_WORDS:
        raise InputError(f"This text has too few different words. Give one with {FEWEST_WORDS}.")
    word = find_word_or_warn(page, vectors, typed, corpus, param="follow") if typed else None
    settings = settings_for(corpus, model)
    groups = page.compute(
        ("replay groups", corpus.digest, model, word), lambda: choose_groups(vectors, word)
    )
    moments = record(page, corpus, settings, groups)
    page.step(len(moments))

    words = [vectors.words[row] for row in groups.ravel()]
    frames = [frame_of(moment, words, groups, word, settings.epochs) for moment in moments]
    return Figure(
        frames,
        pace=1200,
        notes=[how_to_read(vectors, groups), ABOUT_SAMPLES.get(source.id, ""), if_short(corpus)],
        maths=formulas.word2vec_loss(settings.negatives),
        code=[replay_training, choose_groups],
    )


def record(page: Page, corpus: Corpus, settings: Settings, groups: Groups) -> list[Moment]:
    task = partial(replay_training, encoded(corpus), settings, groups=groups)
    key = ("replay", corpus.digest, settings, groups.tobytes())
    request = page.start("replay", "training", key, lambda: task)
    (outcome,) = page.wait_for([request], "Training again, to record the words as they move")
    return outcome.result


def frame_of(
    moment: Moment, words: list[str], groups: Groups, chosen: str | None, epochs: int
) -> Frame:
    count, size = groups.shape
    panel = Gathering(
        words=words,
        groups=np.repeat(np.arange(count), size),
        xy=moment.xy,
        nearest=moment.nearest,
        cosines=moment.cosines,
        chosen=chosen,
    )
    readings = moment.done * epochs
    share = safe.percent(moment.done, digits=1 if moment.done < 0.1 else 0)
    label = f"{share} of training" if readings else "Before training"
    return Frame([panel], notice=describe(moment, groups, readings), label=label)


def describe(moment: Moment, groups: Groups, readings: float) -> safe.Sentence:
    at_home = count_at_home(moment, group_size=groups.shape[1])
    amount = {0: "none", groups.size: "all"}.get(at_home, str(at_home))
    finding = f"For {amount} of these {groups.size} words, the nearest is of the same colour."
    if moment.done == 0:
        return safe.sentences(
            "Every vector starts as random numbers. A line joins each word to its nearest.",
            finding,
            safe.on_screen("Play the training, and watch them move."),
        )
    if moment.done == 1:
        return (
            f"Training is over. {finding} The model never saw the colours, only which words "
            "stand near which in the text."
        )
    return f"This is the model after {reading_in_words(readings)}. {finding}"


def reading_in_words(readings: float) -> str:
    """
    >>> reading_in_words(0.5), reading_in_words(1), reading_in_words(2.5)
    ('reading 50% of the text', 'reading the text once', 'reading the text 2.5 times')
    """
    if round(readings, 2) < 1:
        return f"reading {safe.percent(readings)} of the text"
    times = f"{readings:.1f}".removesuffix(".0")
    return "reading the text " + {"1": "once", "2": "twice"}.get(times, f"{times} times")


def how_to_read(vectors: Vectors, groups: Groups) -> str:
    return (
        f"These {groups.size} of the {len(vectors):,} words were picked afterwards, because they "
        f"end in {len(groups)} close groups; the colours show those. Each moment is flattened by "
        "t-SNE, stretched to fill the picture, and the words are nudged apart to be read."
    )


def if_short(corpus: Corpus) -> str:
    if corpus.size >= SMALL_TEXT:
        return ""
    return (
        f"With only {corpus.size:,} words to read, the model memorises the text: what gathers is "
        "words from the same few sentences, not words of like meaning."
    )
