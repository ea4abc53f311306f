"""What each token's prediction loses when the recurrent state is wiped or frozen."""

from functools import partial

import numpy as np

from explorer import bundled
from explorer.analysis.state_blocks import Tampering, count_blocks, tamper
from explorer.errors import InputError
from explorer.figures import safe
from explorer.figures.figure import Figure, Frame, Latex
from explorer.figures.panels import Axis, Click, Heat, Text
from explorer.figures.safe import Html
from explorer.models.long.decoder import LongDecoder
from explorer.views.long_context.reading import MODEL, choose_ids, read_blocks
from explorer.views.page import Page

WAYS = {"wipe": "Wipe", "freeze": "Freeze"}
DONE = {"wipe": "wiped", "freeze": "frozen"}
NEXT_TO_NOTHING = 0.01  # As a share of the usual loss.


def tampering(page: Page) -> Figure:
    model = page.model(MODEL)
    config = bundled.card(MODEL).config
    size = config["window"]
    ids = choose_ids(page, model)
    count = count_blocks(len(ids) - 1, size)
    how = page.buttons("tamper", "State", WAYS)
    at = page.number("block", "At block", 2, least=1, most=max(count - 1, 1), resets=["step"])
    if count < 2:
        raise InputError(
            f"The state only matters after the first {size} tokens. Take more sentences, or a "
            "longer text."
        )

    usual = read_blocks(page, model, ids).losses
    result = page.compute(("tampered", how, at, *ids), partial(tamper, model, ids, usual, how, at))

    page.step(count, default=at + 1 if how == "freeze" else at)
    tokens = safe.visible_all(model.labels(ids))[1:]
    frames = [
        Frame(
            [shaded_block(result, tokens, block)],
            notice=describe(result, tokens, block, reach=config["layers"] * (size - 1)),
            label=f"Block {block}",
            banner=block_means(result, block),
        )
        for block in range(count)
    ]
    return Figure(frames, maths=[extra_loss_formula(result)], code=[tamper, LongDecoder.read])


def block_means(result: Tampering, block: int) -> Heat:
    means = result.extra_by_block
    return Heat(
        means[None],
        rows=Axis(["mean"]),
        columns=Axis.numbered(len(means), chosen=block),
        quantity="extra loss",
        signed=True,
        limit=max(float(np.abs(means).max()), 1e-3),
        digits=3,
        title="Extra loss in each block. Click one",
        height=5.2,
        clicks=[Click("step", by="column")],
    )


def shaded_block(result: Tampering, tokens: list[str], block: int) -> Text:
    return Text(
        tokens[result.span(block)],
        values=result.extra[result.span(block)],
        quantity="extra loss",
        signed=True,
        limit=max(float(np.abs(result.extra).max()), 0.1),
        title="Red tokens became harder to predict, and blue ones easier",
    )


def describe(result: Tampering, tokens: list[str], block: int, reach: int) -> Html:
    usual = float(result.usual[result.span(block)].mean())
    change = float(result.extra[result.span(block)].mean())
    worst = int(result.extra.argmax())
    return safe.fill(
        "With the state {done} at block {at}, the loss in block {block} changes by {change} a "
        "token, from {usual:.2f}{verdict}. The token that suffers most is {token} in block "
        "{its_block}, by {most:.2f}. The window still carries the last {reach} tokens or so.",
        done=DONE[result.how],
        at=result.block,
        block=block,
        change=safe.number(change),
        usual=usual,
        verdict=": next to nothing" if 0 < abs(change) < NEXT_TO_NOTHING * usual else "",
        token=safe.word(tokens[worst]),
        its_block=worst // result.size,
        most=float(result.extra[worst]),
        reach=reach,
    )


def extra_loss_formula(result: Tampering) -> Latex:
    return Latex(
        r"\text{extra loss} = \ln P(\text{token}) - \ln P_\text{tampered}(\text{token}) "
        rf"\qquad \text{{in all: }} {result.extra.sum():.2f}"
    )
