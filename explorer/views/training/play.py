"""A toy word2vec learns, and its vectors are drawn as they move."""

from explorer.analysis.toy_training import ToyRun, train_toy
from explorer.embeddings import step
from explorer.embeddings.toy import examples_of
from explorer.figures.figure import Figure
from explorer.views.common.toy_player import choose_rate, choose_toy_text, play_run
from explorer.views.page import Page
from explorer.views.training.controls import choose_architecture, choose_objective, choose_window


def play(page: Page) -> Figure:
    text = choose_toy_text(page)
    architecture = choose_architecture(page, default="skipgram")
    rate = choose_rate(page)
    with page.popover():
        objective = choose_objective(page)
        radius = choose_window(page, default=1)
        seed = page.seed()

    def train() -> ToyRun:
        examples = examples_of(text.encoded, architecture, radius)
        return train_toy(text.encoded, examples, objective, rate=rate, seed=seed)

    run = page.compute(("toy", text.key, architecture, radius, objective, rate, seed), train)
    return play_run(page, text, run, code=[train_toy, step.descend])
