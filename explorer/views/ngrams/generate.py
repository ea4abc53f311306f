"""Text drawn from a model of each order."""

from functools import partial

from explorer.analysis.ngram_prediction import Smoothing
from explorer.analysis.ngram_sampling import Sample, sample_every_order
from explorer.counts.ngram_counts import END
from explorer.counts.ngram_model import NgramModel
from explorer.figures.figure import Figure, Frame, Latex
from explorer.figures.panels import Text
from explorer.text.words import split_words
from explorer.views.common.texts import choose_source
from explorer.views.ngrams.controls import choose_smoothing, counts_of
from explorer.views.page import Page

LONGEST_OPENING = 20  # Words.


def generate(page: Page) -> Figure:
    corpus = choose_source(page).corpus
    opening = split_words(page.text("context", "Begin with"))[:LONGEST_OPENING]
    seed = page.seed()
    smoothing = choose_smoothing(page)

    draw = partial(sample_every_order, counts_of(page, corpus), smoothing, opening, seed)
    samples = page.compute(("n-gram samples", corpus.digest, smoothing, seed, *opening), draw)

    panels = [tinted_sample(sample, opening) for sample in samples]
    return Figure(
        [Frame([panels], notice=describe(samples[1], samples[4], smoothing))],
        maths=[Latex(r"w_i \sim P(\,\cdot \mid w_{i-n+1} \dots w_{i-1})")],
        code=[NgramModel.generate],
    )


def tinted_sample(sample: Sample, opening: list[str]) -> Text:
    words = list(opening)
    copied = [False for _ in opening]
    for sentence in sample.sentences:
        words += [*sentence.words, END]
        copied += [*sentence.copied, False]
    return Text(
        [f"·{word}" for word in words[:-1]] or ["(nothing)"],
        colours=["accent" if is_copied else "" for is_copied in copied],
        title=f"Order {sample.order}",
    )


def describe(low: Sample, high: Sample, smoothing: Smoothing) -> str:
    if high.copied_share > low.copied_share:
        verdict = "A higher order copies more."
    elif smoothing.name == "mle":
        verdict = "Try another seed."
    else:
        verdict = "Smoothing lets it stray from the text; with maximum likelihood, order 5 cannot."
    return (
        "Each word is drawn from the counts after the n − 1 before it. Tinted words are in a run "
        f"of five that the text has word for word: {low.copied} of {low.length} at order "
        f"{low.order}, and {high.copied} of {high.length} at order {high.order}. {verdict}"
    )
