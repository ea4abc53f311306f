"""How wrong is a gradient that is estimated from a sample of the vocabulary?"""

from collections.abc import Mapping, Sequence
from functools import partial

from explorer.analysis.word_reading import WordsRead, context_size, read_ending
from explorer.figures import safe
from explorer.figures.figure import Figure, Frame, Latex
from explorer.figures.named_curves import Curve, NamedCurves
from explorer.models import sampled_gradients
from explorer.views.common.passages import choose_text
from explorer.views.common.word_tokens import (
    UNFINISHED_SENTENCE,
    explain_cut,
    explain_unknown,
    shortened,
)
from explorer.views.page import Page
from explorer.views.softmax.analysis.softmax_shortcuts import (
    SAMPLE_SIZES,
    TRIALS,
    UNIFORM,
    SamplingErrors,
    measure_sampling,
)

WEIGHTS = {"normalised": "Self-normalised", "exact": "Exact"}
COMPARED_AT = 30  # Words drawn.
OPENING = "Sampling guesses the step of training from k words, not from all."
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

    frames = [
        Frame([bias_chart(errors)], safe.sentences(OPENING, describe_bias(errors)), "Bias"),
        Frame([variance_chart(errors)], describe_variance(errors), "Variance"),
    ]
    page.step(len(frames))
    return Figure(
        frames,
        pace=5000,
        notes=[explain_gradient(reading, errors), explain_cut(reading), explain_unknown(reading)],
        maths=[FORMULA],
        code=[measure_sampling, sampled_gradients.estimate, sampled_gradients.measure],
    )


def bias_chart(errors: SamplingErrors) -> NamedCurves:
    points = {
        proposal: [(size, error.bias) for size, error in by_size.items()]
        for proposal, by_size in errors.by_proposal.items()
    }
    return against_sample_size(points, "Bias: how wrong it is on average", log_y=False)


def variance_chart(errors: SamplingErrors) -> NamedCurves:
    """A logarithmic axis has no place for a variance of 0."""
    points = {
        proposal: [(size, error.variance) for size, error in by_size.items() if error.variance > 0]
        for proposal, by_size in errors.by_proposal.items()
    }
    return against_sample_size(points, "Variance: how much it jumps about", log_y=True)


def against_sample_size(
    points: Mapping[str, Sequence[tuple[int, float]]], quantity: str, *, log_y: bool
) -> NamedCurves:
    curves = [
        Curve.through(proposal, each, colour=str(number))
        for number, (proposal, each) in enumerate(points.items())
    ]
    return NamedCurves(curves, "words drawn, k", quantity, log_x=True, log_y=log_y)


def describe_bias(errors: SamplingErrors) -> str:
    if not errors.normalised:
        return (
            f"Exact weights have no bias (this is the noise of {TRIALS} trials), but they "
            "need the full softmax."
        )
    uniform = errors.by_proposal[UNIFORM]
    fewest = SAMPLE_SIZES[0]
    most = SAMPLE_SIZES[-1]
    return (
        f"With uniform draws, it is off by {uniform[fewest].bias:.2f} "
        f"at k = {fewest} and {uniform[most].bias:.2f} at k = {most:,}."
    )


def describe_variance(errors: SamplingErrors) -> str:
    best = errors.steadiest(COMPARED_AT)
    least = format_variance(errors.by_proposal[best][COMPARED_AT].variance)
    if best == UNIFORM:
        return f"At k = {COMPARED_AT}, no way of drawing has less variance than uniform: {least}."
    uniform = format_variance(errors.by_proposal[UNIFORM][COMPARED_AT].variance)
    return (
        f"At k = {COMPARED_AT}, the way of drawing with least variance is “{best.lower()}”: "
        f"{least} against {uniform} for uniform."
    )


def format_variance(variance: float) -> str:
    return "under 0.001" if variance < 0.001 else safe.number(variance)


def explain_gradient(reading: WordsRead, errors: SamplingErrors) -> str:
    context = " ".join(shortened(reading.tokens))
    if errors.normalised:
        source = f"Each point is measured over {TRIALS} trials."
    else:
        source = "The variance comes from its formula, Σ (p²/q − p²) / k."
    return (
        f"This is the gradient of the network's guess after “{context}”. Each curve is a way q to "
        f"draw words. {source}"
    )
