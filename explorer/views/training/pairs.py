"""A window slides along a sentence, and CBOW and skip-gram each make examples of it."""

from explorer.embeddings import step
from explorer.figures import safe
from explorer.figures.figure import Figure, Frame
from explorer.figures.panels import Click
from explorer.figures.safe import Html
from explorer.figures.window_arrows import WindowArrows
from explorer.views.common import formulas
from explorer.views.common.passages import choose_text
from explorer.views.page import Page
from explorer.views.training.controls import choose_window, first_words
from explorer.views.training.experiments import SENTENCE

MOST_WORDS = 30


def pairs(page: Page) -> Figure:
    text = choose_text(page, SENTENCE)
    radius = choose_window(page, default=2)
    words = first_words(page, text, MOST_WORDS)
    page.step(len(words))

    return Figure(
        [window_frame(words, centre, radius) for centre in range(len(words))],
        notes=["CBOW stands for “continuous bag of words”. Click a word to make it the centre."],
        maths=formulas.word2vec_loss(negatives=5),
        code=[step.context, step.cbow_examples, step.skipgram_examples],
    )


def window_frame(words: list[str], centre: int, radius: int) -> Frame:
    positions = range(len(words))
    cbow = WindowArrows(
        words,
        step.cbow_examples(positions, centre, radius),
        title="CBOW: from the neighbours, guess the centre word",
        clicks=[Click("step")],
    )
    skipgram = WindowArrows(
        words,
        step.skipgram_examples(positions, centre, radius),
        title="Skip-gram: from the centre word, guess each neighbour",
        clicks=[Click("step")],
    )
    return Frame(
        [[cbow, skipgram]],
        notice=describe(words[centre], context_size=len(skipgram.examples)),
        label=f"Word {centre + 1}: {words[centre]}",
    )


def describe(centre: str, context_size: int) -> Html:
    if context_size == 1:
        template = (
            "The window around {centre} holds one other word, so each model makes one guess, in "
            "opposite directions."
        )
    else:
        template = (
            "The window around {centre} holds {size} other words. CBOW makes one guess from them "
            "all, and skip-gram makes {size}."
        )
    return safe.sentences(
        safe.fill(template, centre=safe.word(centre), size=context_size),
        "The text itself gives the answers.",
    )
