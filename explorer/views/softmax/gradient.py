"""How wrong is a gradient that is estimated from a sample of the vocabulary?"""

from functools import partial

from explorer.analysis.softmax_shortcuts import (
    SAMPLE_SIZES,
    TRIALS,
    UNIFORM,
    SamplingErrors,
    measure_sampling,
)
from explorer.analysis.word_reading import Reading, context_size, read_ending
from explorer.figures import safe
from explorer.figures.chart import Chart
from explorer.figures.figure import Figure, Frame, Latex
from explorer.models import sampled_gradients
from explorer.views.common.passages import choose_text
from explorer.views.common.word_tokens import (
    UNFINISHED_SENTENCE,
    explain_cut,
    explain_unknown,
    shortened,
)
from explorer.views.page import Page

WEIGHTS = {"normalised": "Self-normalised", "exact": "Exact"}
COMPARED_AT = 30  # Words drawn.
FORMULA = Latex(
    r"\nabla \ln P(y) \approx \nabla a_y - \sum_{j=1}^k \omega_j \nabla a_j \qquad \omega_j "
    r"\propto \frac{e^{a_j}}{q_j}"
)


def gradient(page: Page) -> Figure:
    model = page.model("feedforward")
    ngram = page.model("ngram")
    text = choose_text(page, UNFINISHED_SENTENCE, unfinished=True)
    normalise = page.buttons("weights", "Weights", WEIGHTS) == "normalised"

    reading = read_ending(model, text, most=context_size(model))
    measure = partial(measure_sampling, model, ngram, reading.ids, normalise=normalise)
    errors = page.compute(("sampled", normalise, *reading.ids), measure)

    sentence = safe.sentences(describe_bias(errors), describe_variance(errors))
    return Figure(
        [Frame([bias_chart(errors), variance_chart(errors)], notice=sentence)],
        notes=[explain_gradient(reading, errors), explain_cut(reading), explain_unknown(reading)],
        maths=[FORMULA],
        code=[measure_sampling, sampled_gradients.estimate, sampled_gradients.measure],
    )


def bias_chart(errors: SamplingErrors) -> Chart:
    points = [
        (proposal, size, error.bias)
        for proposal, by_size in errors.by_proposal.items()
        for size, error in by_size.items()
    ]
    return against_sample_size(points, "bias", log_y=False)


def variance_chart(errors: SamplingErrors) -> Chart:
    points = [
        (proposal, size, error.variance)
        for proposal, by_size in errors.by_proposal.items()
        for size, error in by_size.items()
        if error.variance > 0  # A logarithmic axis has no place for 0.
    ]
    return against_sample_size(points, "variance", log_y=True)


def against_sample_size(
    points: list[tuple[str, int, float]], quantity: str, *, log_y: bool
) -> Chart:
    from explorer.figures.charts.lines import curves

    chart = curves(points, "words drawn, k", quantity, log_x=True, log_y=log_y)
    return Chart.of(chart, f"The sampled gradient's {quantity}", width=24)


def describe_bias(errors: SamplingErrors) -> str:
    if not errors.normalised:
        return (
            f"Exact weights have no bias (what shows is noise from {TRIALS} trials), but they "
            "need the very softmax that we set out to avoid."
        )
    uniform = errors.by_proposal[UNIFORM]
    fewest = SAMPLE_SIZES[0]
    most = SAMPLE_SIZES[-1]
    return (
        f"Normalising over the sample is biased: with uniform draws, by {uniform[fewest].bias:.2f} "
        f"at k = {fewest} and {uniform[most].bias:.2f} at k = {most:,}."
    )


def describe_variance(errors: SamplingErrors) -> str:
    best = errors.steadiest(COMPARED_AT)
    least = format_variance(errors.by_proposal[best][COMPARED_AT].variance)
    if best == UNIFORM:
        return f"At k = {COMPARED_AT}, no proposal has less variance than uniform draws: {least}."
    uniform = format_variance(errors.by_proposal[UNIFORM][COMPARED_AT].variance)
    return (
        f"At k = {COMPARED_AT}, the proposal with least variance is “{best.lower()}”: "
        f"{least} against {uniform} for uniform."
    )


def format_variance(variance: float) -> str:
    return "under 0.001" if variance < 0.001 else safe.number(variance)


def explain_gradient(reading: Reading, errors: SamplingErrors) -> str:
    context = " ".join(shortened(reading.tokens))
    if errors.normalised:
        source = f"Each point is measured over {TRIALS} trials."
    else:
        source = "The variance comes from its formula, Σ (p²/q − p²) / k."
    return (
        f"This is the gradient of the network's guess after “{context}”. A proposal q is a way to "
        f"draw words. {source}"
    )
