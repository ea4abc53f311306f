"""A toy learns to predict each word from the one before, and its vectors are drawn as they move."""

from explorer.analysis.toy_training import ToyRun, train_toy
from explorer.embeddings import step
from explorer.embeddings.toy import next_word_examples
from explorer.figures.figure import Figure
from explorer.views.common.toy_player import choose_rate, choose_toy_text, play_run
from explorer.views.page import Page


def toy(page: Page) -> Figure:
    text = choose_toy_text(page)
    rate = choose_rate(page)
    seed = page.seed()

    def train() -> ToyRun:
        examples = next_word_examples(text.encoded)
        return train_toy(text.encoded, examples, "softmax", rate=rate, seed=seed)

    run = page.compute(("toy", text.key, "next word", rate, seed), train)
    return play_run(page, text, run, code=[train_toy, step.softmax_step, step.descend])
