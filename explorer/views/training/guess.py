"""The bundled word2vec models play their guessing game on a sentence."""

import numpy as np

from explorer import bundled
from explorer.embeddings import step
from explorer.embeddings.vectors import Vectors
from explorer.errors import InputError
from explorer.figures import safe
from explorer.figures.figure import Figure, Frame, Latex
from explorer.figures.panels import Bars
from explorer.figures.safe import Html, Sentence
from explorer.views.common.passages import choose_text
from explorer.views.page import Page
from explorer.views.training.analysis.word2vec_guesses import (
    Guess,
    guess_centres,
    guess_contexts,
    rank_words,
)
from explorer.views.training.controls import choose_window, first_words, window_banner
from explorer.views.training.experiments import SENTENCE_TO_GUESS

MOST_WORDS = 24
USUAL_RADIUS = 5


def guess(page: Page) -> Figure:
    text = choose_text(page, SENTENCE_TO_GUESS)
    radius = choose_window(page, default=USUAL_RADIUS)
    typed = first_words(page, text, MOST_WORDS)
    page.credit_model("cbow and skipgram")
    cbow = bundled.embedding("cbow").vectors
    skipgram = bundled.embedding("skipgram").vectors
    words = [word for word in typed if word in cbow]
    if len(words) < 2:
        raise InputError(
            "The bundled models know fewer than two of the words that this view reads. They "
            "learned from English."
        )
    hidden_word = page.step(len(words), default=best_guessed(cbow, words))

    centres = guess_centres(cbow, bundled.outputs("cbow"), words, radius)
    contexts = guess_contexts(skipgram, bundled.outputs("skipgram"), words, radius)

    frames = [
        Frame(
            [
                centre_ranking(centres[at], word),
                ranking(contexts[at], title=f"Skip-gram: what stands near “{word}”?"),
            ],
            banner=window_banner(words, at, radius, hint="Click a word to hide it from CBOW"),
            notice=safe.sentences(
                describe(word, step.context(words, at, radius), centres[at], vocab=len(cbow)),
                describe_neighbours(contexts[at]),
            ),
            label=f"Word {at + 1}: {word}",
        )
        for at, word in enumerate(words)
    ]
    return Figure(
        frames,
        notes=about_models(left_out=[word for word in typed if word not in cbow]),
        maths=[work_out(centres[hidden_word])],
        code=[guess_centres, guess_contexts, rank_words],
    )


def best_guessed(cbow: Vectors, words: list[str]) -> int:
    """The view opens there. It is judged in the usual window, so another does not move it."""
    guesses = guess_centres(cbow, bundled.outputs("cbow"), words, USUAL_RADIUS)
    return min(range(len(words)), key=lambda at: guesses[at].rank)


def ranking(result: Guess, title: str) -> Bars:
    labels = [f"✓ {word}" if at in result.right else word for at, word in enumerate(result.best)]
    colour = "accent" if result.right else "muted"
    return Bars(
        labels, result.probabilities, lit=result.right, colour=colour, title=title, width=24
    )


def centre_ranking(result: Guess, word: str) -> Bars:
    """If the hidden word is not among the likeliest, it takes the last line."""
    title = "CBOW: which word is missing?"
    if result.right:
        return ranking(result, title)
    labels = [*result.best[:-1], f"{word} (no. {result.rank:,})"]
    chances = np.append(result.probabilities[:-1], result.probability)
    return Bars(labels, chances, lit=[len(labels) - 1], title=title, width=24)


def describe(word: str, context: list[str], result: Guess, vocab: int) -> Html:
    if len(context) == 1:
        given = safe.fill("{} alone", safe.word(context[0]))
        averaging = ""
    else:
        given = safe.fill("the {} other words in the window", len(context))
        averaging = "It sees only their average."
    placing = safe.fill(
        "From {given}, CBOW ranks {word} as number {rank:,} of {vocab:,}.",
        given=given,
        word=safe.word(word),
        rank=result.rank,
        vocab=vocab,
    )
    return safe.sentences(placing, averaging)


def describe_neighbours(result: Guess) -> Html:
    found = [result.best[at] for at in result.right]
    return safe.fill(
        "Skip-gram guesses the other way, and its first {count} include {found}.",
        count=len(result.best),
        found=safe.words(found) if found else "no word of the window",
    )


def about_models(left_out: list[str]) -> list[Sentence]:
    notes: list[Sentence] = [
        "Guessing is only the exercise: we keep the vectors. These are the bundled models, which "
        "learned from Wikipedia, whatever the text. A word tends to recur, so they often guess one "
        "that is there already."
    ]
    if left_out:
        notes.append(safe.fill("Left out, for having no vector: {}.", safe.words(left_out)))
    return notes


def work_out(result: Guess) -> Latex:
    return Latex(
        r"P(w \mid h) \propto \exp(u_w \cdot h) \times \text{count}(w)^{0.75} \qquad "
        rf"u_w \cdot h = {result.score:.2f}\text{{ for the hidden word}}"
    )
