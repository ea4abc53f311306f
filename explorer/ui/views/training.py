"""word2vec in slow motion: its examples, a toy that learns, and the finished models' guesses."""

from functools import partial
from typing import Any

import numpy as np
import streamlit as st

from explorer.embeddings import step
from explorer.embeddings.settings import ARCHITECTURES, OBJECTIVES
from explorer.embeddings.toy import Toy, examples_of
from explorer.embeddings.vectors import top_k
from explorer.errors import InputError
from explorer.text.words import split_words
from explorer.ui import address, bundled, controls, formulas, parts, passages, safe, sheet
from explorer.ui.figures import board
from explorer.ui.figures.board import Frame
from explorer.ui.figures.panels import Bars, Click, Table, Text
from explorer.ui.parts import Folds
from explorer.ui.views import player

SENTENCE = "the cat sat on the warm mat"
OBJECTIVE = address.choice("objective", OBJECTIVES, "softmax")
WINDOW = address.whole("window", 2, 1, 5)


def choose_words(example: str, most: int, *, short: bool = False) -> list[str]:
    text = passages.choose_text(example, short=short)
    words = [safe.shorten(word, 24) for word in split_words(text)]
    if len(set(words[:most])) < 2:
        raise InputError("Type a sentence of at least two different words.")
    return words


def note_cut(words: list[str], most: int) -> None:
    if words[most:]:
        parts.caption("This view reads the first {} of the sentence's {} words.", most, len(words))


def window_text(
    words: list[str], centre: int, radius: int, param: address.Whole, **options: Any
) -> Text:
    colours = [
        "query" if at == centre else "key" * (abs(at - centre) <= radius)
        for at in range(len(words))
    ]
    return Text(
        [f"·{word}" for word in words],
        colours=colours,
        chosen=centre,
        height=4.4,
        clicks=[Click(param)],
        **options,
    )


def show_pairs() -> Folds:
    with controls.row():
        every = choose_words(SENTENCE, 30)
        radius = controls.number("Window", WINDOW)
    words, frames = every[:30], []
    param = address.step(len(words), 2)
    for centre, word in enumerate(words):
        made = (
            step.cbow_examples(words, centre, radius),
            step.skipgram_examples(words, centre, radius),
        )
        tables = [
            Table(
                ["Given", "Guess"],
                [[" + ".join(each.inputs), each.target] for each in examples],
                title=f"{name}: {safe.count(len(examples), 'example')}",
                width=24,
            )
            for name, examples in zip(ARCHITECTURES.values(), made, strict=True)
        ]
        sentence = safe.fill(
            "With {} in the centre, CBOW averages {} into one guess. Skip-gram makes a separate "
            "guess for each, so it takes {} the updates. Nobody labelled anything: the text is "
            "its own answer key.",
            safe.word(word),
            safe.count(len(made[1]), "word"),
            f"{len(made[1])} times" if made[1][1:] else "just",
        )
        frames.append(
            Frame(
                tables,
                sentence,
                f"Word {centre + 1}: {word}",
                window_text(words, centre, radius, param, title="The centre word, and its window"),
            )
        )
    board.play(frames, param, taken=23.6)
    note_cut(every, 30)
    return Folds(
        partial(formulas.word2vec_loss, 5),
        [step.context, step.cbow_examples, step.skipgram_examples],
    )


def show_play() -> Folds:
    with controls.row():
        key, text = player.choose_text()
        architecture = controls.buttons(
            "Architecture", address.choice("model", ARCHITECTURES, "skipgram")
        )
        objective = controls.menu("Objective", OBJECTIVE, width=13)
        with controls.more():
            radius = controls.number("Window", address.whole("window", 1, 1, 5))
            player.options()
    moment = player.play(
        (key, architecture, radius),
        text,
        objective,
        partial(examples_of, text, architecture, radius),
    )
    return Folds(lambda: st.latex(player.formula(moment)), [Toy.run, step.descend])


def show_guesses() -> Folds:
    with controls.row():
        every = choose_words("she plays the violin in a famous orchestra", 24)
        radius = controls.number("Window", address.whole("window", 5, 1, 5))
    cbow, skipgram = (bundled.embedding(name).vectors for name in ARCHITECTURES)
    words = [word for word in every[:24] if word in cbow]
    if len(words) < 2:
        raise InputError(
            "The bundled models know fewer than two of these words. They read only English."
        )
    sheet.current().credit("cbow and skipgram")
    assert cbow.counts is not None
    rows, param = [cbow.row(word) for word in words], address.step(len(words), 3)
    means = np.array(
        [cbow.matrix[step.context(rows, at, radius)].mean(axis=0) for at in range(len(rows))]
    )
    scores = (
        means @ bundled.outputs("cbow").T,
        skipgram.matrix[rows] @ bundled.outputs("skipgram").T,
    )
    # Negative sampling learns how much likelier a word is here than as noise. Undo the "than".
    common, frames = 0.75 * np.log(cbow.counts, dtype=np.float32), []
    for at, word in enumerate(words):
        logits, bars = scores[0][at] + common, []
        for own, title, right in [
            (logits, "CBOW: which word is missing?", [rows[at]]),
            (
                scores[1][at] + common,
                f"Skip-gram: what stands near “{word}”?",
                step.context(rows, at, radius),
            ),
        ]:
            best, powers = top_k(own, 8).tolist(), np.exp(own - own.max())
            bars.append(
                Bars(
                    [cbow.words[row] for row in best],
                    powers[best] / powers.sum(),
                    lit=[n for n, row in enumerate(best) if row in right],
                    title=title,
                    width=24,
                )
            )
        sentence = safe.fill(
            "From the other words, CBOW ranks {} number {:,} of {:,}. It has only their average "
            "to go on, which keeps nothing of their order. Guessing is only the exercise: the "
            "vectors are what we keep.",
            safe.word(word), 1 + int((logits > logits[rows[at]]).sum()), len(cbow),
        )  # fmt: skip
        frames.append(
            Frame(
                bars,
                sentence,
                f"Word {at + 1}: {word}",
                window_text(words, at, radius, param, title="Click a word to hide it from CBOW"),
            )
        )
    board.play(frames, param, taken=23.6)
    parts.caption("These are the bundled models, which learned from Wikipedia, whatever the text.")
    if unknown := [word for word in every[:24] if word not in cbow]:
        parts.caption("Left out, for having no vector: {}.", safe.words(unknown))
    note_cut(every, 24)
    formula = (
        r"P(w \mid h) \propto \exp(u_w \cdot h) \times \text{count}(w)^{0.75} \qquad u_w \cdot h = "
        + f"{scores[0][param.get(), rows[param.get()]]:.2f}"
        + r"\text{ for the hidden word}"
    )
    return Folds(lambda: st.latex(formula), [step.negative_sampling_step])
