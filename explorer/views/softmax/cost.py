"""What each objective costs as the vocabulary grows: counted, and timed."""

from explorer.analysis.softmax_records import SoftmaxStudy
from explorer.figures.chart import Chart
from explorer.figures.figure import Figure, Frame, Latex, ran_earlier
from explorer.models.output_layers import OBJECTIVES, FullSoftmax, Hierarchical
from explorer.views.page import Page
from explorer.views.softmax.study import open_study

ABOUT = (
    "Times are recorded, on one processor core, for the output layer's forward and backward "
    "pass. The three sampling methods count the same operations."
)


def cost(page: Page) -> Figure:
    study = open_study(page)
    return Figure(
        [Frame([operations_chart(study), time_chart(study)], notice=describe(study))],
        notes=[ABOUT],
        maths=[count_formula(study)],
        code=[ran_earlier(FullSoftmax.scores), ran_earlier(Hierarchical.loss)],
    )


def operations_chart(study: SoftmaxStudy) -> Chart:
    points = [
        (OBJECTIVES[name], each.vocab, study.d_hidden * each.rows)
        for name, costs in study.costs.items()
        for each in costs
    ]
    return against_vocabulary(points, "multiplications for one word", what="Counted operations")


def time_chart(study: SoftmaxStudy) -> Chart:
    points = [
        (OBJECTIVES[name], each.vocab, each.milliseconds)
        for name, costs in study.costs.items()
        for each in costs
    ]
    return against_vocabulary(points, f"milliseconds for {study.batch} words", what="Measured time")


def against_vocabulary(points: list[tuple[str, int, float]], y_title: str, what: str) -> Chart:
    from explorer.figures.charts.lines import curves

    chart = curves(points, "vocabulary size", y_title, log_x=True, log_y=True)
    return Chart.of(chart, f"{what} against vocabulary size", width=24)


def describe(study: SoftmaxStudy) -> str:
    full = study.costs["full"][-1]
    tree = study.costs["huffman"][-1]
    sampled = study.costs["sampled"][-1]
    fewer_rows = full.rows / tree.rows
    faster = full.milliseconds / tree.milliseconds
    if faster < fewer_rows:
        speed = f"but is only {faster:,.0f} times faster: fetching scattered rows has its own cost"
    else:
        speed = f"and is {faster:,.0f} times faster"
    return (
        f"At {full.vocab:,} words, the Huffman tree does {fewer_rows:,.0f} times less arithmetic "
        f"than the full softmax, {speed}. Importance sampling is "
        f"{full.milliseconds / sampled.milliseconds:,.0f} times faster."
    )


def count_formula(study: SoftmaxStudy) -> Latex:
    vocab = study.costs["full"][-1].vocab
    return Latex(
        rf"\text{{full: }} V d = {vocab} \times {study.d_hidden} \qquad "
        r"\text{tree: about } d \log_2 V \qquad \text{sampled: } (k + 1)\, d"
    )
