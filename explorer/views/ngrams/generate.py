"""Text drawn from a model of each order."""

from functools import partial

from explorer.counts.ngram_counts import END
from explorer.counts.ngram_model import NgramModel
from explorer.figures import safe
from explorer.figures.figure import Figure, Frame, Latex
from explorer.figures.panels import Text
from explorer.views.common.texts import choose_source
from explorer.views.ngrams.analysis.ngram_prediction import find_unknown, read_marked
from explorer.views.ngrams.analysis.ngram_sampling import Sample, sample_every_order
from explorer.views.ngrams.controls import choose_smoothing, counts_of, describe_unknown
from explorer.views.page import Page

LONGEST_OPENING = 20  # Words.
STUCK = "(stuck)"


def generate(page: Page) -> Figure:
    corpus = choose_source(page).corpus
    opening = read_opening(page, page.text("context", "Begin with"))
    seed = page.seed()
    smoothing = choose_smoothing(page)

    ngrams = counts_of(page, corpus)
    page.remark(describe_unknown(find_unknown(ngrams, opening)))
    draw = partial(sample_every_order, ngrams, smoothing, opening, seed)
    samples = page.compute(("n-gram samples", corpus.digest, smoothing, seed, *opening), draw)

    panels = [tinted_sample(sample, opening) for sample in samples]
    return Figure(
        [Frame([panels], notice=describe(samples[1], samples[4]))],
        notes=[describe_stuck(samples)],
        maths=[Latex(r"w_i \sim P(\,\cdot \mid w_{i-n+1} \dots w_{i-1})")],
        code=[NgramModel.generate],
    )


def read_opening(page: Page, typed: str) -> list[str]:
    """The words that the model goes on from."""
    *earlier, words = read_marked(typed)
    if len(words) > LONGEST_OPENING:
        page.remark(f"The model goes on from the last {LONGEST_OPENING} words that you typed.")
    elif earlier:
        page.remark("The model never looks into an earlier sentence, so only the last is kept.")
    return words[-LONGEST_OPENING:]


def tinted_sample(sample: Sample, opening: list[str]) -> Text:
    tokens = [(word, False) for word in opening]
    for sentence in sample.sentences:
        tokens += zip(sentence.words, sentence.copied, strict=True)
        if sentence.is_stuck:
            tokens.append((STUCK, False))
        elif sentence is not sample.sentences[-1]:
            tokens.append((END, False))
    return Text(
        [f"·{word}" for word, _ in tokens],
        colours=["accent" if is_copied else "" for _, is_copied in tokens],
        title=f"Order {sample.order}: {describe_memory(sample.order)}",
        largest=1.6,
    )


def describe_memory(order: int) -> str:
    if order == 1:
        return "each word is drawn on its own"
    return f"each word is drawn by the {safe.count(order - 1, 'word')} before it"


def describe(low: Sample, high: Sample) -> str:
    if high.copied_share > low.copied_share:
        verdict = "Here the higher order copies more."
    elif any(sentence.strays for sentence in high.sentences):
        verdict = "Smoothing lets it stray from the text; with maximum likelihood, order 5 cannot."
    else:
        verdict = "Here the higher order copies no larger a share. Try another seed."
    return (
        f"Tinted words are in a run of five that the text has too: {low.copied} of {low.length} "
        f"at order {low.order}, and {high.copied} of {high.length} at order {high.order}. {verdict}"
    )


def describe_stuck(samples: list[Sample]) -> str:
    if not any(sentence.is_stuck for sample in samples for sentence in sample.sentences):
        return ""
    return (
        f"At {STUCK}, the context was new or only <UNK> had followed it, and <UNK> is never "
        "drawn. The model starts another sentence."
    )
