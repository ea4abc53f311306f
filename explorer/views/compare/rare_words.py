"""Is skip-gram better for rare words? A study of the bundled vectors, recorded with them."""

from explorer import bundled
from explorer.embeddings.evaluation import BandScore, accuracy_by_frequency
from explorer.embeddings.settings import ARCHITECTURES
from explorer.figures import palette, safe
from explorer.figures.chart import Chart
from explorer.figures.figure import Figure, Frame, ran_earlier
from explorer.views.common import formulas
from explorer.views.page import Page

Scores = dict[str, list[BandScore]]  # By architecture, from the rarest band to the commonest.


def rare_words(page: Page) -> Figure:
    page.credit_model("cbow and skipgram")
    study = bundled.card("word2vec-study").training
    shipped = recorded_scores(study["bands"], seed=0)
    again = recorded_scores(study["bands"], seed=1)
    return Figure(
        [Frame([accuracy_chart(shipped)], notice=describe(shipped))],
        notes=[small_print(shipped, again), training_times(study["seconds"])],
        maths=formulas.word2vec_loss(bundled.card("cbow").config["negatives"]),
        code=[ran_earlier(accuracy_by_frequency)],
    )


def recorded_scores(bands: dict[str, list[list[dict]]], seed: int) -> Scores:
    return {name: [BandScore(**band) for band in bands[name][seed]] for name in ARCHITECTURES}


def accuracy_chart(scores: Scores) -> Chart:
    from explorer.figures.charts.lines import curves

    rows = [
        (label, f"{band.least:,}–{band.most:,}", band.accuracy, band.low, band.high)
        for name, label in ARCHITECTURES.items()
        for band in scores[name]
    ]
    chart = curves(
        rows,
        x_title="times the question's rarest word occurs in Wikipedia",
        y_title="analogies right",
        ordinal=True,
        y_format=".0%",
        colours=list(palette.MODELS.values()),
    )
    return Chart.of(chart, "Analogy accuracy by word frequency")


def describe(scores: Scores) -> str:
    rarest = verdict(scores["cbow"][0], scores["skipgram"][0])
    commonest = verdict(scores["cbow"][-1], scores["skipgram"][-1])
    return (
        "Textbooks say that skip-gram is better for rare words. On analogies with the rarest, "
        f"{rarest}. With the commonest, {commonest}."
    )


def training_times(seconds: dict[str, float]) -> str:
    return (
        f"Training took {seconds['cbow']:.0f} s of processor time for CBOW and "
        f"{seconds['skipgram']:.0f} s for skip-gram, with the second seed."
    )


def verdict(cbow: BandScore, skipgram: BandScore) -> str:
    apart = cbow.high < skipgram.low or skipgram.high < cbow.low
    gap = "a clear gap" if apart else "and their intervals overlap"
    return (
        f"CBOW gets {safe.percent(cbow.accuracy)} and skip-gram "
        f"{safe.percent(skipgram.accuracy)}, {gap}"
    )


def small_print(shipped: Scores, again: Scores) -> str:
    questions = sum(band.questions for band in shipped["cbow"])
    moved = max(
        abs(first.accuracy - second.accuracy)
        for name in ARCHITECTURES
        for first, second in zip(shipped[name], again[name], strict=True)
    )
    return (
        f"Recorded for the bundled vectors, on {questions:,} questions such as king − man + woman "
        f"= ? The shading shows 95% intervals, and a second seed moves a score by up to "
        f"{100 * moved:.0f} points. No word here is truly rare, as only the commonest 30,000 have "
        "vectors."
    )
