"""Two translators write French a token at a time, and look back at the English before each."""

import numpy as np

from explorer import bundled
from explorer.analysis.decoding_steps import Decoding, read_decoding
from explorer.attention.dot_product import attend
from explorer.figures import safe
from explorer.figures.figure import Figure, Frame, Latex
from explorer.figures.panels import Click
from explorer.figures.safe import Html
from explorer.models.bahdanau import additive_attention
from explorer.views.common.english import write_out_for_translator
from explorer.views.common.formulas import Maths, latex_number
from explorer.views.common.passages import choose_text, read_passage
from explorer.views.page import Page
from explorer.views.translation.experiments import SENTENCE
from explorer.views.translation.panels.translating import Translating, Writer
from explorer.views.translation.translators import ATTENDING_GRU, TRANSFORMER, translate

LONGEST = 32  # Tokens of English.
HOW_TO_READ = (
    "A line is as thick as its attention weight. The weights mix the English tokens' vectors into "
    "a fresh context vector for each French token. Click a French token to go to its step."
)


def steps(page: Page) -> Figure:
    text = choose_text(page, SENTENCE, short=True)
    layer, head = choose_head(page)
    text = write_out_for_translator(page, text)
    ids = read_passage(page, page.model(TRANSFORMER), text, limit=LONGEST).ids

    gru = decode(page, ATTENDING_GRU, ids)
    transformer = decode(page, TRANSFORMER, ids, layer, head)

    count = max(len(gru.written), len(transformer.written))
    open_step = page.step(count)
    source = safe.visible_all(gru.source)
    writers = (
        draw_writer(gru, "A recurrent network (GRU) with attention"),
        draw_writer(transformer, f"A transformer: layer {layer}, head {head}"),
    )
    frames = [
        Frame(
            [Translating(source, writers, step, clicks=[Click("step")])],
            notice=describe(gru, transformer, step),
            label=f"French token {step + 1}",
        )
        for step in range(count)
    ]
    if not (gru.has_ended and transformer.has_ended):
        page.note("A translation that does not close with <end> was stopped at its length limit.")
    return Figure(
        frames,
        notes=[HOW_TO_READ],
        maths=work_out(gru, open_step),
        code=[additive_attention, attend],
    )


def choose_head(page: Page) -> tuple[int, int]:
    config = bundled.card(TRANSFORMER).config
    with page.popover():
        layer = page.slider(
            "layer", "The transformer's layer", 1, least=0, most=config["layers"] - 1
        )
        head = page.slider("head", "Its head", 2, least=0, most=config["heads"] - 1)
    return layer, head


def decode(page: Page, name: str, ids: list[int], layer: int = 0, head: int = 0) -> Decoding:
    return read_decoding(page.model(name), translate(page, name, ids), layer, head)


def draw_writer(decoding: Decoding, name: str) -> Writer:
    candidates = [
        ", ".join(f"{safe.visible(token)} {safe.percent(share)}" for token, share in guesses)
        for guesses in decoding.candidates
    ]
    written = safe.visible_all(decoding.written)
    return Writer(name, written, decoding.scores, decoding.weights, candidates)


def describe(gru: Decoding, transformer: Decoding, step: int) -> Html:
    looks = safe.fill(
        "The GRU {gru}. The transformer {transformer}.",
        gru=describe_step(gru, step),
        transformer=describe_step(transformer, step),
    )
    if not (gru.goes_back(step) and transformer.goes_back(step)):
        return looks
    return safe.sentences(looks, "The lines cross: both have gone back in the English.")


def describe_step(decoding: Decoding, step: int) -> Html:
    if step >= len(decoding.written):
        return Html("has finished" if decoding.has_ended else "was stopped at its length limit")
    key = int(decoding.weights[step].argmax())
    return safe.fill(
        "puts {share} on {read}{sink} and writes {written}",
        share=safe.percent(decoding.weights[step, key]),
        read=safe.word(safe.visible(decoding.source[key])),
        sink=" (a “sink” for spare weight)" if key == 0 else "",
        written=safe.word(safe.visible(decoding.written[step])),
    )


def work_out(gru: Decoding, step: int) -> Maths:
    step = min(step, len(gru.written) - 1)
    key = int(gru.weights[step].argmax())
    total = latex_number(np.exp(gru.scores[step].astype(float)).sum(), digits=4)
    return [
        Latex(
            r"e_{ij} = v^\top \tanh(W s_{i-1} + U h_j) \qquad "
            r"\alpha_{ij} = \text{softmax}_j(e_{ij}) \qquad c_i = \sum_j \alpha_{ij} h_j"
        ),
        Latex(
            rf"\alpha_{{{step},{key}}} = \frac{{\exp({gru.scores[step, key]:.2f})}}{{{total}}} "
            rf"= {gru.weights[step, key]:.3f}"
        ),
        "The GRU asks with its previous state s, and h is a word's state in the encoder. The "
        "transformer scores by a scaled dot product instead.",
    ]
