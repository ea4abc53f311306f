"""The recurrent cell at work: in each block the tokens read the state, and then it reads them."""

from collections.abc import Iterator

import numpy as np

from explorer import bundled
from explorer.figures import safe
from explorer.figures.figure import Figure, Frame, Latex
from explorer.figures.safe import Html
from explorer.models.long.gates import fixed_gate
from explorer.models.long.recurrent import cell_step, run_cell
from explorer.shapes import Float
from explorer.views.long_context.analysis.state_blocks import Blocks, strongest_links
from explorer.views.long_context.panels.long_context import StateLinks
from explorer.views.long_context.reading import MODEL, choose_ids, read_blocks
from explorer.views.page import Page

LINKS = 6
KEY = (
    f"The arrows go to or from the {LINKS} tokens with the strongest attention weights in this "
    "head. Hover over any token or vector for its own."
)


def cell(page: Page) -> Figure:
    model = page.model(MODEL)
    config = bundled.card(MODEL).config
    ids = choose_ids(page, model)
    head = page.number("head", "Head", 0, least=0, most=config["heads"] - 1)

    blocks = read_blocks(page, model, ids)

    frames = list(block_frames(blocks, safe.visible_all(model.labels(ids)), head))
    page.step(len(frames), default=1)  # In the frame before, the state has read nothing.
    return Figure(
        frames,
        pace=2000,
        notes=[KEY, about_the_model(len(ids), config["window"])],
        maths=[gate_formula(blocks)],
        code=[cell_step, run_cell, fixed_gate],
    )


def block_frames(blocks: Blocks, tokens: list[str], head: int) -> Iterator[Frame]:
    count, _, _, size = blocks.reading.shape

    def links(
        weights: Float[np.ndarray, "block head state token"], block: int, *, into_state: bool
    ) -> StateLinks:
        own = tokens[block * size : (block + 1) * size]
        shown = weights[block, head, :, : len(own)]
        return StateLinks(shown, own, strongest_links(shown, LINKS), into_state, block, count)

    for block in range(count):
        reading = links(blocks.reading, block, into_state=False)
        yield Frame([reading], describe_reading(reading), f"Block {block} reads the state")
        writing = links(blocks.writing, block, into_state=True)
        if len(writing.tokens) < size:
            notice = describe_filled_block(writing, size)
        else:
            notice = describe_writing(writing, kept=float(blocks.kept[block].mean()))
        yield Frame([writing], notice, f"The state reads block {block}")


def describe_reading(panel: StateLinks) -> Html:
    state, token = panel.links[0]
    if panel.block == 0:
        source = "which so far holds nothing of this text"
    else:
        source = "which is a summary of the blocks before"
    return safe.fill(
        "The tokens read the state, {source}. {token} gives {share} of its attention there to "
        "vector {state}.",
        source=source,
        token=safe.word(panel.tokens[token]),
        share=safe.percent(float(panel.weights[state, token])),
        state=state,
    )


def describe_writing(panel: StateLinks, kept: float) -> Html:
    state, token = panel.links[0]
    return safe.fill(
        "The state takes notes on the block: vector {state} gives {share} of its attention to "
        "{token}. A <i>gate</i> keeps about {kept} of the old state, and the notes fill the rest.",
        state=state,
        share=safe.percent(float(panel.weights[state, token])),
        token=safe.word(panel.tokens[token]),
        kept=safe.percent(kept),
    )


def describe_filled_block(panel: StateLinks, size: int) -> Html:
    return safe.fill(
        "The text ends here, so the block is made up to {size} with {filler}, on which the state "
        "spends {spent} of its attention. No token reads the result.",
        size=size,
        filler=safe.count(size - len(panel.tokens), "filler token"),
        spent=safe.percent(max(1 - float(panel.weights.sum(axis=1).mean()), 0)),
    )


def about_the_model(tokens: int, size: int) -> str:
    own = bundled.card(MODEL).scores["bits_per_byte"]
    rival = bundled.card("sliding-window").scores["bits_per_byte"]
    return (
        f"{tokens:,} tokens with the start token, in blocks of {size}. This model learned from old "
        "novels, with a fixed gate: the same in every block. On held-out books it needs "
        f"{own:.3f} bits a byte, and a sliding-window model with one more layer {rival:.3f}."
    )


def gate_formula(blocks: Blocks) -> Latex:
    return Latex(
        r"c' = g \odot c + (1 - g) \odot z \qquad g = \sigma(b), "
        rf"\text{{ from }} {blocks.kept.min():.2f} \text{{ to }} {blocks.kept.max():.2f}"
    )
