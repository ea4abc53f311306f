"""A window slides along a sentence, and CBOW and skip-gram each make examples of it."""

from explorer.embeddings import step
from explorer.embeddings.step import Example
from explorer.figures import safe
from explorer.figures.figure import Figure, Frame
from explorer.figures.panels import Table
from explorer.figures.safe import Html
from explorer.views.common import formulas
from explorer.views.common.passages import choose_text
from explorer.views.page import Page
from explorer.views.training.controls import choose_window, first_words, window_banner
from explorer.views.training.experiments import SENTENCE

MOST_WORDS = 30


def pairs(page: Page) -> Figure:
    text = choose_text(page, SENTENCE)
    radius = choose_window(page, default=2)
    words = first_words(page, text, MOST_WORDS)
    page.step(len(words), default=2)

    return Figure(
        [window_frame(words, centre, radius) for centre in range(len(words))],
        maths=formulas.word2vec_loss(negatives=5),
        code=[step.context, step.cbow_examples, step.skipgram_examples],
    )


def window_frame(words: list[str], centre: int, radius: int) -> Frame:
    cbow = step.cbow_examples(words, centre, radius)
    skipgram = step.skipgram_examples(words, centre, radius)
    return Frame(
        [example_table("CBOW", cbow), example_table("Skip-gram", skipgram)],
        banner=window_banner(words, centre, radius, title="The centre word, and its window"),
        notice=describe(words[centre], context_size=len(skipgram)),
        label=f"Word {centre + 1}: {words[centre]}",
    )


def example_table(architecture: str, examples: list[Example[str]]) -> Table:
    return Table(
        ["Given", "Guess"],
        [[" + ".join(example.inputs), example.target] for example in examples],
        title=f"{architecture}: {safe.count(len(examples), 'example')}",
        width=24,
    )


def describe(centre: str, context_size: int) -> Html:
    if context_size == 1:
        template = (
            "With {centre} in the centre, the window holds one other word. So each model makes "
            "one guess, in opposite directions."
        )
    else:
        template = (
            "With {centre} in the centre, CBOW averages {size} words into one guess. Skip-gram "
            "makes a separate guess for each, so it takes {size} updates to CBOW's one."
        )
    return safe.sentences(
        safe.fill(template, centre=safe.word(centre), size=context_size),
        "Nobody labelled anything: the text is its own answer key.",
    )
