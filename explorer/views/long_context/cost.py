"""What each kind of layer costs as the text grows: counted, and timed."""

from collections.abc import Mapping, Sequence
from functools import partial

from explorer import bundled
from explorer.attention.reach import KINDS, scores_computed
from explorer.figures.chart import Chart
from explorer.figures.figure import Figure, Frame, Latex, ran_earlier
from explorer.models.long.window import WindowAttention
from explorer.views.page import Page

Curves = Mapping[str, Sequence[tuple[int, float]]]  # For each kind, its cost at each length.


def cost(page: Page) -> Figure:
    page.credit_model("the recorded long-study")
    study = bundled.card("long-study")
    config = study.config["config"]
    times = study.training["reading"]

    count = partial(
        scores_computed,
        window=config["window"],
        layers=config["layers"],
        memory=config["memory"],
        states=config["states"],
    )
    counts = {kind: [(length, count(kind, length)) for length, _ in times[kind]] for kind in times}

    panels = [
        cost_chart(counts, "scores computed, for each head", "Counted operations against length"),
        cost_chart(times, "milliseconds", "Measured time against length"),
    ]
    note = (
        f"Times are recorded, on one processor core, for {config['layers']} layers and a window of "
        f"{config['window']}. XL counts the same operations as the window."
    )
    longest, _ = times["full"][-1]
    return Figure(
        [Frame(panels, notice=describe(times))],
        notes=[note],
        maths=[count_formula(longest, config["window"])],
        code=[ran_earlier(WindowAttention.mix), scores_computed],
    )


def cost_chart(costs: Curves, y_title: str, description: str) -> Chart:
    from explorer.figures.charts.lines import curves

    rows = [(KINDS[kind], length, float(spent)) for kind in costs for length, spent in costs[kind]]
    return Chart.of(curves(rows, "tokens", y_title, log_x=True, log_y=True), description, width=24)


def describe(times: Curves) -> str:
    shortest, _ = times["full"][0]
    longest, _ = times["full"][-1]
    growth = {kind: curve[-1][1] / curve[0][1] for kind, curve in times.items()}
    return (
        f"From {shortest:,} to {longest:,} tokens, which is {longest // shortest} times as many, "
        f"full attention takes {growth['full']:.0f} times as long. The sliding window takes "
        f"{growth['window']:.0f} times as long, and the block-recurrent model "
        f"{growth['recurrent']:.0f}."
    )


def count_formula(length: int, window: int) -> Latex:
    return Latex(
        rf"\text{{full: }} N^2 = {length}^2 \qquad "
        rf"\text{{tiles: }} N \times 2W = {length} \times {2 * window}"
    )
