"""One network is trained under each objective, for the same processor time."""

from explorer.analysis.softmax_records import SoftmaxStudy
from explorer.figures.chart import Chart
from explorer.figures.figure import Figure, Frame, Latex, ran_earlier
from explorer.models.output_layers import OBJECTIVES, NoiseContrastive, Sampled
from explorer.views.page import Page
from explorer.views.softmax.study import open_study

PERPLEXITY = Latex(
    r"\text{perplexity} = \exp\Big(-\tfrac1N \sum_t \ln P(w_t)\Big), "
    r"\text{ always over the whole vocabulary}"
)


def race(page: Page) -> Figure:
    study = open_study(page)
    about = (
        "These are recorded runs, one of each, of the next-word network on the stories with a "
        f"vocabulary of {study.race_vocab:,}. They show the start of training, not where each "
        "would end. The short list leaves rare words to a trigram model that has read all the "
        "stories, and the time to count those is not included."
    )
    return Figure(
        [Frame([race_chart(study)], notice=describe(study))],
        notes=[about],
        maths=[PERPLEXITY],
        code=[ran_earlier(Sampled.loss), ran_earlier(NoiseContrastive.loss)],
    )


def race_chart(study: SoftmaxStudy) -> Chart:
    from explorer.figures.charts.lines import curves

    points = [
        (OBJECTIVES[name], checkpoint.seconds, checkpoint.perplexity)
        for name, checkpoints in study.race.items()
        for checkpoint in checkpoints
    ]
    chart = curves(
        points,
        x_title="seconds of training, on one core",
        y_title="held-out perplexity (lower is better)",
        log_x=True,
        log_y=True,
    )
    return Chart.of(chart, "Perplexity against training time", width=48)


def describe(study: SoftmaxStudy) -> str:
    best = study.race[study.leader][-1]
    full = study.race["full"][-1]
    negative = study.race["negative"][-1]
    return (
        f"After {best.seconds:.0f} s, “{OBJECTIVES[study.leader]}” leads with a perplexity of "
        f"{best.perplexity:.0f}, having read {best.examples:,} examples. The full softmax has read "
        f"{full.examples:,}, and is at {full.perplexity:.0f}. Negative sampling is at "
        f"{negative.perplexity:,.0f}: it does not learn probabilities."
    )
