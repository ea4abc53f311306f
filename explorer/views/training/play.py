"""A toy word2vec learns, and its vectors are drawn as they move."""

from explorer.embeddings import step
from explorer.embeddings.settings import ARCHITECTURES
from explorer.embeddings.toy import examples_of, next_word_examples
from explorer.figures.figure import Figure
from explorer.views.page import Page
from explorer.views.training.analysis.toy_training import ToyRun, train_toy
from explorer.views.training.controls import choose_objective, choose_window
from explorer.views.training.toy_player import choose_rate, choose_toy_text, play_run

# With "next", each word guesses only the one after it, so the toy is a language model.
GAMES = {**ARCHITECTURES, "next": "Next word"}


def play(page: Page) -> Figure:
    text = choose_toy_text(page)
    game = page.buttons("model", "Model", GAMES, "skipgram")
    rate = choose_rate(page)
    with page.popover():
        objective = choose_objective(page)
        radius = 1 if game == "next" else choose_window(page, default=1)
        seed = page.seed()

    def train() -> ToyRun:
        if game == "next":
            examples = next_word_examples(text.encoded)
        else:
            examples = examples_of(text.encoded, game, radius)
        return train_toy(text.encoded, examples, objective, rate=rate, seed=seed)

    run = page.compute(("toy", text.key, game, radius, objective, rate, seed), train)
    return play_run(page, text, run, code=[train_toy, step.descend])
