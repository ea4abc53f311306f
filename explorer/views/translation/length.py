"""The bottleneck: without attention, a long sentence must fit in one vector."""

from explorer import bundled
from explorer.figures import blocks, safe
from explorer.figures.chart import Chart
from explorer.figures.figure import Figure, Frame, Latex
from explorer.models.bahdanau import Bahdanau
from explorer.training.translation_scores import LENGTHS
from explorer.views.common.passages import choose_passage
from explorer.views.page import Page
from explorer.views.translation.experiments import LONG_SENTENCE
from explorer.views.translation.translators import (
    ATTENDING_GRU,
    FIXED_VECTOR_GRU,
    TRANSFORMER,
    translate,
)

TITLES = {
    FIXED_VECTOR_GRU: "GRU, one fixed vector",
    ATTENDING_GRU: "GRU with attention",
    TRANSFORMER: "Transformer",
}
LONGEST = 48  # Tokens of English.
ABOUT_BLEU = (
    "BLEU, from 0 to 100, counts the phrases shared with a person's translation. Bands are 95% "
    "bootstrap intervals. The pairs are the test set and, as long pairs are rare, long ones that "
    "were held out before training. The models learned from everyday sentences, and make little "
    "of a novel's."
)
CONTEXTS = Latex(
    r"\text{without attention: } c_i = [\overrightarrow{h}_n, \overleftarrow{h}_1] "
    r"\text{ for every } i \qquad \text{with: } c_i = \sum_j \alpha_{ij} h_j"
)

Band = tuple[int, int]  # The fewest and the most English words.


def length(page: Page) -> Figure:
    passage = choose_passage(page, page.model(TRANSFORMER), LONG_SENTENCE, limit=LONGEST)

    versions = [["The English", safe.shorten(passage.text, 240)]]
    for name, title in TITLES.items():
        versions.append([title, "".join(translate(page, name, passage.ids).tokens[1:])])

    with page.beside():
        page.add(blocks.table(["Version", "Sentence"], versions))
    return Figure(
        [Frame([bleu_chart()], notice=describe(short=LENGTHS[0], long=LENGTHS[-2]))],
        notes=[ABOUT_BLEU],
        maths=[CONTEXTS],
        code=[Bahdanau.read, Bahdanau.advance],
    )


def score(name: str, kind: str, band: Band) -> float:
    """From the model's card: "bleu", its interval's "low" or "high" end, or how many "pairs"."""
    least, most = band
    return bundled.card(name).scores[f"{kind}_{least}_to_{most}"]


def bleu_chart() -> Chart:
    from explorer.figures.charts.lines import curves

    rows = [
        (
            title,
            f"{band[0]}–{band[1]} ({score(name, 'pairs', band)})",
            score(name, "bleu", band),
            score(name, "low", band),
            score(name, "high", band),
        )
        for name, title in TITLES.items()
        for band in LENGTHS
    ]
    chart = curves(rows, "English words (and how many pairs)", "BLEU", ordinal=True)
    return Chart.of(chart, "Translation quality against sentence length")


def describe(short: Band, long: Band) -> str:
    return (
        "Without attention, the whole sentence must fit in one vector. "
        f"For {short[0]} to {short[1]} words, that takes BLEU {change_in(short)}. "
        f"For {long[0]} to {long[1]} words, {change_in(long)}."
    )


def change_in(band: Band) -> str:
    attending = score(ATTENDING_GRU, "bleu", band)
    fixed = score(FIXED_VECTOR_GRU, "bleu", band)
    return f"from {attending:.1f} down to {fixed:.1f}"
