"""The recurrent cell at work: in each block the tokens read the state, and then it reads them."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from jaxtyping import Float

from explorer import bundled
from explorer.analysis.state_blocks import Blocks
from explorer.figures import safe
from explorer.figures.figure import Figure, Frame, Latex
from explorer.figures.panels import Axis, Heat, Strip, Strips
from explorer.figures.safe import Html
from explorer.models.long.gates import FixedGate
from explorer.models.long.recurrent import Cell, RecurrentBlock
from explorer.views.long_context.diagrams import cell_diagram
from explorer.views.long_context.reading import MODEL, choose_ids, read_blocks
from explorer.views.page import Page

VERTICAL = cell_diagram("vertical", width=25)
HORIZONTAL = cell_diagram("horizontal", width=25)


@dataclass(frozen=True)
class Links:
    """One head's weights between the state and one block, in one direction."""

    weights: Float[np.ndarray, "state token"]
    tokens: list[str]

    @property
    def strongest(self) -> tuple[int, int]:
        """Its state vector and its token."""
        return divmod(int(self.weights.argmax()), len(self.tokens))


def cell(page: Page) -> Figure:
    model = page.model(MODEL)
    config = bundled.card(MODEL).config
    ids = choose_ids(page, model)
    head = page.number("head", "Head", 0, least=0, most=config["heads"] - 1)

    blocks = read_blocks(page, model, ids)

    frames = list(block_frames(blocks, safe.visible_all(model.labels(ids)), head))
    page.step(len(frames), default=3)
    return Figure(
        frames,
        notes=[about_the_model(len(ids), config["window"])],
        maths=[gate_formula(blocks)],
        code=[Cell.forward, RecurrentBlock.forward, FixedGate.forward],
    )


def block_frames(blocks: Blocks, tokens: list[str], head: int) -> Iterator[Frame]:
    count, _, _, size = blocks.reading.shape
    for block in range(count):
        own = tokens[block * size : (block + 1) * size]
        reading = Links(blocks.reading[block, head, :, : len(own)], own)
        writing = Links(blocks.writing[block, head, :, : len(own)], own)
        strips = gate_strips(blocks, block)
        yield Frame(
            [VERTICAL, [link_map(reading, "Tokens → state: each column sums to 1"), strips]],
            notice=describe_reading(reading),
            label=f"Block {block}, vertical",
        )
        title = "State → tokens: each row sums to 1"
        notice = describe_writing(writing, blocks, block)
        if len(own) < size:
            title = "State → tokens: the filler's columns are left out"
            notice = describe_filled_block(writing, size)
        yield Frame(
            [HORIZONTAL, [link_map(writing, title), strips]],
            notice=notice,
            label=f"Block {block}, horizontal",
        )


def link_map(links: Links, title: str) -> Heat:
    state, token = links.strongest
    return Heat(
        links.weights,
        rows=Axis.numbered(len(links.weights), "state vector", chosen=state),
        columns=Axis(links.tokens, chosen=token),
        limit=float(links.weights.max()),
        digits=9,  # So many never fit, which keeps numbers out of the cells.
        title=title,
        width=44,
        height=4.2,
    )


def gate_strips(blocks: Blocks, block: int) -> Strips:
    kept = Strip("kept, by dimension", blocks.kept[block], colour="value")
    changed = Strip("change, by state vector", blocks.changed[block])
    return Strips([kept, changed], shared=False)


def describe_reading(links: Links) -> Html:
    state, token = links.strongest
    return safe.fill(
        "The tokens read the state as it was <i>before</i> this block. In this head, the "
        "strongest link is {token} giving {share} to vector {state}.",
        token=safe.word(links.tokens[token]),
        share=safe.percent(float(links.weights.max())),
        state=state,
    )


def describe_writing(links: Links, blocks: Blocks, block: int) -> Html:
    state, token = links.strongest
    return safe.fill(
        "Then the state reads the block: vector {state} gives {share} to {token}. The gate keeps "
        "{kept} of the old state on average, and the vectors move by {moved} of their length.",
        state=state,
        share=safe.percent(float(links.weights.max())),
        token=safe.word(links.tokens[token]),
        kept=safe.percent(float(blocks.kept[block].mean())),
        moved=safe.percent(float(blocks.changed[block].mean())),
    )


def describe_filled_block(links: Links, size: int) -> Html:
    state, token = links.strongest
    return safe.fill(
        "The text ends inside this block, so it is made up to {size} with {filler}, on which the "
        "state spends {spent} of its weight. No token reads the result. Among the real tokens, "
        "vector {state} gives {share} to {token}.",
        size=size,
        filler=safe.count(size - len(links.tokens), "filler token"),
        spent=safe.percent(max(1 - float(links.weights.sum(axis=1).mean()), 0)),
        state=state,
        share=safe.percent(float(links.weights.max())),
        token=safe.word(links.tokens[token]),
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
