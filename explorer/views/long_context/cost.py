"""What each kind of layer costs as the text grows: counted, and timed."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from explorer import bundled
from explorer.attention.reach import KINDS, scores_computed
from explorer.figures.figure import Figure, Frame, Latex, ran_earlier
from explorer.figures.named_curves import Curve, NamedCurves
from explorer.figures.panels import Click
from explorer.models.long.window import attend_in_window
from explorer.views.long_context.kinds import COLOURS
from explorer.views.long_context.panels.long_context import ScoreTiles
from explorer.views.page import Page

Costs = Mapping[str, Sequence[tuple[int, float]]]  # For each kind, its cost at each length.
MEASURES = {"time": "Time", "scores": "Scores"}
TITLES = {"time": "Milliseconds to read it", "scores": "Scores computed, for each head"}
SCALES = {"plain": "Plain", "log": "Logarithmic"}


def cost(page: Page) -> Figure:
    page.credit_model("the recorded long-study")
    measure = page.buttons("measure", "Cost in", MEASURES)
    is_log = page.buttons("scale", "Axes", SCALES) == "log"
    study = bundled.card("long-study")
    config = study.config["config"]
    window = config["window"]
    times = study.training["reading"]
    lengths = [length for length, _ in times["full"]]
    open_length = lengths[page.step(len(lengths))]

    count = partial(
        scores_computed,
        window=window,
        layers=config["layers"],
        memory=config["memory"],
        states=config["states"],
    )
    counts = {kind: [(length, count(kind, length)) for length in lengths] for kind in times}

    chart = cost_chart(times if measure == "time" else counts, TITLES[measure], is_log=is_log)
    frames = [
        Frame(
            [tiles(lengths[: at + 1], window), replace(chart, chosen=length, rule=length)],
            notice=describe(times, at, window),
            label=f"{length:,} tokens",
        )
        for at, length in enumerate(lengths)
    ]
    note = (
        f"Times are recorded, on one processor core, for {config['layers']} layers. Masked scores "
        "are computed too, and then hidden. XL counts the same operations as the window."
    )
    return Figure(
        frames,
        pace=2000,
        notes=[note],
        maths=[count_formula(open_length, window)],
        code=[ran_earlier(attend_in_window), scores_computed],
    )


def tiles(lengths: list[int], window: int) -> ScoreTiles:
    return ScoreTiles(lengths, window, COLOURS["full"], COLOURS["window"], width=20)


def cost_chart(costs: Costs, y_title: str, *, is_log: bool) -> NamedCurves:
    return NamedCurves(
        [Curve.through(KINDS[kind], points, COLOURS[kind]) for kind, points in costs.items()],
        x_title="tokens in the text",
        y_title=y_title,
        log_x=is_log,
        log_y=is_log,
        width=30,
        clicks=[Click("step")],
    )


def describe(times: Costs, at: int, window: int) -> str:
    length, full = times["full"][at]
    if at == 0:
        return (
            f"Full attention scores every token against every token: {length:,} × {length:,} = "
            f"{length**2:,} scores. Each square is {window} × {window} of them. "
            "Now double the text."
        )
    factor = length // times["full"][0][0]
    _, sliding = times["window"][at]
    return (
        f"With {factor} times the text, full attention has {factor} × {factor} = {factor**2} times "
        f"the scores, and the window only {factor} times. They took {full:,.0f} and "
        f"{sliding:,.0f} milliseconds."
    )


def count_formula(length: int, window: int) -> Latex:
    return Latex(
        rf"\text{{full: }} N^2 = {length}^2 \qquad "
        rf"\text{{window: }} N \times 2W = {length} \times {2 * window}"
    )
