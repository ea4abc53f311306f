"""One real update of word2vec, stage by stage, on a toy small enough to show whole."""

from explorer.embeddings import step
from explorer.embeddings.settings import ARCHITECTURES
from explorer.figures.figure import Figure, Function, Latex
from explorer.views.common.formulas import Maths
from explorer.views.common.passages import choose_text
from explorer.views.page import Page
from explorer.views.training.analysis.worked_updates import (
    RATE,
    FirstUpdates,
    WorkedUpdate,
    work_through,
)
from explorer.views.training.controls import (
    choose_objective,
    choose_window,
    first_words,
)
from explorer.views.training.experiments import SENTENCE
from explorer.views.training.update_stages import update_frames

MOST_WORDS = 10
RULES = (
    f"For each use, an input row moves by −{RATE} × the gradient, and an output row by −{RATE} × "
    "its error × h. Its error is its chance, less the chance that it should have."
)
STEP_FUNCTIONS: dict[str, Function] = {
    "softmax": step.softmax_step,
    "negative": step.negative_sampling_step,
    "hierarchical": step.hierarchical_step,
}


def update(page: Page) -> Figure:
    text = choose_text(page, SENTENCE)
    architecture = page.buttons("model", "Model", ARCHITECTURES, "cbow")
    with page.popover():
        objective = choose_objective(page)
        radius = choose_window(page, default=2)
        seed = page.seed()
    words = first_words(page, text, MOST_WORDS)
    page.credit_model("a toy with four dimensions")

    result = work_through(words, architecture, objective, radius=radius, seed=seed)

    frames = []
    for number, worked in enumerate(result.updates, start=1):
        frames += update_frames(worked, number)
    frames_each = len(frames) // len(result.updates)
    open_update = result.updates[page.step(len(frames)) // frames_each]
    return Figure(
        frames,
        pace=2500,
        notes=[about_toy(result), RULES],
        maths=work_out(open_update),
        code=[STEP_FUNCTIONS[objective], step.descend],
    )


def about_toy(result: FirstUpdates) -> str:
    about = (
        "A toy: the vocabulary is this sentence, and the vectors have four numbers and start at "
        "random. The arithmetic is word2vec's own."
    )
    if result.examples > len(result.updates):
        about += f" These are the first {len(result.updates)} of its {result.examples} examples."
    return about


def work_out(worked: WorkedUpdate) -> Maths:
    gradient = ", ".join(f"{value:.3f}" for value in worked.update.hidden_gradient)
    return [
        Latex(
            r"\frac{\partial L}{\partial h} = \sum_r (p_r - y_r)\, u_r = "
            rf"({gradient}) \qquad L = {worked.update.loss:.3f}"
        ),
        Latex(
            rf"e \leftarrow e - {RATE}\, \frac{{\partial L}}{{\partial h}} \qquad "
            rf"u_r \leftarrow u_r - {RATE}\, (p_r - y_r)\, h"
        ),
        "e is the input row of a given word. u is an output row that was scored, p its "
        "probability, and y the right answer, 1 or 0. A row moves once for each time that it is "
        "used. Where h is the mean of n rows, calculus gives each 1/n of ∂L/∂h, but word2vec "
        "gives each all of it.",
        "Looking up a row is the same as multiplying the table by a one-hot vector, which has a 1 "
        "for the word and 0 elsewhere. A softmax takes p = exp(score) / Σ exp(score), and the "
        "other two objectives take the sigmoid, p = 1 / (1 + exp(−score)).",
    ]
