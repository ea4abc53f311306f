"""One real update of word2vec, stage by stage, on a toy small enough to show whole."""

from dataclasses import replace

from explorer.analysis.worked_updates import RATE, FirstUpdates, WorkedUpdate, work_through
from explorer.embeddings import step
from explorer.figures.figure import Figure, Frame, Function, Latex
from explorer.figures.panels import Axis, Heat
from explorer.views.common.formulas import Maths
from explorer.views.common.passages import choose_text
from explorer.views.page import Page
from explorer.views.training import update_stages as stages
from explorer.views.training.controls import (
    choose_architecture,
    choose_objective,
    choose_window,
    first_words,
)
from explorer.views.training.experiments import SENTENCE

MOST_WORDS = 10
STEP_FUNCTIONS: dict[str, Function] = {
    "softmax": step.softmax_step,
    "negative": step.negative_sampling_step,
    "hierarchical": step.hierarchical_step,
}


def update(page: Page) -> Figure:
    text = choose_text(page, SENTENCE)
    architecture = choose_architecture(page, default="cbow")
    objective = choose_objective(page)
    with page.popover():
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
        notes=[about_toy(result)],
        maths=work_out(open_update),
        code=[STEP_FUNCTIONS[objective], step.descend],
    )


def update_frames(worked: WorkedUpdate, number: int) -> list[Frame]:
    """Each stage stands between the two tables, whose rows light up as they come into use."""
    inputs = vector_table("Input vectors", worked.words, worked.before.inputs)
    inputs = replace(inputs, lit=worked.example.inputs)
    outputs = vector_table("Output vectors", worked.output_names, worked.before.outputs)
    scored = replace(outputs, lit=worked.update.rows)
    new_inputs = replace(inputs, values=worked.after.inputs)
    new_outputs = replace(scored, values=worked.after.outputs)

    def frame(left: Heat, stage: stages.Stage, right: Heat) -> Frame:
        middle = [replace(panel, width=24) for panel in stage.panels]
        return Frame([left, middle, right], stage.sentence, f"Update {number}: {stage.name}")

    return [
        frame(inputs, stages.one_hot(worked), outputs),
        frame(inputs, stages.lookup(worked), outputs),
        frame(inputs, stages.average(worked), outputs),
        frame(inputs, stages.scores(worked), scored),
        frame(inputs, stages.probabilities(worked), scored),
        frame(inputs, stages.loss(worked), scored),
        frame(inputs, stages.gradient(worked), scored),
        frame(new_inputs, stages.moves(worked), new_outputs),
    ]


def vector_table(title: str, names: list[str], table: step.Table) -> Heat:
    columns = Axis.numbered(table.shape[1])
    return Heat(
        table, Axis(names), columns, quantity="value", signed=True, limit=1.5, title=title, width=15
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
    ]
