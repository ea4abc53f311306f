"""Two training runs of the visitor's own, against a third that shows what chance alone does."""

from dataclasses import dataclass, replace

from explorer.analysis.examples import peculiar_word
from explorer.embeddings.comparison import NEIGHBOURS, overlap, ranked_neighbours
from explorer.embeddings.settings import OBJECTIVES, TRAINABLE, Settings, choose_settings
from explorer.figures import safe
from explorer.figures.figure import Figure, Frame, Latex
from explorer.figures.rankings import Rankings
from explorer.jobs.requests import Outcome
from explorer.text.corpus import Corpus
from explorer.views.common import formulas
from explorer.views.common.texts import choose_source
from explorer.views.common.word_spaces import find_word
from explorer.views.common.word_training import encoded, settings_for, start_training
from explorer.views.compare.run_limit import check_size
from explorer.views.page import Page

CLEAR_GAP = 0.5  # In neighbours. A smaller one between two means is not worth a conclusion.


@dataclass(frozen=True)
class Agreement:
    """The neighbours that run A shares with another run, as a mean over all words."""

    words: int
    k: int
    with_b: float
    with_next_seed: float


def retrain(page: Page) -> Figure:
    corpus = choose_source(page).corpus
    first = choose_run(page, "a", corpus, window=1)
    second = choose_run(page, "b", corpus, window=10)
    example = peculiar_word(corpus, encoded(corpus).words)
    typed = page.text("word", "Word", example).strip() or example

    a, b, a_again = train_runs(page, corpus, first, second)
    word = find_word(a.result.vectors, typed, corpus)

    name_a, name_b = name_runs(first, second)
    lists = Rankings.of({name_a: a.result.vectors, name_b: b.result.vectors}, word, NEIGHBOURS)
    table = a.result.neighbours
    agreement = Agreement(
        words=len(table),
        k=lists.length,
        with_b=float(overlap(table, b.result.neighbours).mean()),
        with_next_seed=float(overlap(table, a_again.result.neighbours).mean()),
    )

    times = f"A took {a.seconds:.1f} s, and B {b.seconds:.1f} s."
    notice = safe.sentences(describe(agreement), conclude(agreement, first, second), times)
    return Figure(
        [Frame([lists], notice=notice)],
        maths=work_out(agreement, first, second),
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
    check_size(encoded(corpus), first, letter="a")
    check_size(encoded(corpus), second, letter="b")
    page.note(safe.fill("<b>A:</b> {}. <b>B:</b> {}.", in_words(first), in_words(second)))
    page.credit_model(f"A is {in_words(first)}; B is {in_words(second)}")
    runs = {"run-a": first, "run-b": second, "run-a-again": replace(first, seed=first.seed + 1)}
    requests = [start_training(page, slot, corpus, run) for slot, run in runs.items()]
    return page.wait_for(requests, "Training both runs, and A again from another seed")


def in_words(run: Settings) -> str:
    return (
        f"{TRAINABLE[run.architecture]}, {OBJECTIVES[run.objective].lower()}, window "
        f"{run.window}, width {run.dim}, {safe.count(run.epochs, 'epoch')}, seed {run.seed}"
    )


def name_runs(first: Settings, second: Settings) -> tuple[str, str]:
    """By the setting in which they differ, if there is only one."""
    pairs = zip(in_words(first).split(", "), in_words(second).split(", "), strict=True)
    differences = [(a, b) for a, b in pairs if a != b]
    if len(differences) != 1 or first.objective != second.objective:  # Its names are too long.
        return "Run A", "Run B"
    ((a, b),) = differences
    return f"A: {a}", f"B: {b}"


def describe(agreement: Agreement) -> str:
    return (
        f"Over all {agreement.words:,} words, the runs share {agreement.with_b:.1f} of "
        f"{safe.count(agreement.k, 'neighbour')}, and two seeds of A share "
        f"{agreement.with_next_seed:.1f}."
    )


def conclude(agreement: Agreement, first: Settings, second: Settings) -> str:
    if first == second:
        return "A and B have the same settings and seed, so they are one run."
    if first == replace(second, seed=first.seed):
        return "A and B differ only in their seed, so both figures measure chance."
    gap = round(agreement.with_next_seed, 1) - round(agreement.with_b, 1)
    if round(gap, 1) >= CLEAR_GAP:
        return "So your change moves the neighbours more than chance does."
    if round(gap, 1) <= -CLEAR_GAP:
        return "So your change moves the neighbours less than a new seed does."
    return "So your change moves the neighbours about as much as a new seed does."


def work_out(agreement: Agreement, first: Settings, second: Settings) -> formulas.Maths:
    maths: formulas.Maths = [
        Latex(
            rf"\frac{{1}}{{{agreement.words}}} \sum_w \lvert A(w) \cap B(w) \rvert = "
            rf"{agreement.with_b:.2f}"
        ),
        "A(w) and B(w) are a word's lists of neighbours in the two runs.",
    ]
    runs = {"A": first, "B": second}
    if sampling := [name for name, run in runs.items() if run.objective == "negative"]:
        maths.append(f"The loss of negative sampling, in {' and '.join(sampling)}:")
        maths += formulas.word2vec_loss(first.negatives)
    return maths
