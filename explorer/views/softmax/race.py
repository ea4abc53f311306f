"""One network is trained under each objective, for the same processor time."""

from dataclasses import replace

from explorer.figures import safe
from explorer.figures.figure import Figure, Frame, Latex, ran_earlier
from explorer.figures.named_curves import Curve, NamedCurves
from explorer.figures.safe import Html
from explorer.models.output_layers import OBJECTIVES, NoiseContrastive, Sampled
from explorer.views.page import Page
from explorer.views.softmax.analysis.softmax_records import SoftmaxStudy
from explorer.views.softmax.study import COLOURS, open_study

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
    chart = race_chart(study)
    frames = [Frame([chart], describe_race(study), "All seven")]
    for at, name in enumerate(study.race):
        lit = replace(chart, lit=[at])
        frames.append(Frame([lit], describe_runner(study, name), OBJECTIVES[name]))
    page.step(len(frames))
    return Figure(
        frames,
        pace=3000,
        notes=[about],
        maths=[PERPLEXITY],
        code=[ran_earlier(Sampled.loss), ran_earlier(NoiseContrastive.loss)],
    )


def race_chart(study: SoftmaxStudy) -> NamedCurves:
    curves = [
        Curve.through(
            OBJECTIVES[name], [(each.seconds, each.perplexity) for each in run], COLOURS[name]
        )
        for name, run in study.race.items()
    ]
    return NamedCurves(
        curves, "seconds of training, on one core", "Perplexity (lower is better)", log_y=True
    )


def describe_race(study: SoftmaxStudy) -> Html:
    best = study.race[study.leader][-1]
    return safe.fill(
        "<i>Perplexity</i> is how many words the network is in effect choosing among. After "
        "{seconds:.0f} seconds, “{leader}” leads with {best:.0f}, and the full softmax is at "
        "{full:.0f}.",
        seconds=best.seconds,
        leader=OBJECTIVES[study.leader],
        best=best.perplexity,
        full=study.race["full"][-1].perplexity,
    )


def describe_runner(study: SoftmaxStudy, name: str) -> Html:
    last = study.race[name][-1]
    result = (
        f"In {last.seconds:.0f} seconds, “{OBJECTIVES[name]}” reads {last.examples:,} examples, "
        f"and gets down to a perplexity of {last.perplexity:,.0f}."
    )
    return safe.sentences(result, "It does not learn probabilities." if name == "negative" else "")
