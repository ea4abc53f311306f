"""What each objective costs as the vocabulary grows: counted, and timed."""

from explorer.figures.figure import Figure, Frame, Latex, ran_earlier
from explorer.figures.named_curves import Curve, NamedCurves
from explorer.models.output_layers import OBJECTIVES, Hierarchical, score_rows
from explorer.views.page import Page
from explorer.views.softmax.analysis.softmax_records import SoftmaxStudy, StepCost
from explorer.views.softmax.study import COLOURS, open_study

MEASURES = {"time": "Time", "arithmetic": "Arithmetic"}
SCALES = {"log": "Logarithmic", "plain": "Plain"}
ABOUT = (
    "Times are recorded, on one processor core, for the output layer's forward and backward "
    "pass. The three sampling methods count the same operations."
)


def cost(page: Page) -> Figure:
    study = open_study(page)
    is_timed = page.buttons("measure", "Cost in", MEASURES) == "time"
    is_log = page.buttons("scale", "Axes", SCALES) == "log"

    def point(each: StepCost) -> tuple[float, float]:
        return each.vocab, each.milliseconds if is_timed else study.d_hidden * each.rows

    timed = f"Milliseconds to learn from {study.batch} words"
    chart = NamedCurves(
        [
            Curve.through(OBJECTIVES[name], [point(each) for each in costs], COLOURS[name])
            for name, costs in study.costs.items()
        ],
        x_title="words in the vocabulary",
        y_title=timed if is_timed else "Multiplications for one word",
        log_x=is_log,
        log_y=is_log,
    )
    return Figure(
        [Frame([chart], notice=describe_time(study) if is_timed else describe_arithmetic(study))],
        notes=[ABOUT],
        maths=[count_formula(study)],
        code=[ran_earlier(score_rows), ran_earlier(Hierarchical.loss)],
    )


def describe_time(study: SoftmaxStudy) -> str:
    smallest, *_, largest = study.costs["full"]
    growth = {
        name: costs[-1].milliseconds / costs[0].milliseconds for name, costs in study.costs.items()
    }
    full = growth.pop("full")
    return (
        f"With {largest.vocab // smallest.vocab} times as many words, the full softmax takes "
        f"{full:,.0f} times as long. The shortcuts score only a few rows, and take at most "
        f"{max(growth.values()):.1f} times as long as they did."
    )


def describe_arithmetic(study: SoftmaxStudy) -> str:
    full = study.costs["full"][-1]
    tree = study.costs["huffman"][-1]
    fewer_rows = full.rows / tree.rows
    faster = full.milliseconds / tree.milliseconds
    if faster < fewer_rows:
        speed = f"but is only {faster:,.0f} times faster: fetching scattered rows has its own cost"
    else:
        speed = f"and is {faster:,.0f} times faster"
    return (
        f"At {full.vocab:,} words, the Huffman tree does {fewer_rows:,.0f} times less arithmetic "
        f"than the full softmax, {speed}."
    )


def count_formula(study: SoftmaxStudy) -> Latex:
    vocab = study.costs["full"][-1].vocab
    return Latex(
        rf"\text{{full: }} V d = {vocab} \times {study.d_hidden} \qquad "
        r"\text{tree: about } d \log_2 V \qquad \text{sampled: } (k + 1)\, d"
    )
