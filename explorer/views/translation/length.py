"""The bottleneck: without attention, a long sentence must fit in one vector."""

from collections.abc import Mapping

from explorer import bundled
from explorer.analysis.decoding_steps import Translation, read_translation
from explorer.figures import safe
from explorer.figures.chart import Chart
from explorer.figures.figure import Figure, Frame, Latex
from explorer.figures.sentences import Sentences
from explorer.models.bahdanau import read_source, write_step
from explorer.training.translation_scores import LENGTHS
from explorer.views.common.english import write_out_for_translator
from explorer.views.common.passages import choose_text, read_passage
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
    "BLEU counts the phrases shared with a person's translation. The chart was "
    "recorded after training, and its bands are 95% bootstrap intervals. The pairs are the test "
    "set and, as long pairs are rare, long ones that were held out before training. The models "
    "learned from everyday sentences, and make little of a novel's."
)
CONTEXTS = Latex(
    r"\text{without attention: } c_i = [\overrightarrow{h}_n, \overleftarrow{h}_1] "
    r"\text{ for every } i \qquad \text{with: } c_i = \sum_j \alpha_{ij} h_j"
)

Band = tuple[int, int]  # The fewest and the most English words.


def length(page: Page) -> Figure:
    text = write_out_for_translator(page, choose_text(page, LONG_SENTENCE))
    ids = read_passage(page, page.model(TRANSFORMER), text, limit=LONGEST).ids

    translations = {
        name: read_translation(page.model(name), ids, translate(page, name, ids)) for name in TITLES
    }

    chart = page.compute("BLEU chart", bleu_chart)
    notice = safe.sentences(
        "Without attention, the whole sentence must fit in one vector.",
        "BLEU scores a translation from 0 to 100.",
        describe_band(LENGTHS[0]),
        describe_band(LENGTHS[-2]),
    )
    return Figure(
        [Frame([chart, versions(translations)], notice)],
        notes=[ABOUT_BLEU],
        maths=[CONTEXTS],
        code=[read_source, write_step],
    )


def versions(translations: Mapping[str, Translation]) -> Sentences:
    rows = [("The English", translations[TRANSFORMER].english)]
    for name, translation in translations.items():
        ending = "" if translation.has_ended else " … (stopped at its length limit)"
        rows.append((TITLES[name], translation.french + ending))
    return Sentences(("Version", "Sentence"), rows, width=22)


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
    return Chart.of(chart, "Translation quality against sentence length", width=30)


def describe_band(band: Band) -> str:
    least, most = band
    attending = score(ATTENDING_GRU, "bleu", band)
    fixed = score(FIXED_VECTOR_GRU, "bleu", band)
    if score(FIXED_VECTOR_GRU, "high", band) < score(ATTENDING_GRU, "low", band):
        effect = f"that takes BLEU from {attending:.1f} down to {fixed:.1f}"
    else:
        effect = f"there is no clear loss: BLEU is {fixed:.1f}, and {attending:.1f} with attention"
    return f"For {least} to {most} words, {effect}."
