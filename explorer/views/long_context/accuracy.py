"""How often each recall model is right, at each distance."""

from explorer import bundled
from explorer.analysis.recall_trials import MODELS, recorded_accuracy
from explorer.attention.reach import KINDS
from explorer.figures import safe
from explorer.figures.chart import Chart
from explorer.figures.figure import Figure, Frame, ran_earlier
from explorer.text.recall import PLACES, example
from explorer.training.recall import score
from explorer.views.long_context.recall_models import about_the_models, reach_formula
from explorer.views.page import Page

Curves = dict[str, dict[int, float]]  # For each kind, its share of right answers at each distance.
NEAR_CHANCE = 0.15


def accuracy(page: Page) -> Figure:
    page.credit_model("the four recall models")

    curves = {kind: recorded_accuracy(kind) for kind in MODELS}
    trials = bundled.card(MODELS["window"]).training["trials"]

    return Figure(
        [Frame([accuracy_chart(curves)], notice=describe(curves, trials))],
        notes=[about_the_models()],
        maths=[reach_formula()],
        code=[ran_earlier(example), ran_earlier(score)],
    )


def accuracy_chart(curves: Curves) -> Chart:
    from explorer.figures.charts import lines

    chart = lines.curves(
        [(KINDS[kind], *point) for kind, curve in curves.items() for point in curve.items()],
        x_title="tokens from the fact to the question",
        y_title="answers right",
        log_x=True,
        y_format=".0%",
        colours=lines.COLOURS[1:],
    )
    return Chart.of(chart, "Recall against distance")


def describe(curves: Curves, trials: int) -> str:
    def lost_at(kind: str) -> int:
        return min(distance for distance, share in curves[kind].items() if share < NEAR_CHANCE)

    furthest = max(curves["recurrent"])
    return (
        f"The window model falls to chance (1 in {len(PLACES)}) at {lost_at('window')} tokens, and "
        f"the memory by {lost_at('memory')}. XL fades by {lost_at('xl')}: its reach depends on "
        f"where the question stands in its segment. At {furthest} tokens, the block-recurrent "
        f"model is still right {safe.percent(curves['recurrent'][furthest])} of the time. Each "
        f"point was recorded on {trials} fresh examples."
    )
