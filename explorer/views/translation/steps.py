"""Two translators write French a token at a time, and look back at the English before each."""

import numpy as np

from explorer import bundled
from explorer.analysis.decoding_steps import Decoding, first_step_back, read_decoding
from explorer.attention.dot_product import attend
from explorer.figures import safe
from explorer.figures.figure import Column, Figure, Frame, Latex
from explorer.figures.panels import Axis, Click, Heat, Strip, Strips, Table, guess_bars
from explorer.figures.safe import Html
from explorer.models.bahdanau import AdditiveAttention
from explorer.views.common.english import write_out_for_translator
from explorer.views.common.formulas import Maths, latex_number
from explorer.views.common.passages import choose_text, read_passage
from explorer.views.page import Page
from explorer.views.translation.experiments import SENTENCE
from explorer.views.translation.translators import ATTENDING_GRU, TRANSFORMER, translate

LONGEST = 24  # Tokens of English.
MOST_LABELS = 14  # That are sure to fit along a heatmap.
LISTED = 3


def steps(page: Page) -> Figure:
    text = choose_text(page, SENTENCE, short=True)
    layer, head = choose_head(page)
    text = write_out_for_translator(page, text)
    ids = read_passage(page, page.model(TRANSFORMER), text, limit=LONGEST).ids

    gru = decode(page, ATTENDING_GRU, ids)
    transformer = decode(page, TRANSFORMER, ids, layer, head)

    count = max(len(gru.written), len(transformer.written))
    open_step = page.step(count, default=first_step_back(gru.weights) or 0)
    frames = [
        Frame(
            [
                *columns(gru, step, title="GRU with Bahdanau's attention"),
                *columns(transformer, step, title=f"Transformer: layer {layer}, head {head}"),
            ],
            notice=describe(gru, transformer, step),
            label=f"French token {step + 1}",
        )
        for step in range(count)
    ]
    if not (gru.has_ended and transformer.has_ended):
        page.note("A translation that does not close with <end> was stopped at its length limit.")
    if max(count, len(gru.source)) > MOST_LABELS:
        page.note("Not every token may have room for its label. Hover over a cell to read it.")
    return Figure(frames, maths=work_out(gru, open_step), code=[AdditiveAttention.forward, attend])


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


def columns(decoding: Decoding, step: int, title: str) -> list[Column]:
    """A model that has finished stays on its last step."""
    step = min(step, len(decoding.written) - 1)
    heat = Heat(
        decoding.weights,
        rows=Axis(safe.visible_all(decoding.written), "writing", colour="query", chosen=step),
        columns=Axis(safe.visible_all(decoding.source), "reading", colour="key"),
        revealed=step + 1,
        title=title,
        clicks=[Click("step")],
        width=19,
    )
    context = Strip("", decoding.contexts[step], colour="value")
    working = [
        largest_weights(decoding, step),
        Strips([context], title="Context vector", height=1.3),
        guess_bars(decoding.candidates[step], lit=[0], title="Candidates", height=2.4),
    ]
    return [heat, working]


def largest_weights(decoding: Decoding, step: int) -> Table:
    rows = [
        [
            safe.visible(decoding.source[key]),
            safe.number(decoding.scores[step, key], digits=1),
            short_percent(decoding.weights[step, key]),
        ]
        for key in np.argsort(-decoding.weights[step])[:LISTED]
    ]
    return Table(["Reads", "Score", "Weight"], rows, lit=[0], width=12, height=2.3)


def short_percent(share: float) -> str:
    """For a narrow column."""
    return safe.percent(share).replace("under ", "<").replace("over ", ">")


def describe(gru: Decoding, transformer: Decoding, step: int) -> Html:
    return safe.fill(
        "The GRU {gru}; the transformer {transformer}. Scores become weights, and the weights mix "
        "the English words' vectors into a fresh <i>context vector</i> for each French token.",
        gru=describe_step(gru, step),
        transformer=describe_step(transformer, step),
    )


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
