"""Why divide by √d: random queries and keys at growing widths, with and without the scale."""

from collections.abc import Sequence

import numpy as np

from explorer.attention.dot_product import attend
from explorer.figures import safe
from explorer.figures.figure import Figure, Frame, Latex
from explorer.figures.named_curves import Curve, NamedCurves
from explorer.figures.panels import Bars
from explorer.figures.safe import Html
from explorer.views.page import Page
from explorer.views.self_attention.analysis.score_spread import (
    KEYS,
    TRIALS,
    WIDTHS,
    AtOneWidth,
    Outcome,
    score_at_random,
)

OPENING = WIDTHS.index(64)  # The width of a head in the paper, and in GPT-2.
SATURATED = 0.8
UNSCALED_COLOUR = "muted"


def scale(page: Page) -> Figure:
    seed = page.seed()
    step = page.step(len(WIDTHS), default=OPENING)
    page.credit_text("random numbers")

    results = page.compute(
        ("score spread", seed), lambda: [score_at_random(width, seed) for width in WIDTHS]
    )

    return Figure(
        [frame_of(result, results) for result in results],
        pace=1800,
        notes=[
            f"At each width, {TRIALS} random queries meet {KEYS} random keys each, as in a model "
            "that is not yet trained. Every number has mean 0 and variance 1. The spread is the "
            "standard deviation. The bars show one typical query, each score beside its weight."
        ],
        maths=formulas(results[step]),
        code=[score_at_random, attend],
    )


def frame_of(result: AtOneWidth, results: Sequence[AtOneWidth]) -> Frame:
    def weights(outcome: Outcome, title: str, colour: str) -> Bars:
        scores = outcome.scores[result.typical]
        return Bars(
            [safe.number(score, 1) for score in scores.tolist()],
            outcome.weights[result.typical],
            colour=colour,
            most=1,
            title=title,
            caption=f"On average, the largest weight is {safe.percent(outcome.largest)}",
        )

    unscaled = [(each.width, each.unscaled.spread) for each in results]
    scaled = [(each.width, each.scaled.spread) for each in results]
    curves = NamedCurves(
        [Curve.through("q·k", unscaled, UNSCALED_COLOUR), Curve.through("÷ √d", scaled, "accent")],
        "d, the numbers in a query or key",
        "Spread of the scores",
        log_x=True,
        chosen=result.width,
        rule=result.width,
        rule_name=f"d = {result.width}",
        width=22,
    )
    bars = [
        weights(result.unscaled, f"{KEYS} scores, and their softmax", UNSCALED_COLOUR),
        weights(result.scaled, f"The same, divided by √{result.width} first", "accent"),
    ]
    return Frame([curves, *bars], describe(result), f"d = {result.width:,}")


def describe(result: AtOneWidth) -> Html:
    unscaled, scaled = result.unscaled, result.scaled
    if result.width == 1:
        return safe.fill(
            "With one random number in each query and key, a score is a single product, and the "
            "scores spread by {}. Dividing by √1 changes nothing.",
            safe.number(unscaled.spread, 1),
        )
    is_saturated = unscaled.largest >= SATURATED
    return safe.fill(
        "With random queries and keys, a score adds {width:,} products, so the scores spread by "
        "{spread}, about √{width}. One key then takes {largest} on average{effect}. Divided by "
        "√{width}, they spread by {scaled}, and it takes {shared}.",
        width=result.width,
        spread=safe.number(unscaled.spread, 1),
        largest=safe.percent(unscaled.largest),
        effect=", which leaves training little to adjust" if is_saturated else "",
        scaled=safe.number(scaled.spread, 1),
        shared=safe.percent(scaled.largest),
    )


def formulas(result: AtOneWidth) -> list[Latex | str]:
    unscaled, scaled = result.unscaled, result.scaled
    return [
        "The variances of independent terms add up, and each product has variance 1:",
        Latex(
            r"\operatorname{Var}(q \cdot k) = \sum_{i=1}^{d} \operatorname{Var}(q_i k_i) = d"
            rf" \qquad \sqrt{{{result.width}}} = {np.sqrt(result.width):g}"
            rf" \qquad \text{{measured: }} {unscaled.spread:.2f}"
        ),
        "Training moves a score by the softmax's slope, which vanishes where a weight is near 0 or "
        "1. Summed over a query's keys, on average:",
        Latex(
            r"\sum_j \frac{\partial w_j}{\partial s_j} = \sum_j w_j (1 - w_j) = "
            rf"{unscaled.slope:.2f} \text{{ with no scale, and }} {scaled.slope:.2f}"
            r" \text{ with it}"
        ),
    ]
