"""How often each recall model is right, at each distance."""

from dataclasses import replace

from explorer import bundled
from explorer.analysis.recall_trials import MODELS, recorded_accuracy
from explorer.attention.reach import KINDS
from explorer.figures import safe
from explorer.figures.figure import Figure, Frame, ran_earlier
from explorer.figures.named_curves import Curve, NamedCurves
from explorer.text.recall import PLACES, example
from explorer.training.recall_scores import score
from explorer.views.long_context.kinds import COLOURS
from explorer.views.long_context.recall_models import about_the_models, reach_formula
from explorer.views.page import Page

Shares = dict[int, float]  # Of right answers, at each distance.
NEAR_CHANCE = 0.15
NEARLY_ALWAYS = 0.9
WHY = {
    "window": "No chain of its windows reaches further.",
    "xl": "It fades, since its reach depends on where the question stands in its block.",
    "memory": "Its memory drops the oldest tokens.",
    "recurrent": "Its state can hold one fact for as long as it is needed.",
}


def accuracy(page: Page) -> Figure:
    page.credit_model("the four recall models")
    page.step(1 + len(MODELS))

    shares = {kind: recorded_accuracy(kind) for kind in MODELS}
    trials = bundled.card(MODELS["window"]).training["trials"]

    chart = NamedCurves(
        [named_curve(kind, each) for kind, each in shares.items()],
        x_title="tokens from the fact to the question",
        y_title="Answers right",
        log_x=True,
        percent=True,
    )
    frames = [Frame([chart], describe_all(shares, trials), "All four")]
    for at, (kind, each) in enumerate(shares.items()):
        frames.append(Frame([replace(chart, lit=[at])], describe(kind, each), KINDS[kind]))
    return Figure(
        frames,
        pace=3000,
        notes=[about_the_models()],
        maths=[reach_formula()],
        code=[ran_earlier(example), ran_earlier(score)],
    )


def holds_until(shares: Shares) -> int:
    return max(distance for distance, share in shares.items() if share > NEARLY_ALWAYS)


def lost_at(shares: Shares) -> int | None:
    return min(
        (distance for distance, share in shares.items() if share < NEAR_CHANCE), default=None
    )


def named_curve(kind: str, shares: Shares) -> Curve:
    """Three curves end together at chance, so each is named where it falls."""
    curve = Curve.through(KINDS[kind], list(shares.items()), COLOURS[kind])
    lost = lost_at(shares)
    if lost is None:
        return replace(curve, name_at=(max(shares), NEARLY_ALWAYS), name_side="left")
    if kind == "window":
        return replace(curve, name_at=(holds_until(shares), 0.5), name_side="left")
    return replace(curve, name_at=(0.95 * lost, 0.5))


def describe_all(shares: dict[str, Shares], trials: int) -> str:
    furthest = max(shares["recurrent"])
    return (
        f"Each point is {trials} recorded questions. A model that has lost the fact can only guess "
        f"among {len(PLACES)} places. At {furthest} tokens, the block-recurrent model is still "
        f"right {safe.percent(shares['recurrent'][furthest])} of the time."
    )


def describe(kind: str, shares: Shares) -> str:
    holds = f"{KINDS[kind]} is nearly always right up to {holds_until(shares)} tokens"
    lost = lost_at(shares)
    if lost is None:
        return f"{holds}, which is as far as it was tested. {WHY[kind]}"
    return f"{holds}, and is close to guessing from {lost}. {WHY[kind]}"
