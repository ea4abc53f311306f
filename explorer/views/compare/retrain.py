"""Two training runs of the visitor's own, against a third that shows what chance alone does."""

from dataclasses import replace

from explorer.analysis.examples import peculiar_word
from explorer.embeddings.comparison import NEIGHBOURS, overlap, ranked_neighbours
from explorer.embeddings.settings import OBJECTIVES, TRAINABLE, Settings, choose_settings
from explorer.figures import safe
from explorer.figures.figure import Figure, Frame
from explorer.figures.rankings import Rankings
from explorer.jobs.requests import Outcome
from explorer.text.corpus import Corpus
from explorer.views.common import formulas
from explorer.views.common.texts import choose_source
from explorer.views.common.word_spaces import find_word
from explorer.views.common.word_training import encoded, settings_for, start_training
from explorer.views.compare.run_limit import check_size
from explorer.views.page import Page


def retrain(page: Page) -> Figure:
    corpus = choose_source(page).corpus
    first = choose_run(page, "a", corpus, window=1)
    second = choose_run(page, "b", corpus, window=10)
    example = peculiar_word(corpus, encoded(corpus).words)
    typed = page.text("word", "Word", example).strip() or example

    a, b, a_again = train_runs(page, corpus, first, second)
    word = find_word(a.result.vectors, typed, corpus)

    lists = Rankings.of({"Run A": a.result.vectors, "Run B": b.result.vectors}, word, NEIGHBOURS)
    return Figure(
        [Frame([lists], notice=describe(a, b, a_again))],
        maths=formulas.word2vec_loss(first.negatives),
        code=[ranked_neighbours, overlap, choose_settings],
    )


def choose_run(page: Page, run: str, corpus: Corpus, window: int) -> Settings:
    usual = settings_for(corpus, "cbow")
    with page.popover(f"Run {run.upper()}"):
        return choose_settings(
            corpus.size,
            architecture=page.buttons(f"{run}_model", "Architecture", TRAINABLE),
            objective=page.menu(f"{run}_objective", "Objective", OBJECTIVES),
            window=page.slider(f"{run}_window", "Window", window, least=1, most=15),
            dim=page.slider(f"{run}_dim", "Width", usual.dim, least=2, most=300),
            epochs=page.slider(f"{run}_epochs", "Epochs", usual.epochs, least=1, most=60),
            seed=page.seed(f"{run}_seed"),
        )


def train_runs(page: Page, corpus: Corpus, first: Settings, second: Settings) -> list[Outcome]:
    """A, B, and A again from the next seed."""
    check_size(encoded(corpus), first)
    check_size(encoded(corpus), second)
    page.remark(safe.fill("<b>A:</b> {}. <b>B:</b> {}.", in_words(first), in_words(second)))
    page.credit_model(f"A is {in_words(first)}; B is {in_words(second)}")
    runs = {"run-a": first, "run-b": second, "run-a-again": replace(first, seed=first.seed + 1)}
    requests = [start_training(page, slot, corpus, run) for slot, run in runs.items()]
    return page.wait_for(requests, "Training both runs, and A again from another seed")


def in_words(run: Settings) -> str:
    return (
        f"{TRAINABLE[run.architecture]}, {OBJECTIVES[run.objective].lower()}, window "
        f"{run.window}, width {run.dim}, {safe.count(run.epochs, 'epoch')}, seed {run.seed}"
    )


def describe(a: Outcome, b: Outcome, a_again: Outcome) -> str:
    between_runs = overlap(a.result.neighbours, b.result.neighbours).mean()
    between_seeds = overlap(a.result.neighbours, a_again.result.neighbours).mean()
    return (
        f"Over all {len(a.result.vectors):,} words, the runs share {between_runs:.1f} of 10 "
        f"neighbours, and two seeds of A share {between_seeds:.1f}. Only a gap between those two "
        f"figures is due to your change. A took {a.seconds:.1f} s, and B {b.seconds:.1f} s."
    )
